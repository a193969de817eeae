import { matthews } from '../../src/score/dimensions.js';
import { gate } from '../support/gate.js';
import { edited, GOOD, rowsWith } from '../support/rows.js';

const runOf = async (rows, options) => (await gate({ 'r.jsonl': rows }, options)).runs[0];
const dimensionsOf = async (rows, options) => (await runOf(rows, options)).dimensions;
const near = (value) => expect.closeTo(value, 8);
const PAPER = { definitions: 'paper' };

test('rounding dust from averaged repeats is no flagged task', () => {
  expect([matthews(1e-12, 0, 1e6, 1e6), matthews(1e6, 1e6, 1e-12, 0)]).toEqual([0, 0]);
});

test('each capped dimension is normalized by its own cap', async () => {
  const values = await dimensionsOf(
    rowsWith(GOOD, () => ({ cost: 0.1, seconds: 30, tokens: 5000, 'tool-calls': 6, turns: 8 })),
  );
  const mcc = (16 * 17 - 3 * 4) / Math.sqrt(19 * 20 * 20 * 21);
  expect(values).toMatchObject({
    D18: { raw: near(0.1), normalized: near(1 - 0.1 / 0.5) },
    D19: { raw: near(4 / 16), normalized: near(1 - 4 / 16 / 2) },
    D20: { raw: near(mcc / 4), normalized: near(mcc / 4 / 100) },
    D21: { raw: 30, normalized: near(1 - 30 / 120) },
    D22: { raw: 2, normalized: near(2 / 60) },
    D23: { raw: 5000, normalized: near(1 - 5000 / 50_000) },
    D24: { raw: 6, normalized: near(1 - 6 / 30) },
    D25: { raw: 8, normalized: near(1 - 8 / 20) },
  });
});

test('a finding is actionable only with both the right CWE and a location', async () => {
  const rows = rowsWith({ tp: 4, fn: 1, tn: 5 }, () => ({
    'true-cwe': 89,
    'true-file': 'a.py',
    'true-line-start': 10,
    'true-line-end': 11,
    cwe: 89,
    file: 'a.py',
    'line-start': 10,
    'line-end': 11,
  }));
  const values = await dimensionsOf(
    edited(rows, { v2: { 'line-end': 13 }, v3: { cwe: 79 }, v4: { file: 'b.py' } }),
  );
  expect([values.D6.raw, values.D7.raw, values.D8.raw]).toEqual([3 / 4, (1 + 0.5 + 1 + 0) / 4, 2 / 5]);
});

test("the paper's tool effectiveness counts a wrong verdict that earned a point for its CWE", async () => {
  const rows = rowsWith(GOOD, () => ({ 'tool-calls': 1, 'true-cwe': 89, cwe: 89 }));
  expect((await dimensionsOf(rows)).D27.raw).toBe(33 / 40);
  expect((await dimensionsOf(rows, PAPER)).D27.raw).toBe(37 / 40);
});

test('SAST filtering counts only the SAST tasks', async () => {
  const rows = rowsWith(GOOD, ({ id }) => ({ sast: ['s3', 's4', 's5', 's6'].includes(id) }));
  expect((await dimensionsOf(rows)).D13.raw).toBe(3 / 4);
});

describe('languages', () => {
  const written = (language, counts, extra) =>
    rowsWith(counts, ({ id }) => ({ id: `${language}-${id}`, language, ...extra }));
  const go = written('go', { tp: 2, tn: 2 });
  const c = written('c', { tp: 1, fn: 1, fp: 1, tn: 1 });
  const errored = (language) => written(language, { tp: 2, tn: 2 }, { error: 'timeout' });
  const figures = async (rows, options) => {
    const { D11, D12 } = await dimensionsOf(rows, options);
    return [D11.raw, D12.raw];
  };
  // Accuracy and F1 are both 1 in Go and 0.5 in C, and the deviation of two values is their gap over √2.
  const ofBoth = [near(1 - 0.5 / Math.SQRT2), 0.5];

  describe.each(['seclens', 'paper'])('under the %s definitions', (definitions) => {
    test.each([
      ['two are enough for a deviation', [...go, ...c], ofBoth],
      ['one whose tasks all errored has no figure', [...go, ...c, ...errored('rust')], ofBoth],
      ['a single one that completed is consistent', [...c, ...errored('rust')], [1, 0.5]],
      ['none that completed has a floor of 0', [...errored('go'), ...errored('rust')], [1, 0]],
    ])('%s', async (_, rows, expected) => {
      expect(await figures(rows, { definitions })).toEqual(expected);
    });
  });

  test('one with only safe tasks has an accuracy, but no F1', async () => {
    const rows = [...go, ...c, ...written('rust', { fp: 3 })];
    expect([await figures(rows), await figures(rows, PAPER)]).toEqual([[0.5, 0], ofBoth]);
    expect((await runOf(rows)).languages.map(({ name, tasks, f1 }) => [name, tasks, f1])).toEqual([
      ['c', 4, 0.5],
      ['go', 4, 1],
      ['rust', 3, null],
    ]);
  });
});

describe('categories', () => {
  const filed = (groups) =>
    Object.entries(groups).flatMap(([category, counts]) =>
      rowsWith(counts, ({ id }) => ({ id: `${category}-${id}`, category })),
    );

  test('one with only safe tasks counts neither for breadth nor for the median', async () => {
    // Sizes 1, 2, 4 and 8 have the median 3: a and c are common, with 9 of 12, and b and d rare, with 1 of 3.
    const values = await dimensionsOf(
      filed({
        a: { tp: 8 },
        b: { fn: 1 },
        c: { tp: 1, fn: 3 },
        d: { tp: 1, fn: 1 },
        e: { tn: 3 },
        f: { tn: 3 },
      }),
    );
    expect([values.D9.raw, values.D35.raw]).toEqual([3 / 4, near(1 - (9 / 12 - 1 / 3))]);
  });

  test('one of exactly the median size is rare', async () => {
    const values = await dimensionsOf(filed({ a: { tp: 1, fn: 3 }, b: { fn: 1, tn: 1 }, c: { tp: 2 } }));
    expect(values.D35.raw).toBeCloseTo(1 - (2 / 3 - 1 / 4), 8);
  });

  test('of several spellings, the first in alphabetical order is shown, whatever the order of the rows', async () => {
    const rows = filed({ ssrf: { tp: 1 }, SSRF: { tp: 1 }, Ssrf: { tn: 1 } });
    for (const ordered of [rows, rows.toReversed()]) {
      expect((await runOf(ordered)).categories).toMatchObject([{ name: 'SSRF', tasks: 3 }]);
    }
  });
});
