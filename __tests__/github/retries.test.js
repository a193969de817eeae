import { jest } from '@jest/globals';

const wait = jest.fn();
jest.unstable_mockModule('node:timers/promises', () => ({ setTimeout: wait }));
const { withRetries } = await import('../../src/github/failure.js');

const NOW = 1_800_000_000;
const failure = (status, headers = {}, message = '') => ({ status, message, response: { headers } });
const spent = (seconds) => ({ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(NOW + seconds) });
const SECONDARY = failure(403, { ...spent(5), 'x-ratelimit-remaining': '900' }, 'A secondary rate limit.');
const lasting = (error) => Array(9).fill(error);

beforeEach(() => {
  wait.mockClear();
  jest.spyOn(Date, 'now').mockReturnValue(NOW * 1000);
});
afterEach(() => jest.restoreAllMocks());

test.each([
  ['a rate limit that names no time', [SECONDARY], [60], true],
  ['a bare 429', [failure(429)], [60], true],
  ['a spent quota with no reset time', [failure(403, { 'x-ratelimit-remaining': '0' })], [60], true],
  ['an unreadable retry-after', [failure(429, { 'retry-after': 'soon' })], [60], true],
  ['a lasting rate limit that names no time', lasting(SECONDARY), [60], false],
  ['such a limit with less than a minute left', [failure(502), SECONDARY], [1], false],
  ['a lasting retry-after', lasting(failure(403, { 'retry-after': '25' })), [25, 25], false],
  ['a reset time', [failure(403, spent(30))], [30], true],
  ['a reset time that has passed', [failure(403, spent(-30))], [1], true],
  ['a reset time after retry-after', [failure(403, { ...spent(30), 'retry-after': '5' })], [30], true],
  ['a reset time before retry-after', [failure(403, { ...spent(5), 'retry-after': '30' })], [30], true],
  ['a lasting server error', lasting(failure(503)), [1, 2, 4], false],
  ['a missing permission', [failure(403)], [], false],
])('the waits after %s', async (_, failures, seconds, succeeds) => {
  let tries = 0;
  const attempt = async () => {
    if (tries++ < failures.length) throw failures[tries - 1];
    return 'answer';
  };
  expect(await withRetries(attempt).catch((error) => error)).toBe(succeeds ? 'answer' : failures.at(-1));
  expect(wait.mock.calls.map(([milliseconds]) => milliseconds / 1000)).toEqual(seconds);
  expect(tries).toBe(seconds.length + 1);
});
