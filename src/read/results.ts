import { availableParallelism } from 'node:os';
import { problemOf, type Problem } from '../problem.js';
import type { Run } from '../task.js';
import { assembleRun, mergeDrafts } from './assemble.js';
import { Batch, Pool } from './batch.js';
import { isGzip, readingError } from './bytes.js';
import type { ReadContext } from './context.js';
import type { FoundFile } from './find-files.js';
import { holdsSeclensLines, readFile } from './formats.js';
import { keepNurserySmall } from './heap.js';
import type { Mapping } from './mapping.js';
import { numberPrompts } from './prompt-numbers.js';
import type { Repeats } from './repeats.js';

/** Below this, starting a second thread costs more than it saves. */
const TWO_THREAD_BYTES = 32 << 20;
const TYPICAL_GZIP_RATIO = 6;
const MOST_PROBLEMS = 20;

export interface ReadOptions {
  mapping?: Mapping;
  truth?: string;
  repeats: Repeats;
  /** A module that calls `helpRead` off the main thread. Without it, one thread reads. */
  threadEntry?: string;
}

export interface Results {
  /** From the files that could be read. */
  runs: Run[];
  problems: Problem[];
  notices: string[];
}

function isLarge(files: readonly FoundFile[]): boolean {
  const bytes = files.reduce(
    (sum, { path, size }) => sum + size * (isGzip(path) ? TYPICAL_GZIP_RATIO : 1),
    0,
  );
  return bytes >= TWO_THREAD_BYTES;
}

/** Reads those of some large files that two threads can share, and readies the heap for the rest. */
async function readLarge(
  files: readonly FoundFile[],
  context: ReadContext,
  entry?: string,
): Promise<Map<string, Batch | Problem>> {
  const seclens: FoundFile[] = [];
  if (entry && availableParallelism() > 1) {
    for (const file of files) if (await holdsSeclensLines(file.path, context)) seclens.push(file);
  }
  const canShare = seclens.length > 1 || seclens.some(({ path }) => !isGzip(path));
  if (entry && canShare && isLarge(seclens))
    return (await import('./two-threads.js')).readOnTwoThreads(seclens, context.pool, entry);
  keepNurserySmall();
  return new Map();
}

/** Reads files of any known formats into runs. A damaged file becomes a problem, and the others are still read. */
export async function readResults(files: readonly FoundFile[], options: ReadOptions): Promise<Results> {
  const { mapping = {}, repeats } = options;
  const pool = new Pool();
  const results: Results = { runs: [], problems: [], notices: [] };
  const context: ReadContext = {
    pool,
    mapping,
    repeats,
    notices: results.notices,
    scans: [],
    unnamedRows: 0,
    unlabelledPrompts: [],
  };
  try {
    const truthTable = options.truth === undefined ? undefined : await import('./truth.js');
    context.truth = await truthTable?.readTruth(options.truth!, mapping.truth ?? {}, pool);

    const batches: Batch[] = [];
    const alreadyRead = isLarge(files) ? await readLarge(files, context, options.threadEntry) : undefined;
    for (const { path } of files) {
      const read =
        alreadyRead?.get(path) ??
        (await readFile(path, context).catch((error: unknown) => problemOf(readingError(error, path))));
      if (read instanceof Batch) batches.push(read);
      else if (results.problems.push(read) === MOST_PROBLEMS) break;
    }
    numberPrompts(context.unlabelledPrompts);
    if (context.scans.length > 0) batches.push(...(await import('./scans.js')).gradeScans(context));

    for (const draft of mergeDrafts(batches)) {
      if (context.truth && draft.gradedHere) truthTable?.addUnanswered(draft, context.truth, context);
      else if (context.truth)
        results.notices.push(
          'SecLens records and scorecards bring their own truth, so `truth` is not used for them.',
        );
      results.runs.push(assembleRun(draft, repeats, pool, results.notices));
    }
  } catch (error) {
    // A lost file explains the miscounts that follow from it.
    const problem = problemOf(error);
    if (results.problems.length === 0) results.problems.push(problem);
  }
  return { ...results, notices: [...new Set(results.notices)] };
}
