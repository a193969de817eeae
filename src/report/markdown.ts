import { listed, quote, shortCommit } from '../words.js';
import { heading, list, section, shortened, type Section } from './blocks.js';
import { markdownBlock, markdownFold, markdownText } from './markdown-blocks.js';
import type { Report, RunReport } from './schema.js';
import { howToRunLocally } from './sections/details.js';
import { outlineOf } from './sections/outline.js';
import { rankedRuns } from './sections/runs.js';
import { trendSeries, type Series } from './sections/trend.js';
import { MARKS, subtitle } from './sections/verdict.js';

const ROW_LIMITS = [Infinity, 200, 50, 20, 5, 1];
const MOST_DETAIL_ROWS = 50;
const MOST_TRENDS = 4;

export interface MarkdownOptions {
  /** In bytes. Detail is dropped to fit; the verdict and the broken rules go last. */
  limit?: number;
  artifactUrl?: string;
  /** Charts the trend, for the job summary. */
  trend?: boolean;
}

function lineChart({ title, points }: Series): string {
  // Mermaid merges equal labels, so each is numbered; past a dozen there is room for the numbers only.
  const labels = points.map(
    ({ commit }, at) => `"${at + 1} ${shortCommit(commit ?? '').replace(/\W/g, '')}"`,
  );
  return [
    '```mermaid',
    'xychart-beta',
    `title "${title.replace(/[^\p{L}\d %()-]/gu, ' ')}"`,
    `x-axis "Commits, oldest first" ${labels.length > 12 ? `1 --> ${labels.length}` : `[${labels.join(', ')}]`}`,
    'y-axis 0 --> 100',
    `line [${points.map(({ value }) => value).join(', ')}]`,
    '```',
  ].join('\n');
}

function trendCharts(report: Report, run: RunReport): string[] {
  const charts = trendSeries(report, run).map(lineChart);
  return charts.length > 0 && report.runs.length > 1
    ? [markdownBlock(heading(quote(run.name))), ...charts]
    : charts;
}

function footer(report: Report, dropped: readonly Section[], { artifactUrl }: MarkdownOptions): string[] {
  const baselineUrl = report.audit.baseline?.url;
  const links = [
    artifactUrl && `[Report files](${artifactUrl})`,
    baselineUrl && `[Baseline](${baselineUrl})`,
  ];
  const cut =
    dropped.length > 0
      ? [
          `Cut to fit, and kept in the report files: ${listed(
            dropped.map(({ title }) => title),
            12,
          )}.`,
        ]
      : [];
  return [
    ...cut,
    `<sub>${[...links.filter(Boolean), `seclens-gate ${report.audit.version}`].join(' · ')}</sub>`,
  ];
}

export function renderMarkdown(report: Report, options: MarkdownOptions = {}): string {
  const { limit = Infinity } = options;
  const outline = outlineOf(report);
  const sections = [
    ...outline.sections,
    ...section('Notices', list(report.notices)),
    ...section('Run it locally', howToRunLocally(report)),
  ];
  const top = [
    `### ${MARKS[report.verdict]} ${markdownText(report.headline)}`,
    markdownText(subtitle(report)),
  ];
  const page = (parts: string[]): string => `${parts.filter((part) => part !== '').join('\n\n')}\n`;
  const fits = (parts: string[]): boolean =>
    Buffer.byteLength(page([...parts, ...footer(report, sections, options)])) <= limit;
  const leadWith = (rows: number): string[] => [...top, ...shortened(outline.lead, rows).map(markdownBlock)];

  const rows = ROW_LIMITS.find((most) => fits(leadWith(most)));
  const parts = rows === undefined ? top : leadWith(rows);
  const charts = options.trend
    ? rankedRuns(report)
        .slice(0, MOST_TRENDS)
        .flatMap((run) => trendCharts(report, run))
    : [];
  if (charts.length > 0 && fits([...parts, ...charts])) parts.push(...charts);
  const dropped: Section[] = [];
  for (const { title, blocks } of sections) {
    const fold = markdownFold({
      title,
      blocks: limit === Infinity ? blocks : shortened(blocks, MOST_DETAIL_ROWS),
    });
    if (fits([...parts, fold])) parts.push(fold);
    else dropped.push({ title, blocks });
  }
  return page([...parts, ...footer(report, dropped, options)]);
}
