import { parse } from 'yaml';
import { initialized, shipped } from '../support/act-workflows.js';

// act ignores trigger filters and knows no required checks, so these are read from the text.
test.each([
  ['matrix.yml', () => shipped('examples/workflows/matrix.yml')],
  ['sharded.yml', () => shipped('examples/workflows/sharded.yml')],
  ["init's workflow", () => initialized({}).workflow],
])('%s always reports one check by one name, and renews its baseline', (_, text) => {
  const { on, jobs } = parse(text());
  expect(on.pull_request).toEqual({ types: ['opened', 'synchronize', 'reopened', 'labeled', 'unlabeled'] });
  expect(Object.keys(on)).toEqual(expect.arrayContaining(['merge_group', 'push', 'schedule']));
  const { name, strategy, needs, if: condition } = jobs.gate;
  expect({ name, strategy, condition }).toEqual({ name: 'SecLens gate', condition: needs && 'always()' });
});
