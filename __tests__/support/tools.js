import { existsSync } from 'node:fs';
import path from 'node:path';

/** The first of these programs on PATH, and a `test` that is skipped without one. CI sets REQUIRE_TOOLS, and then it fails. */
export function withTool(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  const tool = names
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find((file) => existsSync(file));
  return { tool, test: tool || process.env.REQUIRE_TOOLS ? test : test.skip };
}
