import type { getOctokit } from '@actions/github';
import type { Environment } from './event.js';

const TIMEOUT_MS = 20_000;
const DOWNLOAD_TIMEOUT_MS = 120_000;

export interface Client {
  octokit: ReturnType<typeof getOctokit>;
  repository: { owner: string; repo: string };
}

/** The toolkit's client is slow to load, so it loads when the first request is due. */
export function lazyClient(token: string | undefined, environment: Environment): () => Promise<Client> {
  let client: Promise<Client> | undefined;
  const connect = async (): Promise<Client> => {
    const octokit = (await import('@actions/github')).getOctokit(token ?? 'none');
    octokit.hook.before('request', (options) => {
      const isDownload = /\/(artifacts\/.*archive_format|contents\/)/.test(options.url);
      options.request = {
        ...options.request,
        signal: AbortSignal.timeout(isDownload ? DOWNLOAD_TIMEOUT_MS : TIMEOUT_MS),
      };
    });
    const [owner, repo] = (environment.GITHUB_REPOSITORY ?? '/').split('/');
    return { octokit, repository: { owner, repo } };
  };
  return () => (client ??= connect());
}
