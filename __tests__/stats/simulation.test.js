import { blockedShare, coverage, SCENARIOS } from '../../bench/simulation.js';

// A quick version of `npm run simulate`. Each bound is its target, widened by the sampling error of so few trials.
const TRIALS = 60;
const SLACK = 0.07;

test.each(Object.entries(SCENARIOS))('%s', (_, scenario) => {
  const blocked = blockedShare(scenario, TRIALS / (scenario.runs ?? 1));
  expect(blocked).toBeGreaterThanOrEqual((scenario.least ?? 0) - SLACK);
  expect(blocked).toBeLessThanOrEqual((scenario.most ?? 1) + SLACK);
});

test('intervals cover the mean score about 95% of the time', () => {
  const covered = coverage(2 * TRIALS);
  expect(Math.min(...Object.values(covered))).toBeGreaterThanOrEqual(0.89);
  expect(covered.ciso).toBeLessThan(0.995);
});
