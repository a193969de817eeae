import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const folders = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function jsonLines(records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

/** Text and bytes are written as they are, a list as JSON Lines, and anything else as JSON. */
export function contentOf(value) {
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return value;
  return Array.isArray(value) ? jsonLines(value) : JSON.stringify(value, null, 1);
}

/** A new temporary folder that holds `files`, by relative path. */
export function folderWith(files = {}) {
  const folder = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'seclens-gate-test-')));
  folders.push(folder);
  for (const [name, value] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), contentOf(value));
  }
  return folder;
}
