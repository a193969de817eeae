// Times every scenario through the command and the Action, against a parse-only floor measured in the same run.
// Usage: npm run bench -- [--tasks 406,100000] [--only REGEXP] [--seed N] [--peer 'COMMAND {}']
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { ACTION, actionEnvironment } from '../__tests__/support/action.js';
import { startStandIn } from '../__tests__/support/stand-in/index.js';
import { COMMAND, SCENARIOS } from './scenarios.js';

const [FLOOR, PEAK] = ['floor.cjs', 'peak.cjs'].map((name) => fileURLToPath(new URL(name, import.meta.url)));
const string = (fallback) => ({ type: 'string', default: fallback });
// A fresh seed each time, so that nothing can be tuned to the input.
const options = {
  tasks: string('406,100000'),
  only: string(''),
  seed: string(String(Date.now() % 100_000)),
  peer: string(''),
};
const { values: flags } = parseArgs({ options });

async function timed(program, args, env) {
  const start = performance.now();
  const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'ignore', 'pipe'] });
  const [[status], output, peaks] = await Promise.all([
    once(child, 'close'),
    text(child.stdout),
    text(child.stdio[3]),
  ]);
  const seconds = (performance.now() - start) / 1000;
  return { status, output, seconds, megabytes: Math.max(...peaks.split('\n').map(Number)) / 1024 };
}

async function node(args, env = {}) {
  const done = await timed(process.execPath, ['--require', PEAK, ...args], env);
  const worked =
    args[0] === FLOOR
      ? done.output === 'parsed\n'
      : /gate (passed|failed)/.test(done.output) && !done.output.includes('was not');
  if (!worked) throw new Error(`${args.join(' ')} did not do its job:\n${done.output.slice(0, 2000)}`);
  return done;
}

/** The peer's peak memory comes from GNU time. */
async function peer(file) {
  const done = await timed(
    '/usr/bin/time',
    ['-f', '%M', '-o', 'peak', 'sh', '-c', flags.peer.replaceAll('{}', file)],
    {},
  );
  if (done.status !== 0) throw new Error('The peer command failed.');
  return { ...done, megabytes: Number(readFileSync('peak', 'utf8')) / 1024 };
}

async function action({ results, ...inputs }) {
  const github = await startStandIn();
  try {
    const step = { workspace: process.cwd(), inputs: { ...inputs, format: '', results: results.join('\n') } };
    return await node([ACTION], actionEnvironment(github, github.pullRun(github.openPull()), step));
  } finally {
    await github.close();
  }
}

/** The contestants take turns, so that a busy moment weighs on all of them. */
async function medians(contestants, rounds) {
  const samples = contestants.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, measure] of contestants.entries()) samples[at].push(await measure());
  }
  const median = (all, key) => all.map((sample) => sample[key]).sort((a, b) => a - b)[all.length >> 1];
  return samples.map((all) => ({ seconds: median(all, 'seconds'), megabytes: median(all, 'megabytes') }));
}

const absolute = ({ seconds, megabytes }) =>
  `${seconds.toFixed(seconds < 1 ? 3 : 2)} s, ${megabytes.toFixed(0)} MB`;
const against = (own, other) =>
  `${absolute(own)} (${(own.seconds / other.seconds).toFixed(2)}×, ${(own.megabytes / other.megabytes).toFixed(1)}×)`;

async function measure(name, tasks) {
  const given = SCENARIOS[name]({ pairs: tasks / 2, tasks: Number(flags.seed), seed: Number(flags.seed) });
  const { results, ...rest } = given;
  const args = Object.entries(rest).map(([flag, value]) => `--${flag}=${value}`);
  const inputs = [...results, given.baseline, given.truth].filter(Boolean);
  const rounds = (name === 'SecLens' && tasks < 500_000 ? 3 : 1) * (tasks < 10_000 ? 7 : 3);
  const contestants = [
    () => node([FLOOR, ...inputs]),
    () => node([COMMAND, 'check', ...results, ...args]),
    () => action(given),
  ];
  const [floor, command, onGitHub] = await medians(contestants, rounds);
  console.log(`| ${name} | ${absolute(floor)} | ${against(command, floor)} | ${against(onGitHub, floor)} |`);
  if (name !== 'SecLens' || flags.peer === '') return;
  const [rival] = await medians([() => peer(results[0])], tasks < 10_000 ? 5 : 1);
  console.log(`| The peer, against the command | | ${against(rival, command)} | |`);
}

console.log(
  `Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}, seed ${flags.seed}. In brackets: time and memory over the floor's.`,
);
for (const tasks of flags.tasks.split(',').map(Number)) {
  console.log(`\n| ${tasks.toLocaleString('en')} tasks | Floor | Command | Action |\n| - | - | - | - |`);
  for (const name of Object.keys(SCENARIOS).filter((scenario) => new RegExp(flags.only).test(scenario))) {
    const folder = mkdtempSync(path.join(tmpdir(), 'seclens-gate-bench-'));
    process.chdir(folder);
    await measure(name, tasks).finally(() => {
      process.chdir(tmpdir());
      rmSync(folder, { recursive: true });
    });
  }
}
