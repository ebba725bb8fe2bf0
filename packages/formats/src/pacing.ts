import { setImmediate } from 'node:timers/promises';

const LONGEST_TURN_MS = 20;

/** For a long loop over an upload. It stops now and then, so that the process answers other calls meanwhile. */
export async function* paced<T>(items: Iterable<T>): AsyncGenerator<T> {
  let began = performance.now();
  for (const item of items) {
    yield item;
    if (performance.now() - began < LONGEST_TURN_MS) continue;
    await setImmediate();
    began = performance.now();
  }
}
