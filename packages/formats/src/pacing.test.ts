import { expect, onTestFinished, test, vi } from 'vitest';
import { paced } from './pacing.ts';

test('a slow loop lets waiting work run, and still sees every item in order', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const seen = [];
  setImmediate(() => seen.push('other'));
  for await (const milliseconds of paced([1, 2, 500, 3])) {
    seen.push(milliseconds);
    vi.advanceTimersByTime(milliseconds);
  }
  expect(seen).toEqual([1, 2, 500, 'other', 3]);
});
