import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeScorecard } from '../read/scorecard.js';
import type { Run } from '../task.js';
import { sha256 } from './audit.js';
import { badgeOf, badgeSvg } from './badge.js';
import type { ReportFile } from './file-names.js';
import { renderPage } from './html/page.js';
import { renderMarkdown } from './markdown.js';
import type { Report } from './schema.js';

export interface Written {
  /** With the scorecard's digest. */
  report: Report;
  paths: string[];
}

/** An invalid run gets no scorecard, so it can never become a baseline. `runs` are in the report's order. */
export function writeReportFiles(folder: string, given: Report, runs: readonly Run[]): Written {
  const scorecard =
    given.verdict === 'invalid'
      ? undefined
      : writeScorecard(runs.map((run, at) => ({ run, trend: given.runs[at].trend })));
  const report = {
    ...given,
    audit: { ...given.audit, scorecardSha256: scorecard === undefined ? null : sha256(scorecard) },
  };
  const badge = badgeOf(report);
  const contents: Record<ReportFile, string | undefined> = {
    'report.json': `${JSON.stringify(report, null, 2)}\n`,
    'report.md': renderMarkdown(report),
    'report.html': renderPage(report, runs),
    'badge.svg': badgeSvg(badge),
    'badge.json': `${JSON.stringify(badge)}\n`,
    'scorecard.json': scorecard,
  };
  mkdirSync(folder, { recursive: true });
  const paths = Object.entries(contents).flatMap(([name, content]) => {
    if (
      content === undefined ||
      given.problems.some(({ file }) => file && path.resolve(file) === path.resolve(folder, name))
    )
      return [];
    writeFileSync(path.join(folder, name), content);
    return [path.join(folder, name)];
  });
  return { report, paths };
}
