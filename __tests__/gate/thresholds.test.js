import { beyondNoise, detectableRecallLoss, noRegression } from '../../src/gate/regression.js';
import { unitTalliesOf } from '../../src/stats/units.js';
import { evaluateFiles } from '../support/gate.js';
import { rowsWith } from '../support/rows.js';

const ALONE = { runs: 1, roles: 1 };
const TWO_RUNS = { runs: 2, roles: 1 };
const SIX_WAYS = { runs: 2, roles: 3 };
const REPEATED = { runs: 1, roles: 1, repeated: true };
const STILL = { pRose: 1, pFell: 1, noise: 0 };
const ROLES = [{ profile: { role: 'x', name: 'X' } }];

async function detecting(tp, severity = 'critical', tasks = 100) {
  const rows = rowsWith({ tp, fn: tasks - tp, tn: 2 }, () => ({ severity }));
  const [run] = (await evaluateFiles({ 'r.jsonl': rows })).runs;
  return unitTalliesOf(run).total();
}

/** A change in which nothing moved but `moved`, so that a test can put a figure exactly on its threshold. */
async function changeWith(moved) {
  const tally = moved.before ?? (await detecting(80));
  return {
    before: tally,
    after: tally,
    roles: new Map(),
    mcc: { change: 0, p: 1 },
    detections: STILL,
    seriousDetections: STILL,
    criticalDetections: STILL,
    falsePositives: STILL,
    ...moved,
  };
}

const regressions = (change, shares) =>
  noRegression(change, ROLES, shares).filter(({ state }) => state === 'broken');

test.each([
  [-1, 0.001, {}, ALONE, undefined],
  [-1.01, 0.01, {}, ALONE, 0.01],
  [-1.01, 0.011, {}, ALONE, undefined],
  [-5, 0.0016, {}, SIX_WAYS, 0.0016],
  [-5, 0.0017, {}, SIX_WAYS, undefined],
  [-5, 1, { pFell: 0.05 }, ALONE, 0.05],
  [-5, 1, { pFell: 0.051 }, ALONE, undefined],
  [-5, 1, { pFell: 0.008 }, SIX_WAYS, 0.008],
  [-5, 1, { pFell: 0.009 }, SIX_WAYS, undefined],
  [-5, 0.005, {}, REPEATED, 0.005],
  [-5, 0.006, {}, REPEATED, undefined],
  [-5, 1, { pFell: 0.025 }, REPEATED, 0.025],
  [-5, 1, { pFell: 0.026 }, REPEATED, undefined],
  [-5, 1, { pRose: 0.001 }, ALONE, undefined],
  [5, 1, { pRose: 0.05 }, ALONE, 0.05],
  [5, 1, { pFell: 0.001 }, ALONE, undefined],
])(
  'a score that moves by %d at p = %d, with detections %j among %j, is sure at %s',
  async (points, p, detections, shares, sureAt) => {
    const change = await changeWith({
      roles: new Map([['x', { change: points, p }]]),
      detections: { ...STILL, ...detections },
    });
    expect(beyondNoise(change, 'x', shares)).toBe(sureAt);
    expect(regressions(change, shares)).toHaveLength(points < 0 && sureAt !== undefined ? 1 : 0);
  },
);

test.each([
  [0.01, 0.001, 1, ALONE, []],
  [0.02, 0.01, 1, ALONE, ['MCC fell by 0.02']],
  [0.02, 0.011, 1, ALONE, []],
  [0.02, 0.005, 1, SIX_WAYS, ['MCC fell by 0.02']],
  [0.02, 0.006, 1, TWO_RUNS, []],
  [0.02, 0.006, 1, REPEATED, []],
  [0.05, 1, 0.001, ALONE, []],
  [0.06, 1, 0.01, ALONE, ['MCC fell by 0.06']],
  [0.06, 1, 0.011, ALONE, []],
  [0.06, 1, 0.005, SIX_WAYS, ['MCC fell by 0.06']],
  [0.06, 1, 0.006, TWO_RUNS, []],
])(
  'MCC that falls by %d at p = %d, while false positives rise at p = %d, among %j: %j',
  async (fall, p, pRose, shares, expected) => {
    const change = await changeWith({ mcc: { change: -fall, p }, falsePositives: { ...STILL, pRose } });
    expect(regressions(change, shares).map(({ summary }) => summary)).toEqual(expected);
  },
);

describe.each([
  ['critical and high', 'high', 'seriousDetections', 0.01],
  ['critical', 'critical', 'criticalDetections', 0.05],
])('%s misses', (which, severity, figure, level) => {
  test.each([
    [1, 0.001, ALONE, false],
    [2, level, ALONE, true],
    [2, level * 1.1, ALONE, false],
    [2, level / 2, SIX_WAYS, true],
    [2, level * 0.6, TWO_RUNS, false],
  ])(
    'that rise by %d in 100 at p = %d among %j are a regression: %s',
    async (lost, pFell, shares, regressed) => {
      const change = await changeWith({
        before: await detecting(80, severity),
        after: await detecting(80 - lost, severity),
        [figure]: { ...STILL, pFell },
      });
      expect(regressions(change, shares).map(({ message }) => message)).toEqual(
        regressed ? [`Misses 22 of 100 ${which} vulnerabilities, up from 20 (p = ${pFell.toFixed(3)}).`] : [],
      );
    },
  );
});

test('the detectable loss grows as the level is divided, and is never more than everything', async () => {
  // Without noise it is (z of the level + z of 80% power)² tasks. 0.05 / 10 has z = 2.576.
  const change = await changeWith({});
  expect([ALONE, { runs: 2, roles: 5 }].map((shares) => detectableRecallLoss(change, shares))).toEqual(
    [1.645, 2.576].map((z) => expect.closeTo((z + 0.842) ** 2 / 100, 2)),
  );
  expect(detectableRecallLoss(await changeWith({ before: await detecting(2, 'low', 3) }), ALONE)).toBe(1);
});
