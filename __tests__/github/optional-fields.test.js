// Fields that GitHub's API description lets be null or absent.
import {
  AUTO,
  BAD,
  gatePull,
  github,
  GOOD,
  INVALID,
  POLICY,
  pushToMain,
  RERUN,
} from '../support/action-scene.js';
import { NO_WAITING } from '../support/stand-in/waits.js';

test('an artifact with no date does not displace the newest', async () => {
  const { artifact, outputs } = await pushToMain();
  for (const createdAt of [null, '2020-01-01T00:00:00Z'])
    github.addArtifact(github.branchRun(), artifact.name, artifact.zip, { createdAt });
  const { report } = await gatePull(github.openPull(), RERUN, AUTO);
  expect(report.audit.baseline.url).toBe(outputs['artifact-url']);
});

test('a file that comes without its content is fetched raw, and not read as empty', async () => {
  github.commit('main', { [POLICY]: 'min-grade: A\n' });
  github.fail(/contents\//, { status: 200, json: { type: 'file', encoding: 'base64' } }, 1);
  const { report } = await gatePull(github.openPull({ [POLICY]: 'min-grade: D\n' }), GOOD, {
    policy: POLICY,
  });
  expect(report.audit.options['min-grade']).toBe('A');
});

test('a folder that comes without its entries is not taken for absent', async () => {
  github.fail(/contents\//, { status: 200, json: { type: 'dir' } });
  const pull = github.openPull({
    'baseline/results.jsonl': GOOD.map((row) => JSON.stringify(row)).join('\n'),
  });
  const { outcome, errors } = await gatePull(pull, GOOD, { baseline: 'baseline/*.jsonl' }, NO_WAITING);
  expect([outcome, errors]).toEqual([INVALID, expect.stringContaining('could not be fetched')]);
});

test('comments with no author or no body are passed over', async () => {
  const pull = github.openPull();
  await gatePull(pull);
  const ours = pull.comments.pop();
  github.comment(pull, ours.body, null);
  github.comment(pull, undefined);
  pull.comments.push(ours);
  await gatePull(pull, BAD);
  expect(pull.comments.map(({ body }) => body?.match(/gate (\w+)/)[1])).toEqual([
    'passed',
    undefined,
    'failed',
  ]);
});
