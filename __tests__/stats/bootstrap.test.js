import { gate } from '../support/gate.js';
import { rowsWith } from '../support/rows.js';

async function intervalOf(weights, rows) {
  const files = { 'r.jsonl': rows, 'x.yml': `role: x\ndimensions: { ${weights} }` };
  return (await gate(files, { profiles: 'x.yml' })).runs[0].roles.x.interval;
}

const erroring = (errors) =>
  rowsWith({ tp: 50, tn: 50 }, ({ truth }, at) => ({ error: truth && at < errors }));

// 1,000 resamples estimate a standard error to about 2%, so 7% is three of their own.
function expectMargin(margin, standardError) {
  expect(Math.abs(margin / (1.96 * standardError) - 1)).toBeLessThan(0.07);
}

test('the interval of a proportion is 1.96 binomial standard errors to each side', async () => {
  const [low, high] = await intervalOf('D33: 1', erroring(20));
  expect((low + high) / 2).toBeCloseTo(80, 5);
  expectMargin(high - 80, 100 * Math.sqrt((0.8 * 0.2) / 100));
});

test('the margin is the spread of the resamples about their own mean, not about the score', async () => {
  // A resample misses the only detection with the chance q, and then scores 50, else 100.
  const rows = rowsWith({ tp: 1, fn: 49, tn: 50 }, () => ({ category: 'SSRF' }));
  const q = (1 - 1 / 100) ** 100;
  const [low, high] = await intervalOf('D9: 1, D33: 1', rows);
  expectMargin(100 - low, 50 * Math.sqrt(q * (1 - q)));
  expect(high).toBe(100);
});

test('the interval stops at 0', async () => {
  expect((await intervalOf('D2: 1', rowsWith({ tp: 1, fn: 19, tn: 20 })))[0]).toBe(0);
});

test('a resample holds as many units as the run', async () => {
  // The tasks score 60 and 40. The mean of two draws has the variance 100 / 2, and that of three 100 / 3.
  const [low] = await intervalOf('D23: 1', [
    { id: 'v', truth: true, verdict: true, tokens: 20_000 },
    { id: 's', truth: false, verdict: false, tokens: 30_000 },
  ]);
  expectMargin(50 - low, Math.sqrt(100 / 2));
});
