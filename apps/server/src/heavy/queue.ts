import path from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import { StoreError } from '@onrecord/store/errors';
import { fairQueue } from '@onrecord/store/fair-queue';
import { lendStore } from '@onrecord/store/lending';
import type { Store } from '@onrecord/store/store';
import type { Logger } from 'pino';
import type { Settings } from '../settings.ts';
import type { Order, Report, Tasks } from './tasks.ts';

interface Turn {
  /** Whose turn it takes: an organization's, as a rule. */
  key: string;
  /** Gives up its place in the queue. */
  signal?: AbortSignal;
  /** It also stops at the signal once it has begun. */
  stops?: boolean;
}

export type HeavyQueue = <Task extends keyof Tasks>(
  task: Task,
  input: Tasks[Task]['takes'],
  turn: Turn,
) => Promise<Tasks[Task]['gives']>;

/** Two, so that one organization's long restore doesn't hold up all the others. Each uses one connection. */
const THREADS = 2;
const MOST_WAITING = 20;
/** Then a thread ends, and gives its memory back. */
const IDLE_MS = 30_000;

const idle = new Map<Worker, NodeJS.Timeout>();

function startThread(): Worker {
  const extension = path.extname(import.meta.url);
  const file = new URL(`./thread${extension}`, import.meta.url);
  const options = { execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 12 } };
  if (extension !== '.ts') return new Worker(file, options);
  // From the sources, as in the tests, a thread needs a TypeScript loader of its own.
  const loading = `import('${import.meta.resolve('tsx/esm/api')}').then((tsx) => (tsx.register(), import('${file}')))`;
  return new Worker(loading, { ...options, eval: true });
}

function takeThread(): Worker {
  const [[thread, ending] = [startThread()]] = idle;
  clearTimeout(ending);
  idle.delete(thread);
  thread.ref();
  return thread;
}

function giveBack(thread: Worker): void {
  const ending = setTimeout(() => idle.delete(thread) && thread.terminate(), IDLE_MS);
  idle.set(thread, ending.unref());
  thread.unref();
}

/** A thread that runs out of memory ends alone, and fails only its own order. */
function carryOut(order: Order, log: Logger): Promise<unknown> {
  const thread = takeThread();
  return new Promise((resolve, reject) => {
    const listen = (report: Report): void => {
      if ('line' in report) {
        const { level, msg, ...fields } = JSON.parse(report.line);
        log[log.levels.labels[level] as 'error'](fields, msg);
        return;
      }
      giveBack(thread.off('message', listen).off('error', reject));
      if ('result' in report) resolve(report.result);
      else reject(report.failure.code ? new StoreError(report.failure) : new Error('Heavy work failed.'));
    };
    thread.on('message', listen).on('error', reject).postMessage(order, [order.store]);
  });
}

/**
 * Imports, exports and the like run in threads, so that the event loop stays free for ordinary calls. An organization's
 * run one at a time, and organizations take turns.
 */
export function heavyQueue(store: Store, settings: Settings, log: Logger, now: () => Date): HeavyQueue {
  const atOnce = Math.min(THREADS, settings.DATABASE_POOL_SIZE - 1);
  const inTurn = fairQueue({ perKey: 1, atOnce, mostWaiting: MOST_WAITING });
  return (task, input, { key, signal, stops }) => {
    const work = async (): Promise<unknown> => {
      const { port1, port2 } = new MessageChannel();
      lendStore(store, port1, stops ? signal : undefined);
      return carryOut({ task, input, settings, now: now(), store: port2 }, log).finally(() => port1.close());
    };
    return inTurn(key, work, signal) as Promise<never>;
  };
}
