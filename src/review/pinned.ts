import picomatch from 'picomatch';
import { InputError } from '../problem.js';
import { EXTENSIONS } from '../read/container.js';
import { isSideFile, toGlob } from '../read/find-files.js';
import { quote } from '../words.js';
import type { BaseCommit } from './venue.js';

const MOST_ENTRIES = 100;

/** The files that a baseline's pattern matches in the base commit, where a pull request cannot add or remove any. */
export async function pinnedFiles(
  base: BaseCommit,
  pattern: string,
  ignore: readonly string[],
): Promise<Map<string, Uint8Array>> {
  const path = pattern.replaceAll('\\', '/').replace(/^(\.\/)+|\/+$/g, '');
  const { base: folder, isGlob, glob } = picomatch.scan(toGlob(path), { unescape: true });
  const root = isGlob ? folder : path;
  const depth = isGlob && !glob.includes('**') ? glob.split('/').length : Infinity;
  const wanted = isGlob ? toGlob(path) : `**/*.{${EXTENSIONS.join(',')}}{,.gz}`;
  const matches = picomatch(wanted, { ignore: ignore.map(toGlob), dot: true });
  const files = new Map<string, Uint8Array>();
  let entries = 0;

  const visit = async (at: string, level: number): Promise<void> => {
    if (++entries > MOST_ENTRIES) {
      throw new InputError(
        `The baseline ${quote(pattern)} reaches over ${MOST_ENTRIES} entries. Name its files, or pin a scorecard.`,
      );
    }
    const entry = await base.entry(at);
    if (entry && 'bytes' in entry) files.set(at, entry.bytes);
    for (const name of entry && 'names' in entry ? entry.names : []) {
      const inner = at === '' ? name : `${at}/${name}`;
      const isFolder = name.endsWith('/');
      if (isFolder ? level + 1 < depth : matches(inner) && !isSideFile(name))
        await visit(inner.replace(/\/$/, ''), level + 1);
    }
  };
  await visit(root, 0);
  return files;
}
