import { LRUCache } from 'lru-cache';

/** Counts `cost` against the key. Returns the seconds to wait, or 0 if it may go ahead. */
export type RateLimit = (key: string, cost?: number) => number;

/** At most `most` per key in each window, counted by each process on its own. 0 means no limit. */
export function rateLimit(most: number, windowSeconds: number, now: () => Date): RateLimit {
  const windows = new LRUCache<string, { ends: number; used: number }>({ max: 50_000 });
  return (key, cost = 1) => {
    if (most === 0) return 0;
    const time = now().getTime();
    let window = windows.get(key);
    if (!window || window.ends <= time) {
      window = { ends: time + windowSeconds * 1000, used: 0 };
      windows.set(key, window);
    }
    if (window.used + cost > most) return Math.ceil((window.ends - time) / 1000);
    window.used += cost;
    return 0;
  };
}
