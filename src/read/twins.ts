import { addTo } from '../collections.js';
import type { Run, TaskResult } from '../task.js';
import type { Pool } from './batch.js';
import type { Settled } from './repeats.js';

/** `pair` may name the twin, from one side or both, or be a key that the twins share. */
export function findTwins({ results, repeats, taskIndex }: Settled): Pick<Run, 'units' | 'orphans'> {
  const units: string[] = [];
  const keyed = new Map<string, number[]>();
  const named = (id: string): TaskResult | undefined => {
    const task = taskIndex.get(id);
    return task === undefined ? undefined : results[task * repeats];
  };

  for (let task = 0; task < taskIndex.size; task++) {
    const { id, pair } = results[task * repeats];
    units.push(pair ?? id);
    if (pair === null || named(pair)?.pair === null) continue;
    addTo(keyed, pair, task);
  }

  const orphans: string[] = [];
  for (const [pair, tasks] of keyed) {
    if (tasks.length > 1) continue;
    const { id } = results[tasks[0] * repeats];
    if (pair !== id && named(pair)?.pair === id) units[tasks[0]] = id < pair ? id : pair;
    else orphans.push(id);
  }
  return { units, orphans };
}

/** A safe task with no category takes its vulnerable twin's. */
export function inheritCategories({ results, repeats }: Settled, units: readonly string[], pool: Pool): void {
  const lacks = ({ labels }: TaskResult): boolean => labels.category === null && labels.kind !== 'vulnerable';
  if (!results.some(lacks)) return;
  const categories = new Map<string, string>();
  units.forEach((unit, task) => {
    const { kind, category } = results[task * repeats].labels;
    if (kind !== 'vulnerable' || category === null) return;
    const other = categories.get(unit) ?? category;
    categories.set(unit, other < category ? other : category);
  });
  results.forEach((result, at) => {
    const category = lacks(result) ? categories.get(units[Math.floor(at / repeats)]) : undefined;
    if (category !== undefined) result.labels = pool.labels({ ...result.labels, category });
  });
}
