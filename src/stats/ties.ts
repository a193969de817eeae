import type { Method } from '../score/roles.js';
import type { Run } from '../task.js';
import { ScoreDifference } from './change.js';
import { pairRuns } from './pairing.js';
import { normalTail } from './significance.js';

const LEVEL = 0.05;
/** Enough to estimate the spread. The tail is then read from the normal curve, which reaches any level. */
const ROUNDS = 200;

/**
 * The roles for which `other` cannot be told apart from `best`, on the tasks and dimensions that they share.
 * The best was picked for looking best, so the level is divided among its `rivals`.
 */
export function rolesTied(best: Run, other: Run, method: Method, rivals: number): Set<string> {
  const pairing = pairRuns(other, best);
  if (pairing.shared === 0) return new Set();
  const { roles } = new ScoreDifference(pairing, method, []).test(pairing, { least: ROUNDS, most: ROUNDS });
  const tied = [...roles].filter(
    ([, { change, noise }]) => change <= 0 || normalTail(change / noise) > LEVEL / rivals,
  );
  return new Set(tied.map(([role]) => role));
}
