import path from 'node:path';
import { InputError } from '../problem.js';

export const REPORT_FILES = [
  'report.json',
  'report.md',
  'report.html',
  'badge.svg',
  'badge.json',
  'scorecard.json',
] as const;
export type ReportFile = (typeof REPORT_FILES)[number];

export function outputPaths(out: string | undefined): string[] {
  return out === undefined ? [] : REPORT_FILES.map((name) => path.resolve(out, name));
}

export function refuseOverwrite(out: string | undefined, inputs: readonly string[]): void {
  const file = inputs.find((input) => outputPaths(out).includes(path.resolve(input)));
  if (file !== undefined)
    throw new InputError('The report would overwrite this input. Choose another folder for `out`.', { file });
}
