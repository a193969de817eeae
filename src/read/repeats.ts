import { groupBy } from '../collections.js';
import { InputError } from '../problem.js';
import { byText, counted, quote } from '../words.js';
import { placeOf, type Reading } from './batch.js';
import { MEASURES } from './columns.js';

/** A baseline's repeats are counted from its records, since `repeats` describes the results. */
export type Repeats = number | 'counted';

export interface Settled {
  repeats: number;
  results: Reading[];
  taskIndex: Map<string, number>;
  /** Completed records that said the same as another, and were dropped. */
  duplicates: number;
}

/** Completed first, then the latest, then the lowest-scoring; the rest only makes the choice the same in any order. */
function byPreference(a: Reading, b: Reading): number {
  const order = +a.outcome.errored - +b.outcome.errored || b.time - a.time || a.earned - b.earned;
  if (order !== 0) return order;
  for (const name of MEASURES) if (a[name] !== b[name]) return a[name] - b[name];
  if (a.outcome === b.outcome && a.labels === b.labels && a.pair === b.pair) return 0;
  return byText(JSON.stringify([a.outcome, a.labels, a.pair]), JSON.stringify([b.outcome, b.labels, b.pair]));
}

function where(reading: Reading): string {
  const { file, line } = placeOf(reading);
  return line === undefined ? `record ${reading.line} of ${quote(file)}` : quote(`${file}:${line}`);
}

function clash(pair: Reading[], how: string, advice: string): InputError {
  const [first, second] = pair.toSorted(
    (a, b) =>
      byText(a.origin.file, b.origin.file) || a.origin.linesBefore + a.line - b.origin.linesBefore - b.line,
  );
  return new InputError(
    `Task ${quote(first.id)} ${how}, at ${where(first)} and ${where(second)}. ${advice}`,
    placeOf(second),
  );
}

function checkTruth(records: Reading[]): void {
  const other = records.find(({ labels }) => labels.kind !== records[0].labels.kind);
  if (other) throw clash([records[0], other], 'has two different truths', 'Give each task its own id.');
}

function miscount(records: Reading[], found: string, repeats: number): InputError {
  const advice =
    'Every task needs one record for each repeat: add the missing results, or correct `repeats`.';
  return new InputError(
    `Task ${quote(records[0].id)} has ${found}, not ${repeats}. ${advice}`,
    placeOf(records[0]),
  );
}

class Settler {
  duplicates = 0;

  /** One record for one attempt: a completed record replaces an errored one. */
  single(records: Reading[]): Reading {
    const [kept, ...others] = records.sort(byPreference);
    for (const other of others.filter(({ outcome }) => !outcome.errored)) {
      if (other.outcome.verdict !== kept.outcome.verdict) {
        const advice =
          'If each task was run several times, set `repeats`. Otherwise remove the stale results, or tell the runs apart by `model`.';
        throw clash([kept, other], 'has two different verdicts', advice);
      }
      this.duplicates++;
    }
    return kept;
  }

  unnumbered(records: Reading[], repeats: number): Reading[] {
    if (repeats === 1) return [this.single(records)];
    const completed = records.filter(({ outcome }) => !outcome.errored).length;
    if (completed > repeats) throw miscount(records, counted(completed, 'completed record'), repeats);
    if (records.length < repeats) throw miscount(records, counted(records.length, 'record'), repeats);
    return records.sort(byPreference).slice(0, repeats);
  }

  numbered(records: Reading[], repeats: number): Reading[] {
    const attempts = groupBy(records, ({ repeat }) => repeat);
    if (attempts.size !== repeats) throw miscount(records, counted(attempts.size, 'repeat'), repeats);
    return Array.from(attempts.values(), (attempt) => this.single(attempt)).sort(byPreference);
  }
}

/** The distinct repeat numbers that the records carry, if any. */
export function repeatNumbers(readings: readonly Reading[]): string[] {
  const numbers = new Set<string>();
  for (const { repeat } of readings) if (repeat !== null) numbers.add(repeat);
  return [...numbers];
}

/** Retries add records and errors lack completed ones, so neither count alone gives the repeats. */
export function countedRepeats(recordsByTask: Iterable<readonly Reading[]>): number {
  let fewest = Infinity;
  let mostCompleted = 1;
  for (const records of recordsByTask) {
    fewest = Math.min(fewest, records.length);
    mostCompleted = Math.max(mostCompleted, records.filter(({ outcome }) => !outcome.errored).length);
  }
  return Math.min(fewest, mostCompleted);
}

/** Settles retries, duplicates and repeats, so that every task has the same number of results. */
export function settleRepeats(readings: readonly Reading[], asked: Repeats): Settled {
  const taskIndex = new Map<string, number>();
  const firsts: Reading[] = [];
  const several = new Map<number, Reading[]>();
  for (const reading of readings) {
    const task = taskIndex.get(reading.id);
    if (task === undefined) taskIndex.set(reading.id, firsts.push(reading) - 1);
    else if (several.has(task)) several.get(task)!.push(reading);
    else several.set(task, [firsts[task], reading]);
  }

  const numbered = repeatNumbers(readings).length;
  if (numbered > 1 && asked !== 'counted' && asked > 1 && asked !== numbered) {
    throw new InputError(`The results hold ${numbered} repeats, and \`repeats\` is ${asked}.`, {
      file: readings[0].origin.file,
    });
  }
  const fewest = (): number => (several.size < firsts.length ? 1 : countedRepeats(several.values()));
  const repeats = numbered > 1 ? numbered : asked === 'counted' ? fewest() : asked;
  if (repeats === 1 && several.size === 0) return { repeats, results: firsts, taskIndex, duplicates: 0 };

  const settler = new Settler();
  const results: Reading[] = [];
  firsts.forEach((first, task) => {
    const records = several.get(task) ?? [first];
    checkTruth(records);
    for (const kept of numbered > 1
      ? settler.numbered(records, repeats)
      : settler.unnumbered(records, repeats)) {
      results.push(kept);
    }
  });
  return { repeats, results, taskIndex, duplicates: settler.duplicates };
}
