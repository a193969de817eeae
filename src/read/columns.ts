import { MEASURES, type Labels, type Outcome, type TaskResult } from '../task.js';
import type { Pool } from './batch.js';
import type { Origin, Reading } from './readings.js';

/** Task results a column a field: the compact form in which they are stored. */
export interface Columns extends Record<(typeof MEASURES)[number], number[]> {
  labelTable: Labels[];
  outcomeTable: Outcome[];
  id: string[];
  pair: (string | null)[];
  labels: number[];
  outcome: number[];
}

function indexed<T>(values: T[]): { table: T[]; indexes: number[] } {
  const indexOf = new Map<T, number>();
  const indexes = values.map((value) => indexOf.get(value) ?? indexOf.set(value, indexOf.size).size - 1);
  return { table: [...indexOf.keys()], indexes };
}

export function toColumns(results: readonly TaskResult[]): Columns {
  const labels = indexed(results.map((result) => result.labels));
  const outcomes = indexed(results.map((result) => result.outcome));
  const measures = MEASURES.map((name) => [name, results.map((result) => result[name])]);
  return {
    labelTable: labels.table,
    outcomeTable: outcomes.table,
    id: results.map((result) => result.id),
    pair: results.map((result) => result.pair),
    labels: labels.indexes,
    outcome: outcomes.indexes,
    ...(Object.fromEntries(measures) as Pick<Columns, (typeof MEASURES)[number]>),
  };
}

export function fromColumns(columns: Columns, pool: Pool, origin: Origin): Reading[] {
  const labels = columns.labelTable.map((entry) => pool.labels(entry));
  const outcomes = columns.outcomeTable.map((entry) => pool.outcome(entry));
  return columns.id.map((id, at) => ({
    id,
    pair: columns.pair[at],
    labels: labels[columns.labels[at]],
    outcome: outcomes[columns.outcome[at]],
    location: columns.location[at],
    earned: columns.earned[at],
    maxPoints: columns.maxPoints[at],
    cost: columns.cost[at],
    tokens: columns.tokens[at],
    seconds: columns.seconds[at],
    toolCalls: columns.toolCalls[at],
    relevantToolCalls: columns.relevantToolCalls[at],
    turns: columns.turns[at],
    repeat: null,
    time: 0,
    origin,
    line: at + 1,
  }));
}
