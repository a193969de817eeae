import { flaggedShare, labelsOf, severityRank, type Labels, type Run } from '../../task.js';
import { scriptJson } from './escape.js';

/** The page stays under 5 MB. */
const BUDGET = 3_500_000;
const ROW_OVERHEAD = 12;

export const OUTCOMES = {
  m: 'missed',
  f: 'false positive',
  u: 'unanswered',
  v: 'varies',
  d: 'detected',
  c: 'cleared',
  '-': 'not run',
};
type Code = keyof typeof OUTCOMES;

export interface TaskData {
  outcomes: Record<string, string>;
  /** Truth, severity, CWE, category and language, as shown. */
  labels: string[][];
  /** The id, an index into `labels`, and one outcome code for each run. Worst first. */
  rows: [string, number, string][];
  total: number;
}

function outcomeOf(run: Run, task: number | undefined): Code {
  if (task === undefined) return '-';
  const flagged = flaggedShare(run, task);
  if (flagged > 0 && flagged < 1) return 'v';
  if (run.results.outcomes[task * run.repeats].verdict === null) return 'u';
  return labelsOf(run, task).kind === 'vulnerable' ? (flagged ? 'd' : 'm') : flagged ? 'f' : 'c';
}

function shownLabels({ kind, severity, cwe, category, language }: Labels): string[] {
  return [
    kind === 'vulnerable' ? kind : 'safe',
    severity ?? '',
    cwe === null ? '' : `CWE-${cwe}`,
    category ?? '',
    language ?? '',
  ];
}

/** Wrong answers first: vulnerable tasks by severity, then safe ones. */
function urgency({ kind, severity }: Labels, codes: string): number {
  return (/[mfuv]/.test(codes) ? 0 : 6) + (kind === 'vulnerable' ? severityRank(severity) : 5);
}

export function taskData(runs: readonly Run[]): TaskData {
  const tiers = Array.from({ length: 12 }, () => new Map<string, { labels: Labels; codes: string }>());
  let total = 0;
  runs.forEach((run, position) => {
    const earlier = runs.slice(0, position);
    for (const [id, task] of run.taskIndex) {
      if (earlier.some(({ taskIndex }) => taskIndex.has(id))) continue;
      const labels = labelsOf(run, task);
      let codes = '';
      for (const other of runs) codes += outcomeOf(other, other === run ? task : other.taskIndex.get(id));
      tiers[urgency(labels, codes)].set(id, { labels, codes });
      total++;
    }
  });

  const data: TaskData = { outcomes: OUTCOMES, labels: [], rows: [], total };
  const indexes = new Map<Labels, number>();
  const sizeOf = (text: string): number =>
    /^[\w ./:-]*$/.test(text) ? text.length : Buffer.byteLength(scriptJson(text));
  let size = 0;
  for (const tier of tiers) {
    for (const id of [...tier.keys()].sort()) {
      const { labels, codes } = tier.get(id)!;
      if (!indexes.has(labels)) {
        indexes.set(labels, data.labels.push(shownLabels(labels)) - 1);
        size += sizeOf(JSON.stringify(shownLabels(labels)));
      }
      if ((size += sizeOf(id) + codes.length + ROW_OVERHEAD) > BUDGET) return data;
      data.rows.push([id, indexes.get(labels)!, codes]);
    }
  }
  return data;
}
