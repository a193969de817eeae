// Builds dist/ with ncc. Run `npm run generate` first when a profile has changed.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { minify } from '@swc/core';
import ncc from '@vercel/ncc';

const names = process.argv.length > 2 ? process.argv.slice(2) : ['cli', 'action'];

// ncc's own minifier skips lazy chunks and keeps unused code, and start-up time goes with the size.
async function shrunk(file, source, esm) {
  if (!file.endsWith('.js')) return source;
  return (
    await minify(source.toString(), {
      module: esm,
      toplevel: true,
      compress: { inline: 0, reduce_funcs: false },
      keep_classnames: true,
    })
  ).code;
}

// Uncaught, a compile error is printed with its source line, which in ncc is megabytes long.
process.on('uncaughtException', ({ message }) => {
  console.error(message);
  process.exit(1);
});

for (const name of names) {
  // Node starts CommonJS sooner, but the toolkit's artifact client works only as a module.
  const esm = name === 'action';
  const folder = path.join('dist', name);
  const { code, assets } = await ncc(path.resolve(`src/${name}.ts`), {
    quiet: true,
    cache: false,
    esm,
    target: 'es2022',
    license: 'licenses.txt',
  });
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [file, { source }] of Object.entries({
    ...assets,
    'index.js': { source: code },
    'package.json': { source: `{ "type": "${esm ? 'module' : 'commonjs'}" }\n` },
  })) {
    writeFileSync(path.join(folder, file), await shrunk(file, source, esm));
  }
  if (name === 'cli') chmodSync(path.join(folder, 'index.js'), 0o755);
}
