import { measureChange } from '../../src/stats/change.js';
import { pairRuns } from '../../src/stats/pairing.js';
import { rolesTied } from '../../src/stats/ties.js';
import { evaluateFiles } from '../support/gate.js';
import { edited, GOOD, rowsWith } from '../support/rows.js';

const runOf = async (rows, options) => (await evaluateFiles({ 'r.jsonl': rows }, options)).runs[0];
const weighing = (dimensions) => ({ profiles: [{ role: 'x', dimensions }], definitions: 'seclens' });
const changeOf = (before, after, dimensions = { D2: 1 }, level = 0.01) =>
  measureChange(pairRuns(before, after), weighing(dimensions), level);
const missing = (...ids) => Object.fromEntries(ids.map((id) => [id, { verdict: false }]));
const flagging = (...ids) => Object.fromEntries(ids.map((id) => [id, { verdict: true }]));

test('each sign test counts only its own tasks', async () => {
  const severities = { v1: 'critical', v2: 'high', v3: 'low' };
  const rows = rowsWith(GOOD, ({ id, truth }) => ({ severity: truth ? severities[id] : 'critical' }));
  const worse = edited(rows, missing('v1', 'v2', 'v3', 'v4', 's1', 's2'));
  expect(changeOf(await runOf(rows), await runOf(worse))).toMatchObject({
    criticalDetections: { pFell: expect.closeTo(1 / 2, 8), pRose: 1 },
    seriousDetections: { pFell: expect.closeTo(1 / 4, 8), pRose: 1 },
    detections: { pFell: expect.closeTo(1 / 16, 8), pRose: 1 },
    falsePositives: { pFell: expect.closeTo(1 / 4, 8), pRose: 1 },
  });
});

test('noise is the variance of the flips that cancel out, each by its share of the repeats', async () => {
  const rows = rowsWith(GOOD);
  const once = edited(rows, { ...missing('v1', 'v2', 'v3'), ...flagging('v20') });
  const change = changeOf(
    await runOf([...rows, ...rows], { repeats: 2 }),
    await runOf([...rows, ...once], { repeats: 2 }),
  );
  expect(change.detections.noise).toBe(2 * 0.5 ** 2);
});

test('with unequal repeats, the sum of the changes is tested against its variance', async () => {
  const rows = rowsWith(GOOD);
  const once = edited(rows, { ...missing('v1', 'v2', 'v3'), ...flagging('v20') });
  const [single, double] = [await runOf(rows), await runOf([...rows, ...once], { repeats: 2 })];
  // Four tasks have one odd answer in three, so each moves by ½ twice as often as by 1: a variance of ½.
  // The sum is −1 and the correction ¾, so z is ¼ / √2 for a fall and −1¾ / √2 for a rise.
  const [likely, unlikely] = [0.892, 0.4298].map((p) => expect.closeTo(p, 3));
  const noise = expect.closeTo(1, 8);
  expect(changeOf(single, double)).toMatchObject({
    detections: { pFell: unlikely, pRose: likely, noise },
    falsePositives: { pFell: 1, pRose: 1, noise: 0 },
  });
  expect(changeOf(double, single).detections).toEqual({ pFell: likely, pRose: unlikely, noise });
});

test('a dimension that only one side has is left out of the change', async () => {
  const [free, dear] = [await runOf(rowsWith(GOOD)), await runOf(rowsWith(GOOD, () => ({ cost: 0.4 })))];
  for (const sides of [
    [free, dear],
    [dear, free],
  ]) {
    expect(changeOf(...sides, { D2: 1, D18: 1 }).roles.get('x').change).toBe(0);
  }
});

test('time is held equal against a baseline, but can put one run ahead of another', async () => {
  const taking = (seconds) => runOf(rowsWith(GOOD, () => ({ seconds })));
  const [quick, slow] = [await taking(2), await taking(60)];
  const time = { D21: 1, D22: 1 };
  expect(changeOf(quick, slow, time).roles.get('x').change).toBe(0);
  expect([...rolesTied(quick, slow, weighing(time), 1)]).toEqual([]);
});

test('a fall gets 10 ÷ the smallest level in permutations', async () => {
  const [all, none] = [await runOf(rowsWith({ tp: 40, tn: 5 })), await runOf(rowsWith({ fn: 40, tn: 5 }))];
  expect(changeOf(all, none, { D2: 1 }, 0.005).roles.get('x').p).toBe(1 / 2001);
});

// A lead of n detections has z = √n, so 4 have p = 0.023, which is under 0.05 but over a tenth of it.
test.each([
  [1, 1, ['x']],
  [4, 1, []],
  [4, 10, ['x']],
  [12, 10, []],
  [0, 1, ['x']],
  [-12, 1, ['x']],
])('a lead of %d detections among %d rivals is a tie for %j', async (lead, rivals, roles) => {
  const detecting = (tp) => runOf(rowsWith({ tp, fn: 30 - tp, tn: 5 }));
  const tied = rolesTied(await detecting(15 + lead), await detecting(15), weighing({ D2: 1 }), rivals);
  expect([...tied]).toEqual(roles);
});

test('copies of each side, as repeats, are tested as one copy is', async () => {
  const rows = rowsWith(GOOD);
  const worse = edited(rows, missing('v1', 'v2', 'v3'));
  const copies = (side, repeats) => runOf(Array(repeats).fill(side).flat(), { repeats });
  const once = changeOf(await runOf(rows), await runOf(worse)).roles.get('x');
  expect(once.change).toBeCloseTo(-15);
  expect(changeOf(await copies(rows, 2), await copies(worse, 4)).roles.get('x')).toEqual(once);
});

test('runs that share no task are not tied', async () => {
  const renamed = rowsWith(GOOD, ({ id }) => ({ id: `other-${id}` }));
  const tied = rolesTied(await runOf(rowsWith(GOOD)), await runOf(renamed), weighing({ D2: 1 }), 1);
  expect([...tied]).toEqual([]);
});
