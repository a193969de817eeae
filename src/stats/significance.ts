import { errorFunction, gammaln, probit } from 'simple-statistics';

/** The chance that a standard normal value is at least `z`. */
export function normalTail(z: number): number {
  return (1 - errorFunction(z / Math.SQRT2)) / 2;
}

/** Exact one-sided sign test: the chance of at least `heads` in `heads + tails` tosses of a fair coin. */
export function signTest(heads: number, tails: number): number {
  if (heads === 0) return 1;
  const tosses = heads + tails;
  const logTosses = gammaln(tosses + 1) - tosses * Math.LN2;
  let tail = 0;
  for (let count = tosses; count >= heads; count--) {
    tail += Math.exp(logTosses - gammaln(count + 1) - gammaln(tosses - count + 1));
  }
  return Math.min(1, tail);
}

const POWER = 0.8;

/**
 * How many tasks a change must lose for a sign test at `level` to notice it four times in five.
 * `noise` is the variance of the count between reruns; each lost task adds one to it.
 */
export function detectableLoss(noise: number, level: number): number {
  const zSquared = (probit(1 - level) + probit(POWER)) ** 2;
  return (zSquared + Math.sqrt(zSquared ** 2 + 4 * zSquared * noise)) / 2;
}
