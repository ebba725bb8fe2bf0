import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { givingWay } from './giving-way.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function setUp() {
  const [giveWay, started, ends] = [givingWay(50), [], {}];
  const run = (orgId, waited, name) =>
    giveWay(orgId, waited, () => {
      started.push(name);
      return new Promise((resolve, reject) => {
        ends[name] = { resolve, reject };
      });
    }).catch((error) => error);
  return { run, started, ends };
}

test.each(['resolve', 'reject'])('work that waited starts once another organization’s has ended (%s)', async (end) => {
  const { run, started, ends } = setUp();
  const quiet = run('quiet', false, 'quiet');
  run('crowd', true, 'crowd');
  await vi.advanceTimersByTimeAsync(10);
  expect(started).toEqual(['quiet']);
  ends.quiet[end]('its outcome');
  await vi.advanceTimersByTimeAsync(0);
  expect(started).toEqual(['quiet', 'crowd']);
  expect(await quiet).toBe('its outcome');
});

test('long work is waited for only at first, and work that came later not at all', async () => {
  const { run, started } = setUp();
  run('importing', false, 'import');
  run('crowd', true, 'first');
  await vi.advanceTimersByTimeAsync(49);
  run('quiet', false, 'later');
  expect(started).toEqual(['import', 'later']);
  await vi.advanceTimersByTimeAsync(1);
  expect(started).toEqual(['import', 'later', 'first']);
});

test('a crowd waits neither for its own work nor for another crowd', async () => {
  const { run, started } = setUp();
  run('other crowd', true, 'theirs');
  await vi.advanceTimersByTimeAsync(0);
  run('crowd', false, 'own');
  run('crowd', true, 'next');
  await vi.advanceTimersByTimeAsync(0);
  expect(started).toEqual(['theirs', 'own', 'next']);
});
