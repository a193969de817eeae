import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { parseOptions } from '../../src/config/options.js';
import { ROOT } from '../support/files.js';
import { gate } from '../support/gate.js';
import { GOOD, rowsWith } from '../support/rows.js';

const results = { 'r.jsonl': rowsWith(GOOD) };
const withPolicy = (policy, options) =>
  gate({ ...results, 'p.yml': policy }, { policy: 'p.yml', ...options });

test.each([
  [
    { 'max-critical-miss-rate': '20' },
    '`max-critical-miss-rate` must be a share such as `0.2` or `20%`, not `20`.',
  ],
  [{ 'max-critical-miss-rate': '120%' }, 'must be a share'],
  [{ 'min-score': '0x10' }, '`min-score` must be a score from 0 to 100, not `0x10`.'],
  [{ 'min-score': '' }, '`min-score` is empty; give a score from 0 to 100.'],
  [{ 'min-grade': 'B+' }, '`min-grade` must be `A`, `B`, `C`, `D` or `F`, not `B+`. Did you mean `B`?'],
  [{ repeats: '0' }, '`repeats` must be a whole number from 1 to 1000, not `0`.'],
  [{ 'warn-only': 'maybe' }, '`warn-only` must be `true` or `false`, not `maybe`.'],
  [{ min_grade: 'A' }, '`min_grade` is not known here. Did you mean `min-grade`?'],
  [{ results: ' \n' }, '`results` is missing.'],
])('%j is refused', (given, message) => {
  expect(() => parseOptions({ results: 'r', ...given }, 'action')).toThrow(message);
});

test('values are read as people write them', () => {
  const given = {
    results: ' a \r\n\n b c ',
    'min-grade': 'c',
    'max-unanswered-rate': '2.5 %',
    'warn-only': 'True',
    comment: 'On_Failure',
  };
  expect(parseOptions(given, 'action')).toEqual({
    results: ['a', 'b c'],
    'min-grade': 'C',
    'max-unanswered-rate': 0.025,
    'warn-only': true,
    comment: 'on-failure',
  });
});

test('an input beats the policy file, which beats the default', async () => {
  const inForce = async (...given) => (await withPolicy(...given)).audit.options;
  expect(await inForce('{}')).toMatchObject({
    role: 'ciso',
    'min-grade': 'B',
    'min-tasks': 20,
    'max-unanswered-rate': 0.05,
    definitions: 'seclens',
  });
  expect(await inForce('min-grade: C\nmin-tasks: 30', { 'min-tasks': 35 })).toMatchObject({
    'min-grade': 'C',
    'min-tasks': 35,
  });
  expect(await inForce('roles: { ciso: { min-grade: D } }', { 'min-grade': 'A' })).toMatchObject({
    'min-grade': 'A',
  });
});

test('no policy file is read unless it is named', async () => {
  expect((await gate({ ...results, '.github/seclens-gate.yml': 'min-score: 100' })).verdict).toBe('pass');
});

const aliases = [
  'a: &a [x, x, x, x, x, x, x, x, x]',
  ...[...'bcdefghi'].map((name, at) => `${name}: &${name} [${Array(9).fill(`*${'abcdefgh'[at]}`)}]`),
].join('\n');

test.each(
  [
    ['role: ciso\nmin-grde: A', 2, '`min-grde` is not known here. Did you mean `min-grade`?'],
    ['rules:\n  answered: off', 2, '`answered` is not known here.'],
    ['rules:\n  same-tasks: of', 2, 'Did you mean `off`?'],
    ['dimensions:\n  D1: { min: 0 }\n  D36: { min: 1 }', 3, '`D36` is not known here.'],
    ['dimensions:\n  D1: {}', 2, '`dimensions.D1` needs `min` or `max`.'],
    ['# nothing', undefined, 'The file is empty.'],
    ['min-grade:', 1, '`min-grade` is empty'],
    ['min-grade: A\nmin-grade: F', 2, '`min-grade` is given twice.'],
    ['role: ciso\n\tmin-grade: A', 2, 'This is not valid YAML'],
    ['min-grade: A\n---\nmin-grade: F', 2, 'This is not valid YAML'],
    ['- min-grade: A', 1, 'must be a set of named fields'],
    [aliases, undefined, "The YAML's aliases cannot be expanded"],
    [`# ${'x'.repeat(1 << 20)}`, undefined, 'over the limit of 1 MiB for a YAML file'],
  ].map((row) => [row[2], ...row]),
)('a bad policy is invalid: %s', async (_, policy, line, words) => {
  const { verdict, problems } = await withPolicy(policy);
  expect([verdict, problems]).toEqual([
    'invalid',
    [{ file: 'p.yml', line, message: expect.stringContaining(words) }],
  ]);
});

test('an unknown role names the nearest', async () => {
  expect((await gate(results, { role: 'cisco' })).problems).toEqual([
    { message: 'There is no role `cisco`. Did you mean `ciso`?' },
  ]);
});

test('ids that look like numbers stay as they are written', async () => {
  const files = {
    'r.jsonl': rowsWith(GOOD, ({ id }) => (id === 'v1' ? { id: '007' } : {})),
    'p.yml': 'must-detect: [007]',
  };
  expect((await gate(files, { policy: 'p.yml' })).verdict).toBe('pass');
});

describe('custom profiles', () => {
  const withProfile = (profile) =>
    gate({ ...results, 'x.yml': profile }, { profiles: 'x.yml', role: 'App Sec' });

  test.each([
    'role: app_sec\nname: AppSec\ndescription: Ours\ndimensions: { D2: 3, D5: 1 }',
    'role: app-sec\nname: AppSec\nversion: "1.0"\ncategories: { a: [D2] }\ndimensions:\n  D2: { weight: 1.5, name: Recall }\n  D5: { weight: 0.5 }',
  ])("are read in our form and in the authors'", async (profile) => {
    expect((await withProfile(profile)).headline).toBe('SecLens gate passed: AppSec grade A (81.3)');
  });

  test.each([
    ['role: CISO\ndimensions: { D2: 1 }', 'The role id `ciso` is taken.'],
    ['role: app_sec\ndimensions: { D2: 0 }', '`dimensions.D2` must be above 0.'],
    ['role: app_sec\ndimensions: {}', '`dimensions` must weigh at least one dimension.'],
    ['dimensions: { D2: 1 }', '`role` is missing.'],
  ])('%j is refused', async (profile, words) => {
    expect((await withProfile(profile)).problems).toMatchObject([
      { file: 'x.yml', message: expect.stringContaining(words) },
    ]);
  });

  test('a role id that every object has as a member is a role like any other', async () => {
    const report = await gate(
      { ...results, 'x.yml': 'role: constructor\ndimensions: { D7: 1 }' },
      { profiles: 'x.yml', role: 'constructor' },
    );
    expect([report.verdict, report.problems.length + report.runs.length]).toEqual(['invalid', 1]);
  });
});

test("the published schema accepts the manual's policy and refuses a misspelt one", async () => {
  const accepts = new Ajv({ strict: false }).compile(
    JSON.parse(readFileSync(`${ROOT}/schemas/policy.schema.json`, 'utf8')),
  );
  const policy = /```yaml\n([^]*?)```/.exec(readFileSync(`${ROOT}/docs/policy.md`, 'utf8'))[1];
  expect(
    [parse(policy), { 'min-grde': 'A' }, { rules: { 'same-tasks': 'of' } }].map((given) => accepts(given)),
  ).toEqual([true, false, false]);
  expect((await withPolicy(policy)).problems).toEqual([]);
});
