// Usage: npm run simulate -- [trials] [first seed]. Exits 1 when a figure misses its target.
import { blockedShare, coverage, SCENARIOS } from './simulation.js';

const [trials = 2000, firstSeed = 1] = process.argv.slice(2).map(Number);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

function show(name, share, { least = 0, most = 1 }) {
  const meets = share >= least && share <= most;
  if (!meets) process.exitCode = 1;
  console.log(
    `${name.padEnd(72)}${percent(share).padStart(7)}  target ${percent(least)} to ${percent(most)}${meets ? '' : '  MISSED'}`,
  );
}

console.log(`${trials} trials each, on synthetic runs`);
for (const [role, share] of Object.entries(coverage(trials, firstSeed))) {
  show(`Interval covers the mean: ${role}`, share, { least: 0.93, most: role === 'ciso' ? 0.97 : 1 });
}
for (const [name, scenario] of Object.entries(SCENARIOS))
  show(`Blocked: ${name}`, blockedShare(scenario, trials, firstSeed), scenario);
