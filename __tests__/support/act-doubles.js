// Doubles of GitHub's own actions, which act cannot download offline. They keep files under DOUBLES_STORE.
import { appendFileSync, cpSync, existsSync, globSync, readdirSync } from 'node:fs';
import path from 'node:path';

const { DOUBLES_STORE, GITHUB_OUTPUT, GITHUB_RUN_ID } = process.env;
const input = (name) => process.env[`INPUT_${name.toUpperCase()}`];
const caches = path.join(DOUBLES_STORE, 'caches');
const artifacts = path.join(DOUBLES_STORE, 'artifacts', GITHUB_RUN_ID);
const copy = (from, to) => cpSync(from, to, { recursive: true });
const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder).sort() : []);
const givenFiles = () => globSync(input('path').split('\n'));

export default {
  'cache/save'() {
    for (const file of givenFiles()) copy(file, path.join(caches, input('key'), file));
  },
  'cache/restore'() {
    const key = namesIn(caches).findLast((name) => name.startsWith(input('restore-keys')));
    if (key === undefined) return;
    copy(path.join(caches, key), '.');
    appendFileSync(GITHUB_OUTPUT, `cache-matched-key=${key}\n`);
  },
  'upload-artifact'() {
    for (const file of givenFiles()) copy(file, path.join(artifacts, input('name'), path.basename(file)));
  },
  'download-artifact'() {
    for (const name of globSync(input('pattern'), { cwd: artifacts }))
      copy(path.join(artifacts, name), path.join(input('path'), name));
  },
};
