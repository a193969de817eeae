import { Sum } from '../../src/score/tally.js';
import { pairRuns } from '../../src/stats/pairing.js';
import { permutationTest } from '../../src/stats/permutation.js';
import { evaluateFiles } from '../support/gate.js';
import { rowsWith } from '../support/rows.js';

const detecting = async (tp) =>
  (await evaluateFiles({ 'r.jsonl': rowsWith({ tp, fn: 40 - tp, tn: 5 }) })).runs[0];

/** Tests the change in detections, and counts the permutations that it took. */
async function tested(before, after, limits) {
  let rounds = -1;
  const differences = (left, right) => {
    rounds++;
    return Float64Array.of(right.sums[Sum.Detected] - left.sums[Sum.Detected]);
  };
  const pairing = pairRuns(await detecting(before), await detecting(after));
  const [result] = permutationTest(pairing, differences, limits);
  return { ...result, rounds };
}

// Swapping makes each of n flipped tasks ±1: the sum has the deviation √n, and is at its extreme once in 2ⁿ.
test.each([
  [20, 17, -3],
  [17, 20, 3],
])(
  'from %d detections to %d, p is one-sided and the noise is that of three coins',
  async (before, after, change) => {
    const result = await tested(before, after, { least: 4000, most: 4000 });
    expect(result.change).toBe(change);
    expect(Math.abs(result.p - 1 / 8)).toBeLessThan(0.016);
    expect(result.noise).toBeCloseTo(Math.sqrt(3), 1);
  },
);

test('a fall that no permutation matches takes every round, and its p is never 0', async () => {
  expect(await tested(40, 0, { least: 10, most: 99 })).toMatchObject({ rounds: 99, p: 1 / 100 });
});

test('a fall stops at its twentieth match', async () => {
  const { p, rounds } = await tested(20, 17, { least: 10, most: 10_000 });
  expect(p * (rounds + 1)).toBeCloseTo(21);
});

test.each([
  ['a rise', 0, 40, 1 / 10],
  ['no change', 20, 20, 1],
])('%s takes only the least rounds', async (_, before, after, p) => {
  expect(await tested(before, after, { least: 9, most: 1000 })).toMatchObject({ rounds: 9, p });
});
