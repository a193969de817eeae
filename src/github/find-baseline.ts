import { holdToLimit } from '../limits.js';
import type { PublishedBaseline } from '../review/venue.js';
import { counted, quote, shortCommit } from '../words.js';
import type { Client } from './client.js';
import { required, unlessAbsent } from './failure.js';

const PERMISSION = 'actions: read';
const PAGE = 100;
const MOST_PAGES = 10;
const MOST_TRIED_COMMITS = 20;
/** These run the code of the commit that they name. Others, such as `workflow_run`, may run a pull request's. */
const TRUSTED_EVENTS = ['push', 'schedule', 'workflow_dispatch', 'merge_group'];

export interface BaselineSearch {
  name: string;
  branch: string;
  baseSha: string;
  /** A push is compared with what came before it. */
  skipsBase: boolean;
  runId: number;
  workflow: string;
  serverUrl: string;
}

interface Candidate {
  id: number;
  runId: number;
  sha: string;
  branch: string;
  createdAt: string;
  size: number;
}

/** The base and its ancestors on its own line, nearest first. A merged branch's commits were never its state. */
export function firstParentLine(
  commits: readonly { sha: string; parents: { sha: string }[] }[],
  baseSha: string,
): string[] {
  const parentOf = new Map(commits.map(({ sha, parents }) => [sha, parents.at(0)?.sha]));
  const line: string[] = [];
  for (
    let sha: string | undefined = baseSha;
    sha !== undefined && line.length <= commits.length;
    sha = parentOf.get(sha)
  )
    line.push(sha);
  return line;
}

class Finder {
  private tried = 0;
  private expired = false;

  constructor(
    private readonly client: Client,
    private readonly search: BaselineSearch,
  ) {}

  async find(): Promise<PublishedBaseline> {
    const distant: Candidate[] = [];
    let line: string[] | undefined;
    for await (const candidates of this.pages()) {
      if (candidates.length === 0) continue;
      line ??= await this.ancestors();
      for (const [distance, sha] of line.entries()) {
        const found =
          distance === 0 && this.search.skipsBase
            ? undefined
            : await this.tryCommit(candidates, sha, distance);
        if (found) return found;
      }
      distant.push(
        ...candidates.filter(({ sha, branch }) => branch === this.search.branch && !line!.includes(sha)),
      );
    }
    for (const sha of new Set(distant.map((candidate) => candidate.sha))) {
      const distance = this.tried++ < MOST_TRIED_COMMITS ? await this.distanceTo(sha) : undefined;
      const found = distance === undefined ? undefined : await this.tryCommit(distant, sha, distance);
      if (found) return found;
    }
    const branch = quote(this.search.branch);
    return {
      missing: this.expired
        ? `the scorecard of ${branch} has expired`
        : `${branch} has no valid scorecard yet`,
    };
  }

  /** The repository's own artifacts of this name, newest first. */
  private async *pages(): AsyncGenerator<Candidate[]> {
    const { octokit, repository } = this.client;
    const { name, runId } = this.search;
    for (let page = 1; page <= MOST_PAGES; page++) {
      const { data } = await required('The baseline', PERMISSION, () =>
        octokit.rest.actions.listArtifactsForRepo({ ...repository, name, per_page: PAGE, page }),
      );
      const candidates = data.artifacts.flatMap(
        ({ id, expired, created_at, size_in_bytes, workflow_run: run }): Candidate[] => {
          if (!run?.id || !run.head_sha || run.id === runId || run.head_repository_id !== run.repository_id)
            return [];
          this.expired ||= expired && run.head_branch === this.search.branch;
          return expired
            ? []
            : [
                {
                  id,
                  runId: run.id,
                  sha: run.head_sha,
                  branch: run.head_branch ?? '',
                  createdAt: created_at ?? '',
                  size: size_in_bytes,
                },
              ];
        },
      );
      yield candidates.sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
      if (data.artifacts.length < PAGE) return;
    }
  }

  private async ancestors(): Promise<string[]> {
    const { octokit, repository } = this.client;
    const sha = this.search.baseSha;
    const { data } = await required("The base's history", 'contents: read', () =>
      octokit.rest.repos.listCommits({ ...repository, sha, per_page: PAGE }),
    );
    return firstParentLine(data, sha);
  }

  /** Undefined unless `sha` is an ancestor of the base. */
  private async distanceTo(sha: string): Promise<number | undefined> {
    const { octokit, repository } = this.client;
    const request = { ...repository, basehead: `${sha}...${this.search.baseSha}`, per_page: 1 };
    const compared = await required("The base's history", 'contents: read', () =>
      octokit.rest.repos.compareCommitsWithBasehead(request).catch(unlessAbsent),
    );
    return compared?.data.status === 'ahead' ? compared.data.ahead_by : undefined;
  }

  /** A commit's artifacts from trusted events: this workflow's first, and then the newest. */
  private async trusted(candidates: readonly Candidate[]): Promise<Candidate[]> {
    const { octokit, repository } = this.client;
    const others: Candidate[] = [];
    const own: Candidate[] = [];
    for (const candidate of candidates.slice(0, MOST_TRIED_COMMITS)) {
      const run = await required('The baseline', PERMISSION, () =>
        octokit.rest.actions.getWorkflowRun({ ...repository, run_id: candidate.runId }).catch(unlessAbsent),
      );
      if (run && TRUSTED_EVENTS.includes(run.data.event))
        (run.data.path.split('@')[0] === this.search.workflow ? own : others).push(candidate);
    }
    return [...own, ...others];
  }

  private async tryCommit(
    candidates: readonly Candidate[],
    sha: string,
    distance: number,
  ): Promise<PublishedBaseline | undefined> {
    const atCommit = candidates.filter((candidate) => candidate.sha === sha);
    if (atCommit.length === 0 || this.tried++ >= 2 * MOST_TRIED_COMMITS) return undefined;
    for (const candidate of await this.trusted(atCommit)) {
      const scorecard = await this.scorecardIn(candidate);
      if (!scorecard) continue;
      const { owner, repo } = this.client.repository;
      const { branch, serverUrl, skipsBase } = this.search;
      const behind =
        distance > +skipsBase ? `, the nearest scorecard, ${counted(distance, 'commit')} back` : '';
      const url = `${serverUrl}/${owner}/${repo}/actions/runs/${candidate.runId}/artifacts/${candidate.id}`;
      return {
        scorecard,
        origin: { description: `${quote(branch)} at ${quote(shortCommit(sha))}${behind}`, commit: sha, url },
      };
    }
    return undefined;
  }

  /** Undefined for an artifact that is gone, and for an invalid run's, which holds no scorecard. */
  private async scorecardIn({ id, size }: Candidate): Promise<Uint8Array | undefined> {
    const { octokit, repository } = this.client;
    holdToLimit('document', size);
    const request = { ...repository, artifact_id: id, archive_format: 'zip' };
    const zip = await required('The baseline', PERMISSION, () =>
      octokit.rest.actions.downloadArtifact(request).catch(unlessAbsent),
    );
    this.expired ||= zip === undefined;
    if (!zip) return undefined;
    const members = await (await import('../read/zip.js')).membersOf(Buffer.from(zip.data as ArrayBuffer));
    return members.get('scorecard.json')?.();
  }
}

/** The scorecard of the base commit, or of its nearest ancestor that has one, from the repository's own artifacts. */
export function findBaseline(client: Client, search: BaselineSearch): Promise<PublishedBaseline> {
  return new Finder(client, search).find();
}
