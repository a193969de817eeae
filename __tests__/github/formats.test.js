import { readFileSync } from 'node:fs';
import { SCENARIOS } from '../../bench/scenarios.js';
import { runAction } from '../support/action.js';
import { run } from '../support/command.js';
import { folderWith } from '../support/files.js';
import { startStandIn } from '../support/stand-in/index.js';

// The two bundles are built differently, and each loads a format's libraries only on meeting it.
test.each([
  ['SecLens, gzip', 60],
  ['Rows, CSV', 60],
  ['promptfoo, JSON', 60],
  ['Inspect, .eval', 60],
  ['SARIF', 60],
  ['SecLens', 7000],
])('the Action and the command agree on %s with %d pairs', async (scenario, pairs) => {
  const [before, workspace] = [process.cwd(), folderWith()];
  process.chdir(workspace);
  const { results, truth = '' } = SCENARIOS[scenario]({ pairs, seed: 1 });
  process.chdir(before);
  const local = JSON.parse(
    run(workspace, ['check', ...results, ...(truth ? ['--truth', truth] : []), '--format', 'json']).stdout,
  );

  const github = await startStandIn();
  try {
    const { outputs } = await runAction(github, github.pullRun(github.openPull()), {
      workspace,
      inputs: { results: results[0], truth },
    });
    const [published] = JSON.parse(readFileSync(outputs['report-path'], 'utf8')).runs;
    expect([published.tasks, published.roles, outputs['artifact-url']]).toEqual([
      2 * pairs,
      local.runs[0].roles,
      expect.stringContaining('/artifacts/'),
    ]);
  } finally {
    await github.close();
  }
});
