import { ACCEPT_LABEL } from '../gate/rule.js';
import { quote } from '../words.js';
import type { Client } from './client.js';
import type { PullRequest } from './event.js';
import { explainFailure, withRetries } from './failure.js';

export interface Acceptance {
  acceptedBy?: string;
  /** Why a label does not count. */
  note?: string;
}

export interface IssueEvent {
  event: string;
  created_at: string;
  actor: { login: string } | null;
  label?: { name: string };
}

function isAcceptLabel(name: string | undefined): boolean {
  return name?.toLowerCase() === ACCEPT_LABEL;
}

/** A label accepts what its applier could see, so it must be newer than the push. */
export function acceptanceFrom(events: readonly IssueEvent[], pushedAt: string | undefined): Acceptance {
  const times = (wanted: readonly IssueEvent[]): number[] =>
    wanted.map(({ created_at }) => Date.parse(created_at));
  const applications = events.filter(({ event, label }) => event === 'labeled' && isAcceptLabel(label?.name));
  const appliedAt = Math.max(...times(applications));
  const pushes = [
    Date.parse(pushedAt ?? ''),
    ...times(events.filter(({ event }) => event === 'head_ref_force_pushed')),
  ];
  if (pushes.every((time) => time <= appliedAt)) {
    return { acceptedBy: applications[times(applications).lastIndexOf(appliedAt)].actor?.login ?? 'ghost' };
  }
  return {
    note: `The label ${quote(ACCEPT_LABEL)} is older than this commit's push, so it does not count. Remove it and apply it again.`,
  };
}

/** Commit dates are the author's to choose. The first workflow run of a commit on its branch is GitHub's own record. */
async function pushTime(
  { octokit, repository }: Client,
  sha: string,
  branch: string,
): Promise<string | undefined> {
  const runs = await octokit.paginate(octokit.rest.actions.listWorkflowRunsForRepo, {
    ...repository,
    head_sha: sha,
    per_page: 100,
  });
  return runs
    .filter(({ head_branch }) => head_branch === branch)
    .map(({ created_at }) => created_at)
    .sort()
    .at(0);
}

/** Labels are read from the API, since a re-run replays the old event. One that cannot be checked does not count. */
export async function findAcceptance(client: Client, { number, headSha }: PullRequest): Promise<Acceptance> {
  const { octokit, repository } = client;
  let permission = 'pull-requests: read';
  try {
    const { data: pull } = await withRetries(() =>
      octokit.rest.pulls.get({ ...repository, pull_number: number }),
    );
    if (!pull.labels.some(({ name }) => isAcceptLabel(name))) return {};
    const events = await withRetries(() =>
      octokit.paginate(octokit.rest.issues.listEvents, {
        ...repository,
        issue_number: number,
        per_page: 100,
      }),
    );
    permission = 'actions: read';
    const pushedAt = await withRetries(() => pushTime(client, headSha ?? pull.head.sha, pull.head.ref));
    return acceptanceFrom(events, pushedAt);
  } catch (error) {
    return {
      note: `The label ${quote(ACCEPT_LABEL)} could not be checked, so it does not count. ${explainFailure(error, permission)}`,
    };
  }
}
