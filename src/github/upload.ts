import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../problem.js';
import type { Environment } from './event.js';

/** The toolkit's client retries for over a minute; the verdict should not wait that long. */
const DEADLINE_MS = 20_000;
const EXTRA_BYTES_PER_MS = 2000;

export interface Uploaded {
  url: string;
  name: string;
}

async function uploadOnce(
  name: string,
  folder: string,
  files: string[],
  environment: Environment,
): Promise<Uploaded> {
  const { default: artifacts } = await import('@actions/artifact');
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: run } = environment;
  const upload = async (as: string): Promise<Uploaded> => {
    const { id } = await artifacts.uploadArtifact(as, files, folder, { compressionLevel: 1 });
    return { name: as, url: `${server}/${repository}/actions/runs/${run}/artifacts/${id}` };
  };
  try {
    return await upload(name);
  } catch (error) {
    if (!messageOf(error).includes('(409)')) throw error;
  }
  // On a re-run the name is held by our own earlier attempt. Otherwise it is another gate's, which must survive.
  const isRerun = Number(environment.GITHUB_RUN_ATTEMPT) > 1;
  const replaced = isRerun
    ? await artifacts
        .deleteArtifact(name)
        .then(() => upload(name))
        .catch(() => undefined)
    : undefined;
  return replaced ?? upload(`${name}-${randomUUID().slice(0, 8)}`);
}

export async function uploadReport(
  name: string,
  folder: string,
  files: string[],
  environment: Environment,
): Promise<Uploaded> {
  const deadline =
    DEADLINE_MS + files.reduce((bytes, file) => bytes + statSync(file).size, 0) / EXTRA_BYTES_PER_MS;
  const timeout = setTimeout(deadline, undefined, { ref: false }).then(() => {
    throw new Error(`no answer in ${Math.round(deadline / 1000)} seconds`);
  });
  return Promise.race([uploadOnce(name, folder, files, environment), timeout]);
}
