import { roleName } from '../headline.js';
import type { Report, RunReport } from '../schema.js';

export interface Series {
  title: string;
  /** Values run from 0 to 100. */
  points: { commit: string | null; value: number }[];
}

/** The gated score and the miss rate over commits, where there are two points or more to join. */
export function trendSeries(report: Report, { trend }: RunReport): Series[] {
  const { role } = report.gatedRoles[0];
  const scores = trend.flatMap(({ commit, scores: all }) =>
    Object.hasOwn(all, role) ? [{ commit, value: all[role] }] : [],
  );
  const misses = trend.flatMap(({ commit, criticalMissRate: rate }) =>
    rate === null ? [] : [{ commit, value: Number((100 * rate).toFixed(1)) }],
  );
  return [
    { title: `${roleName(report, role)} score`, points: scores },
    { title: 'Critical miss rate (%)', points: misses },
  ].filter(({ points }) => points.length > 1);
}
