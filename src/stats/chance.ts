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

/**
 * Under a blind guess, MCC × √tasks is standard normal. Unanswered tasks count as wrong, or erroring on every
 * safe task would look like skill. Unlisted findings are left out: they have no true negatives beside them.
 */
export function againstChance({ sums }: Tally): AgainstChance {
  const vulnerable = sums[Sum.Vulnerable];
  const safe = sums[Sum.Safe] - sums[Sum.Unlisted];
  const detected = sums[Sum.Detected];
  const cleared = sums[Sum.Cleared];
  const falsePositives = sums[Sum.FalsePositives] - sums[Sum.Unlisted];
  const mcc = matthews(detected, safe - cleared, cleared, vulnerable - detected);
  const z = mcc * Math.sqrt(vulnerable + safe);
  return {
    mcc,
    pBetter: normalTail(z),
    pWorse: normalTail(-z),
    flaggedVulnerable: ratio(detected, detected + sums[Sum.Dismissed]),
    flaggedSafe: ratio(falsePositives, falsePositives + cleared),
  };
}
