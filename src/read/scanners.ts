import { groupBy } from '../collections.js';
import { InputError } from '../problem.js';
import { counted, quote } from '../words.js';
import type { ReadContext } from './context.js';
import { overlap, type Finding, type Scan } from './findings.js';
import { plainPath } from './grading.js';

/** One tool, and its findings in each of its repeats. */
export interface Scanner {
  name: string;
  file: string;
  attempts: Finding[][];
}

/** One tool's files are shards of one scan, or with `repeats` one scan each. Pooled reruns would inflate recall. */
function attemptsOf(name: string, scans: Scan[], { repeats }: ReadContext): Finding[][] {
  const clash = overlap(scans);
  if (repeats === 'counted' ? clash : repeats > 1) {
    if (repeats === 'counted' || scans.length === repeats) return scans.map(({ findings }) => findings);
    throw new InputError(
      `\`repeats\` is ${repeats}, and ${quote(name)} has ${counted(scans.length, 'file')}. Give one file for each repeat.`,
    );
  }
  if (!clash) return [scans.flatMap(({ findings }) => findings)];
  const [one, other] = clash.map(({ file }) => quote(file));
  const both = one === other ? `Two runs in ${one}` : `${one} and ${other}`;
  throw new InputError(
    `${both} report the same finding. If they are reruns, set \`repeats\`; otherwise keep only one.`,
  );
}

/** Files that name no tool are one scanner's, unless they cover the same code and agree on no finding. */
function namer(scans: readonly Scan[], { mapping, repeats }: ReadContext): (scan: Scan) => string {
  const unnamed = scans.filter(({ tool }) => tool === null);
  const areRivals =
    (repeats === 1 || repeats === 'counted') && overlap(unnamed, ({ path }) => path) && !overlap(unnamed);
  const paths = unnamed.map(({ file }) => plainPath(file).split('/'));
  const sharedFolders = paths.at(0)?.findIndex((part, at) => paths.some((other) => other[at] !== part));
  return ({ tool, file }) =>
    mapping.constants?.model ??
    tool ??
    (areRivals ? plainPath(file).split('/').slice(sharedFolders).join('/') : 'scanner');
}

/** Sorts the files of findings into scanners, shards and repeats. */
export function scannersIn(context: ReadContext): Scanner[] {
  return Array.from(groupBy(context.scans, namer(context.scans, context)), ([name, scans]) => ({
    name,
    file: scans[0].file,
    attempts: attemptsOf(name, scans, context),
  }));
}
