import { DUST, type Tally } from '../score/tally.js';
import type { Pairing } from './pairing.js';
import { seededRandom } from './random.js';
import { SparseRows } from './units.js';

const SEED = 20_260_402;
/** Once this many permutations match a change, more would not make it significant (Besag and Clifford, 1991). */
const SETTLING_MATCHES = 20;

/** Some figures of the second tally less the same of the first. The array may be reused between calls. */
export type Differences = (before: Tally, after: Tally) => Float64Array;

export interface PermutedChange {
  change: number;
  /** One-sided, in the direction of the change. */
  p: number;
  /** The standard deviation of the change when the two runs are the same model. */
  noise: number;
}

export interface Rounds {
  least: number;
  most: number;
}

/** A paired permutation test: swaps the two runs within each pair at random, and asks how often that moves a figure as far. */
export function permutationTest(
  pairing: Pairing,
  differences: Differences,
  rounds: Rounds,
): PermutedChange[] {
  const before = pairing.before.total();
  const after = pairing.after.total();
  const observed = differences(before, after).slice();
  const gaps = new SparseRows(pairing.after, pairing.before);
  const random = seededRandom(SEED);
  const swaps = new Uint16Array(gaps.count);
  const moved = new Float64Array(before.sums.length);
  const swappedBefore = { ...before, sums: before.sums.slice() };
  const swappedAfter = { ...after, sums: after.sums.slice() };
  const matches = new Int32Array(observed.length);
  const squares = new Float64Array(observed.length);
  const unsettled = (): boolean =>
    observed.some((change, at) => change < 0 && matches[at] < SETTLING_MATCHES);

  let round = 0;
  for (; round < rounds.least || (round < rounds.most && unsettled()); round++) {
    for (let row = 0; row < swaps.length; row++) swaps[row] = random() < 0.5 ? 1 : 0;
    gaps.weightedSum(swaps, moved);
    for (let slot = 0; slot < moved.length; slot++) {
      swappedBefore.sums[slot] = before.sums[slot] + moved[slot];
      swappedAfter.sums[slot] = after.sums[slot] - moved[slot];
    }
    const permuted = differences(swappedBefore, swappedAfter);
    for (let at = 0; at < observed.length; at++) {
      if (permuted[at] * Math.sign(observed[at]) >= Math.abs(observed[at]) - DUST) matches[at]++;
      squares[at] += permuted[at] * permuted[at];
    }
  }

  return Array.from(observed, (change, at) => ({
    change,
    p: (matches[at] + 1) / (round + 1),
    noise: Math.sqrt(squares[at] / round),
  }));
}
