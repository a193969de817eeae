import { groupBy } from '../collections.js';
import { InputError } from '../problem.js';
import { identityKey, type Run } from '../task.js';
import { byText, counted, quote } from '../words.js';
import type { Batch, Pool, RunDraft } from './batch.js';
import { settleRepeats, type Repeats } from './repeats.js';
import { findTwins, inheritCategories } from './twins.js';

/** Joins the shards of each run, in an order that does not depend on the files'. */
export function mergeDrafts(batches: readonly Batch[]): RunDraft[] {
  const shards = batches.flatMap(({ drafts }) => drafts);
  return [...groupBy(shards, ({ identity }) => identityKey(identity))]
    .sort(([a], [b]) => byText(a, b))
    .map(([, [first, ...rest]]) => {
      if (rest.some(({ locationThreshold }) => locationThreshold !== first.locationThreshold)) {
        const model = quote(first.identity.model);
        throw new InputError(
          `The records of ${model} differ in \`location_recall_threshold\`, so they are not one run. Remove the stale results.`,
        );
      }
      for (const shard of rest) {
        for (const reading of shard.readings) first.readings.push(reading);
        for (const capability of shard.capabilities) first.capabilities.add(capability);
      }
      return first;
    });
}

/** A source with no field for the predicted CWE could never earn its point. */
function dropCwePoints({ readings }: RunDraft): void {
  for (const reading of readings)
    if (reading.labels.kind === 'vulnerable' && reading.labels.cwe !== null) reading.maxPoints--;
}

export function assembleRun(draft: RunDraft, repeats: Repeats, pool: Pool, notices: string[]): Run {
  const { identity, locationThreshold, capabilities, trend } = draft;
  if (draft.gradedHere && !capabilities.has('cwe')) dropCwePoints(draft);
  const settled = settleRepeats(draft.readings, repeats);
  const twins = findTwins(settled);
  inheritCategories(settled, twins.units, pool);
  if (settled.duplicates > 0) {
    const records = counted(settled.duplicates, 'record');
    notices.push(
      `${quote(identity.model)}: ${records} repeated a task with the same verdict, and each task counts once.`,
    );
  }
  const { results, taskIndex } = settled;
  return {
    identity,
    locationThreshold,
    capabilities,
    trend,
    repeats: settled.repeats,
    results,
    taskIndex,
    ...twins,
  };
}
