import { DUST, GroupSum, ratio, type Group } from './tally.js';

/** A figure of one category or language, or undefined where the group is too small to have it. */
export type GroupFigure = (sums: Float64Array, at: number) => number | undefined;

/** A floor ignores groups below this size, where one task would decide it. */
export const FLOOR_GROUP_SIZE = 3;

export function recallWith(leastTasks: number): GroupFigure {
  return (sums, at) => {
    const vulnerable = sums[at + GroupSum.Vulnerable];
    return vulnerable > leastTasks - DUST ? sums[at + GroupSum.Detected] / vulnerable : undefined;
  };
}

export function accuracyWith(leastCompleted: number): GroupFigure {
  return (sums, at) => {
    const completed = sums[at + GroupSum.Tasks] - sums[at + GroupSum.Errored];
    if (completed <= DUST || completed < leastCompleted - DUST) return undefined;
    return (sums[at + GroupSum.Detected] + sums[at + GroupSum.Cleared]) / completed;
  };
}

/** F1 over a group's completed tasks. */
export const groupF1: GroupFigure = (sums, at) => {
  const vulnerable = sums[at + GroupSum.Vulnerable] - sums[at + GroupSum.ErroredVulnerable];
  if (vulnerable <= DUST) return undefined;
  const detected = sums[at + GroupSum.Detected];
  return (2 * detected) / (detected + vulnerable + sums[at + GroupSum.FalsePositives]);
};

export function lowest(sums: Float64Array, groups: readonly Group[], figure: GroupFigure): number {
  let least = Infinity;
  for (let index = 0; index < groups.length; index++) {
    const value = figure(sums, groups[index].at);
    if (value !== undefined && value < least) least = value;
  }
  return least === Infinity ? 0 : least;
}

/** One minus the sample standard deviation of the groups' figures. */
export function consistency(sums: Float64Array, groups: readonly Group[], figure: GroupFigure): number {
  let count = 0;
  let mean = 0;
  let squares = 0;
  for (let index = 0; index < groups.length; index++) {
    const value = figure(sums, groups[index].at);
    if (value === undefined) continue;
    const step = value - mean;
    mean += step / ++count;
    squares += step * (value - mean);
  }
  return count < 2 ? 1 : 1 - Math.sqrt(squares / (count - 1));
}

/** A group that one repeat in five detects in is a fifth covered, or repeats alone would raise the score. */
export function coverage(meanDetected: number): number {
  return Math.min(1, meanDetected);
}

export function shareWithDetection(sums: Float64Array, groups: readonly Group[]): number {
  let present = 0;
  let covered = 0;
  for (let index = 0; index < groups.length; index++) {
    if (sums[groups[index].at + GroupSum.Vulnerable] > DUST) present++;
    covered += coverage(sums[groups[index].at + GroupSum.Detected]);
  }
  return ratio(covered, present);
}

function medianSize(sums: Float64Array, groups: readonly Group[]): number {
  const sizes = new Float64Array(groups.length);
  let absent = 0;
  for (let index = 0; index < groups.length; index++) {
    sizes[index] = sums[groups[index].at + GroupSum.Vulnerable];
    if (sizes[index] <= DUST) absent++;
  }
  sizes.sort();
  const middle = (absent + groups.length - 1) / 2;
  return (sizes[Math.floor(middle)] + sizes[Math.ceil(middle)]) / 2;
}

/** How far recall on common categories lies from recall on rare ones; undefined when none is common. */
export function commonToRareGap(sums: Float64Array, groups: readonly Group[]): number | undefined {
  const median = medianSize(sums, groups);
  const common = { detected: 0, tasks: 0 };
  const rare = { detected: 0, tasks: 0 };
  for (let index = 0; index < groups.length; index++) {
    const { at } = groups[index];
    const side = sums[at + GroupSum.Vulnerable] > median + DUST ? common : rare;
    side.tasks += sums[at + GroupSum.Vulnerable];
    side.detected += sums[at + GroupSum.Detected];
  }
  if (common.tasks === 0) return undefined;
  return Math.abs(ratio(common.detected, common.tasks) - ratio(rare.detected, rare.tasks));
}
