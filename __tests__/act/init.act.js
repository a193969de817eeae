import { initialized } from '../support/act-workflows.js';
import { act, adopt, answers } from '../support/act.js';
import { github, GOOD, LABEL, model, onlyComment, POLICY } from '../support/action-scene.js';

function adoptInit(benchmark) {
  const results = 'out/results_first.jsonl';
  const { workflow, policy } = initialized({ [results]: GOOD }, results, '--benchmark', benchmark);
  adopt(workflow, { [POLICY]: policy, ...answers(GOOD) });
}

test('the label reruns the gate and not the benchmark, and holds in the merge queue', async () => {
  adoptInit('./benchmark.sh');
  expect(await act(github.branchRun())).toEqual({ gate: 'success', benchmarks: 1 });
  const pull = github.openPull(answers(model({ cost: 0 })));
  expect(await act(github.pullRun(pull))).toEqual({ gate: 'failure', benchmarks: 1 });

  github.label(pull, LABEL);
  expect(await act(github.pullRun(pull, { action: 'labeled' }))).toEqual({ gate: 'success', benchmarks: 0 });
  expect(onlyComment(pull)).toContain('Accepted by `maintainer`');
  expect(await act(github.queueRun(pull))).toEqual({ gate: 'success', benchmarks: 1 });
});

test('a benchmark that fails after writing results turns the check red, and a label does not turn it green', async () => {
  adoptInit('(./benchmark.sh && false) | tee benchmark.log');
  const pull = github.openPull();
  for (const action of ['opened', 'labeled'])
    expect(await act(github.pullRun(pull, { action }))).toEqual({ gate: 'failure', benchmarks: 1 });
});
