import { existsSync } from 'node:fs';
import path from 'node:path';
import type { BaseCommit, BaseEntry } from '../review/venue.js';
import { quote } from '../words.js';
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

/** A file's path in the repository, which may be checked out below the workspace. Undefined outside the workspace. */
export function repositoryPath(file: string, workspace: string): string | undefined {
  const parts = path.relative(workspace, path.resolve(file.replaceAll('\\', '/'))).split(path.sep);
  if (parts[0] === '..' || path.isAbsolute(parts.join(path.sep))) return undefined;
  const root = parts.findIndex((_, depth) =>
    existsSync(path.join(workspace, ...parts.slice(0, depth), '.git')),
  );
  return parts.slice(Math.max(0, root)).join('/');
}

async function fetchEntry(
  { octokit, repository }: Client,
  ref: string,
  file: string,
): Promise<BaseEntry | undefined> {
  const request = { ...repository, path: file, ref };
  const data = (await octokit.rest.repos.getContent(request).catch(unlessAbsent))?.data;
  if (data === undefined) return undefined;
  if (Array.isArray(data))
    return { names: data.map(({ name, type }) => (type === 'dir' ? `${name}/` : name)) };
  if (data.type !== 'file') return undefined;
  if (data.encoding === 'base64') return { bytes: Buffer.from(data.content, 'base64') };
  // Past 1 MB, GitHub gives a file only raw.
  const raw = await octokit.rest.repos.getContent({
    ...request,
    mediaType: { format: 'raw' },
    request: { parseSuccessResponseBody: false },
  });
  return { bytes: new Uint8Array(await new Response(raw.data as unknown as ReadableStream).arrayBuffer()) };
}

export function baseCommit(client: Client, sha: string, workspace: string): BaseCommit {
  const entries = new Map<string, Promise<BaseEntry | undefined>>();
  return {
    entry: async (file) => {
      const inside = repositoryPath(file, workspace);
      if (inside === undefined) return undefined;
      if (!entries.has(inside)) {
        entries.set(
          inside,
          required(`The base commit's ${quote(inside)}`, PERMISSION, () => fetchEntry(client, sha, inside)),
        );
      }
      return entries.get(inside);
    },
  };
}
