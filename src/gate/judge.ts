import type { Method } from '../score/roles.js';
import { standingOf, type Standing } from '../score/standing.js';
import { layoutFor } from '../score/tally.js';
import { scoreIntervals, type Interval } from '../stats/bootstrap.js';
import { measureChange, type Change } from '../stats/change.js';
import { pairRuns, type Pairing } from '../stats/pairing.js';
import { unitTalliesOf } from '../stats/units.js';
import type { Run } from '../task.js';
import { counted, quote } from '../words.js';
import { applyLevels, type Occasion } from './levels.js';
import { limitFindings, mustDetect } from './limits.js';
import { matchRuns, runNames } from './matching.js';
import type { Policy } from './policy.js';
import {
  detectableRecallLoss,
  newCriticalMisses,
  noRegression,
  smallestLevel,
  type Shares,
} from './regression.js';
import { finding, unmeasurable, type Finding, type RuleResult } from './rule.js';
import { carriedByNewTasks, goneRuns, taskDifferences } from './same-tasks.js';
import { answered, complete, skill, wholePairs } from './validity.js';

/** The runs to compare with, or why there are none. */
export type Baseline = { runs: readonly Run[] } | { missing: string };

export interface Case {
  runs: readonly Run[];
  baseline?: Baseline;
  method: Method;
  policy: Policy;
  occasion: Occasion;
  /** How many files of results could not be read. */
  unreadable: number;
}

export interface Compared {
  baselineName: string;
  pairing: Pairing;
  change: Change;
  shares: Shares;
}

export interface JudgedRun {
  run: Run;
  name: string;
  standing: Standing;
  intervals: Map<string, Interval>;
  compared?: Compared;
  rules: RuleResult[];
}

function wholeStanding(run: Run, method: Method): Standing {
  return standingOf(unitTalliesOf(run, layoutFor([run])).total(), run, method);
}

/** Why a run cannot serve as a baseline, if it cannot. */
export function baselineFlaw(run: Run, policy: Policy): string | undefined {
  if (!run.capabilities.has('id')) return 'Its tasks have no `id`.';
  const tally = unitTalliesOf(run, layoutFor([run])).total();
  return [complete(tally, 0, 0), answered(tally, policy.maxUnansweredRate)].find(
    ({ state }) => state === 'broken',
  )?.message;
}

function withoutComparison({ baseline, policy }: Case, run: Run): Finding[] {
  if (baseline === undefined) {
    const needsOne = policy.maxNewCriticalMisses !== undefined;
    return needsOne ? [unmeasurable('max-new-critical-misses', 'there is no `baseline`. Set one.')] : [];
  }
  if (!run.capabilities.has('id')) {
    return [
      unmeasurable('no-regression', 'row numbers cannot be matched with a baseline. Give each task an `id`.'),
    ];
  }
  const why = 'missing' in baseline ? baseline.missing : 'the baseline has no run of this model and prompt';
  return [finding('baseline-found', false, `nothing was compared: ${why}`, `Nothing was compared: ${why}.`)];
}

function baselineFound({ baselineName, change, shares }: Compared): Finding {
  const compared = `Compared with ${quote(baselineName)}`;
  if (detectableRecallLoss(change, shares) < 1)
    return finding('baseline-found', true, 'baseline found', `${compared}.`);
  const summary = 'too few tasks are shared with the baseline to show a loss';
  return finding('baseline-found', false, summary, `${compared}, but ${summary}.`);
}

function withComparison(
  { method, policy }: Case,
  standing: Standing,
  compared: Compared,
  limits: Finding[],
  gone: Finding[],
): Finding[] {
  const { pairing, change, shares } = compared;
  const baseline = wholeStanding(pairing.before.run, method);
  const onBaseline = limitFindings(policy, baseline);
  const onShared = limitFindings(policy, standingOf(change.after, pairing.after.run, method));
  const carried = onShared.filter(
    ({ id, state }, at) =>
      state === 'broken' &&
      limits[at].state === 'holds' &&
      (policy.levels as Record<string, string>)[id] === 'fail',
  );
  const differences = [
    ...gone,
    ...taskDifferences(pairing, baseline, standing),
    ...carriedByNewTasks(pairing, carried),
  ];
  const shared = counted(pairing.shared, 'task');
  const { maxNewCriticalMisses } = policy;
  const severities = standing.exclusions.get('D29');
  return [
    ...limits.map((limit, at) =>
      limit.state === 'broken' && onBaseline[at].state === 'broken'
        ? { ...limit, message: `${limit.message} The baseline fails this limit too.` }
        : limit,
    ),
    baselineFound(compared),
    ...(differences.length > 0
      ? differences
      : [
          finding(
            'same-tasks',
            true,
            'same tasks',
            `The baseline's ${shared} are all here, with the same labels.`,
          ),
        ]),
    ...noRegression(change, policy.roles, shares),
    ...(maxNewCriticalMisses === undefined
      ? []
      : [
          severities
            ? unmeasurable('max-new-critical-misses', `${severities.reason}.`)
            : newCriticalMisses(pairing, maxNewCriticalMisses),
        ]),
  ];
}

/** Scores each run and applies every rule. Pure and seeded: the same case gives the same judgement. */
export function judge(given: Case): JudgedRun[] {
  const { runs, baseline, method, policy, occasion } = given;
  const baselines = baseline && 'runs' in baseline ? baseline.runs : [];
  const { baselineOf, gone } = matchRuns(runs, baselines);
  const names = runNames(runs);
  const baselineNames = runNames(baselines);
  const lostRuns = goneRuns(gone.map((run) => baselineNames.get(run)!));

  const compare = (run: Run): Compared | undefined => {
    const earlier = baselineOf.get(run);
    if (earlier === undefined || !run.capabilities.has('id')) return undefined;
    // Few tasks flip between single runs, which keeps exact tests well under their level. Repeats use up that slack.
    const caution = run.repeats > 1 || earlier.repeats > 1 ? 2 : 1;
    const shares = { runs: caution * baselineOf.size, roles: policy.roles.length };
    const pairing = pairRuns(earlier, run);
    const change = measureChange(pairing, method, smallestLevel(shares));
    return { baselineName: baselineNames.get(earlier)!, pairing, change, shares };
  };

  return runs.map((run) => {
    const tallies = unitTalliesOf(run, layoutFor([run]));
    const standing = standingOf(tallies.total(), run, method);
    const intervals = scoreIntervals(tallies, standing);
    const limits = limitFindings(policy, standing, intervals);
    const compared = compare(run);
    const answers = answered(standing.tally, policy.maxUnansweredRate);
    const findings = [
      complete(standing.tally, policy.minTasks, given.unreadable),
      answers,
      wholePairs(run),
      ...(answers.state === 'holds' ? skill(standing.tally) : []),
      ...mustDetect(policy.mustDetect, run),
      ...(compared
        ? withComparison(given, standing, compared, limits, lostRuns)
        : [...limits, ...withoutComparison(given, run), ...lostRuns]),
    ];
    return {
      run,
      name: names.get(run)!,
      standing,
      intervals,
      compared,
      rules: applyLevels(findings, policy, occasion),
    };
  });
}
