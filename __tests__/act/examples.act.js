import { shipped } from '../support/act-workflows.js';
import { act, adopt, answers } from '../support/act.js';
import { github, GOOD, model, onlyComment, unzipped } from '../support/action-scene.js';

const models = ['small', 'medium', 'large'].map((size, seed) => [
  `vendor/${size}`,
  model({ seed, model: `vendor/${size}` }),
]);
const shards = [1, 2, 3, 4].map((shard) => [`${shard}/4`, GOOD.filter((_, at) => at % 4 === shard - 1)]);

describe.each([
  ['matrix.yml', models, /all 3 runs meet the policy/],
  ['sharded.yml', shards, /gate passed[^]*406 tasks/],
])('%s', (file, legs, headline) => {
  beforeEach(() => {
    adopt(
      shipped(`examples/workflows/${file}`),
      Object.assign(...legs.map(([name, records]) => answers(records, name))),
    );
  });

  test('gathers its legs into one comment, and a label reruns only the gate', async () => {
    expect(await act(github.branchRun())).toEqual({ gate: 'success', benchmarks: legs.length });
    const pull = github.openPull();
    expect(await act(github.pullRun(pull))).toEqual({ gate: 'success', benchmarks: legs.length });
    pull.comments.pop();
    expect(await act(github.pullRun(pull, { action: 'labeled' }))).toEqual({
      gate: 'success',
      benchmarks: 0,
    });
    expect(onlyComment(pull)).toMatch(headline);
    expect(onlyComment(pull)).toContain('against `main`');
  });

  test('a failed leg turns the gate red, says so, and publishes no scorecard', async () => {
    const pull = github.openPull(answers(null, legs[1][0]));
    expect(await act(github.pullRun(pull))).toEqual({ gate: 'failure', benchmarks: legs.length });
    expect(onlyComment(pull)).toContain('could not judge');
    expect(await unzipped(github.artifacts[0])).not.toHaveProperty(['scorecard.json']);
  });
});
