import * as z from 'zod/mini';

export interface PullRequest {
  number: number;
  /** Unknown in a merge queue, whose event does not give it. */
  headSha?: string;
  baseBranch: string;
  /** Stale when `mergeCommit` is set: the base of the code that ran is then that commit's first parent. */
  baseSha: string;
  mergeCommit?: string;
}

/** What started the run, as a plain value. */
export interface Trigger {
  event: string;
  /** The commit that people know the change by. */
  commit: string;
  branch: string;
  pullRequest?: PullRequest;
}

export type Environment = Partial<Record<string, string>>;

const pullRequestEvent = z.object({
  pull_request: z.object({
    number: z.number(),
    head: z.object({ sha: z.string() }),
    base: z.object({ sha: z.string(), ref: z.string() }),
  }),
});

const mergeGroupEvent = z.object({
  merge_group: z.object({ base_sha: z.string(), base_ref: z.string(), head_ref: z.optional(z.string()) }),
});

function branchOf(ref: string): string {
  return ref.replace(/^refs\/(heads|tags)\//, '');
}

export function triggerOf(environment: Environment, payload: unknown): Trigger {
  const { GITHUB_EVENT_NAME: event = '', GITHUB_SHA: sha = '', GITHUB_REF: ref = '' } = environment;
  const trigger = { event, commit: sha, branch: branchOf(ref) };
  if (event === 'merge_group') {
    const group = mergeGroupEvent.parse(payload).merge_group;
    const number = Number(/\/pr-(\d+)-\w+$/.exec(group.head_ref ?? ref)?.[1] ?? 0);
    return {
      ...trigger,
      pullRequest: { number, baseBranch: branchOf(group.base_ref), baseSha: group.base_sha },
    };
  }
  if (!event.startsWith('pull_request')) return trigger;
  const { number, head, base } = pullRequestEvent.parse(payload).pull_request;
  // Under `pull_request_target`, GITHUB_SHA is no merge commit.
  const mergeCommit = event === 'pull_request_target' ? undefined : sha;
  return {
    ...trigger,
    commit: head.sha,
    pullRequest: { number, headSha: head.sha, baseBranch: base.ref, baseSha: base.sha, mergeCommit },
  };
}
