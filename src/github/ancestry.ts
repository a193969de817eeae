import type { Client } from './client.js';
import type { PullRequest } from './event.js';
import { required, unlessAbsent } from './failure.js';

const PERMISSION = 'contents: read';

/** Also proves that the token can read the repository, so that a later 404 means "no such file" and nothing else. */
export async function baseShaOf({ octokit, repository }: Client, pull: PullRequest): Promise<string> {
  const commit_sha = pull.mergeCommit ?? pull.baseSha;
  const { data } = await required('The base commit', PERMISSION, () =>
    octokit.rest.git.getCommit({ ...repository, commit_sha }),
  );
  const isMerge =
    pull.mergeCommit !== undefined && pull.mergeCommit !== pull.headSha && data.parents.length === 2;
  return isMerge ? data.parents[0].sha : pull.baseSha;
}

/** The commit and its first parents, nearest first. A merged branch's commits were never the state of this one. */
export async function recentAncestors({ octokit, repository }: Client, sha: string): Promise<string[]> {
  const { data } = await required("The base's history", PERMISSION, () =>
    octokit.rest.repos.listCommits({ ...repository, sha, per_page: 100 }),
  );
  const parentOf = new Map(data.map((commit) => [commit.sha, commit.parents.at(0)?.sha]));
  const line = new Set([sha]);
  for (const commit of line) line.add(parentOf.get(commit) ?? commit);
  return [...line];
}

/** In commits. Undefined unless `ancestor` is one. */
export async function distanceBetween(
  { octokit, repository }: Client,
  ancestor: string,
  sha: string,
): Promise<number | undefined> {
  const request = { ...repository, basehead: `${ancestor}...${sha}`, per_page: 1 };
  const compared = await required("The base's history", PERMISSION, () =>
    octokit.rest.repos.compareCommitsWithBasehead(request).catch(unlessAbsent),
  );
  return compared?.data.status === 'ahead' ? compared.data.ahead_by : undefined;
}
