import type { Client } from './client.js';
import type { PullRequest } from './event.js';
import { isTransient, unlessAbsent, withRetries } from './failure.js';

export interface Comment {
  marker: string;
  body: string;
  /** False when only an existing comment may be brought up to date. */
  mayCreate: boolean;
}

export type Posted = { url: string } | { skipped: 'superseded' | 'unwanted' };

/** Ours starts with the marker, and is by a bot or by the token's own user. A person who quotes it is neither. */
async function findOurs(
  { octokit, repository }: Client,
  issue_number: number,
  marker: string,
): Promise<number | undefined> {
  const comments = await octokit.paginate(octokit.rest.issues.listComments, {
    ...repository,
    issue_number,
    per_page: 100,
  });
  const marked = comments.filter(({ body }) => body?.startsWith(marker));
  const byBot = marked.find(({ user }) => user?.type === 'Bot');
  if (byBot || marked.length === 0) return byBot?.id;
  // Only a personal token may ask who it is; the others are refused, and then no person's comment is ours.
  const me = await octokit.rest.users.getAuthenticated().catch((error: unknown) => {
    if (isTransient(error)) throw error;
  });
  return marked.find(({ user }) => me !== undefined && user?.login === me.data.login)?.id;
}

export async function postComment(
  client: Client,
  pull: PullRequest,
  { marker, body, mayCreate }: Comment,
): Promise<Posted> {
  const { octokit, repository } = client;
  const content = { ...repository, body: `${marker}\n${body}` };
  return withRetries(async () => {
    const [{ data: current }, comment_id] = await Promise.all([
      octokit.rest.pulls.get({ ...repository, pull_number: pull.number }),
      findOurs(client, pull.number, marker),
    ]);
    if (current.head.sha !== pull.headSha) return { skipped: 'superseded' };
    const updated =
      comment_id === undefined
        ? undefined
        : await octokit.rest.issues.updateComment({ ...content, comment_id }).catch(unlessAbsent);
    const posted =
      updated ??
      (mayCreate
        ? await octokit.rest.issues.createComment({ ...content, issue_number: pull.number })
        : undefined);
    return posted ? { url: posted.data.html_url } : { skipped: 'unwanted' };
  });
}
