import { identityKey, type Run, type RunIdentity } from '../task.js';

export interface Matching {
  baselineOf: Map<Run, Run>;
  /** Baseline runs with no counterpart. */
  gone: Run[];
}

/** By identity. A single leftover on each side is matched too, since changing the model is the point. */
export function matchRuns(runs: readonly Run[], baselines: readonly Run[]): Matching {
  const unmatched = new Map(baselines.map((run) => [identityKey(run.identity), run]));
  const baselineOf = new Map<Run, Run>();
  for (const run of runs) {
    const baseline = unmatched.get(identityKey(run.identity));
    if (baseline) baselineOf.set(run, baseline);
    unmatched.delete(identityKey(run.identity));
  }
  const leftovers = runs.filter((run) => !baselineOf.has(run));
  const gone = [...unmatched.values()];
  if (leftovers.length !== 1 || gone.length !== 1) return { baselineOf, gone };
  return { baselineOf: baselineOf.set(leftovers[0], gone[0]), gone: [] };
}

const QUALIFIERS = ['prompt', 'layer', 'mode'] as const;

/** Names each run by its model, and by whatever else tells it from that model's other runs. */
export function runNames(runs: readonly Run[]): Map<Run, string> {
  const taken = new Set<string>();
  const nameOf = (identity: RunIdentity): string => {
    const siblings = runs.filter((run) => run.identity.model === identity.model);
    const telling = QUALIFIERS.filter((key) => siblings.some((run) => run.identity[key] !== identity[key]));
    const name = [identity.model, ...telling.map((key) => identity[key] ?? `no ${key}`)].join(' · ');
    return taken.has(name) ? `${name} (${taken.size + 1})` : name;
  };
  return new Map(
    runs.map((run) => {
      const name = nameOf(run.identity);
      taken.add(name);
      return [run, name];
    }),
  );
}
