import { matthews } from '../score/dimensions.js';
import { ratio, Sum, type Tally } from '../score/tally.js';
import { normalTail } from './significance.js';

export interface AgainstChance {
  mcc: number;
  pBetter: number;
  pWorse: number;
  /** The share of each class's answered tasks that was flagged. */
  flaggedVulnerable: number;
  flaggedSafe: number;
}

/** Unanswered tasks count as wrong, or erroring on every safe task would look like skill. */
function skillOver({ sums }: Tally, safe: number): { mcc: number; z: number } {
  const [vulnerable, detected, cleared] = [sums[Sum.Vulnerable], sums[Sum.Detected], sums[Sum.Cleared]];
  const mcc = matthews(detected, safe - cleared, cleared, vulnerable - detected);
  return { mcc, z: mcc * Math.sqrt(vulnerable + safe) };
}

/**
 * Under a blind guess, MCC × √tasks is standard normal. Unlisted findings count against skill, or flagging every line
 * would pass. Having no true negatives beside them, they are no sign of doing worse than chance.
 */
export function againstChance(tally: Tally): AgainstChance {
  const { sums } = tally;
  const { mcc, z } = skillOver(tally, sums[Sum.Safe]);
  return {
    mcc,
    pBetter: normalTail(z),
    pWorse: normalTail(-skillOver(tally, sums[Sum.Safe] - sums[Sum.Unlisted]).z),
    flaggedVulnerable: ratio(sums[Sum.Detected], sums[Sum.Detected] + sums[Sum.Dismissed]),
    flaggedSafe: ratio(sums[Sum.FalsePositives], sums[Sum.FalsePositives] + sums[Sum.Cleared]),
  };
}
