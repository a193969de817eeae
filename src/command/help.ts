import { optionsOn } from '../config/options.js';

export const INIT_OPTIONS = {
  benchmark: 'The shell command that runs your benchmark and writes the results.',
  action: 'The Action that the workflow uses, as `owner/seclens-gate@v1`.',
  branch: 'The branch that pull requests merge into. Default: `main`.',
  role: 'As for `check`.',
  repeats: 'As for `check`.',
  mapping: 'As for `check`.',
  truth: 'As for `check`.',
};

function flagList(flags: [name: string, description: string][]): string {
  return flags.map(([name, description]) => `  --${name}\n      ${description}`).join('\n');
}

export function help(): string {
  const checkFlags = optionsOn('command')
    .filter(([name]) => name !== 'results')
    .map(([name, option]): [string, string] => [
      name,
      `${option.description}${option.default ? ` Default: \`${option.default}\`.` : ''}`,
    ]);
  return `Gates model and prompt changes on vulnerability-benchmark results.

seclens-gate check <results...> [options]
  Scores files, folders or globs of results. Exits 0 on pass, 1 on fail, 2 on invalid.

${flagList(checkFlags)}

seclens-gate init [results...] [options]
  Writes a workflow and a policy. Given results, sets limits that they meet.

${flagList(Object.entries(INIT_OPTIONS))}

seclens-gate --help | --version
`;
}
