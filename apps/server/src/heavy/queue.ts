import path from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import { StoreError } from '@onrecord/store/errors';
import { fairQueue } from '@onrecord/store/fair-queue';
import { lendStore } from '@onrecord/store/lending';
import type { Logger } from 'pino';
import type { MainService } from '../service.ts';
import type { HeavyQueue, Order, Report } from './tasks.ts';

/** Two, so that one organization's long restore doesn't hold up all the others. Each uses one connection. */
const THREADS = 2;
const MOST_WAITING = 20;
/** Then a thread ends, and gives its memory back. */
const IDLE_MS = 30_000;

const idle = new Map<Worker, NodeJS.Timeout>();

/** In the bundle or among the sources, like this file. */
const THREAD_FILE = new URL(`./thread${path.extname(import.meta.url)}`, import.meta.url);

function startThread(file: URL): Worker {
  const options = { execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 12 } };
  if (!file.pathname.endsWith('.ts')) return new Worker(file, options);
  // From the sources, as in the demo, a thread needs a TypeScript loader of its own.
  const loading = `import('${import.meta.resolve('tsx/esm/api')}').then((tsx) => (tsx.register(), import('${file}')))`;
  return new Worker(loading, { ...options, eval: true });
}

function takeThread(file: URL): Worker {
  const [[thread, ending] = [startThread(file)]] = idle;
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
function carryOut(thread: Worker, order: Order, log: Logger): Promise<unknown> {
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
export function heavyQueue({ store, settings, log, now }: Omit<MainService, 'heavy'>, file = THREAD_FILE): HeavyQueue {
  const atOnce = Math.min(THREADS, settings.DATABASE_POOL_SIZE - 1);
  const inTurn = fairQueue({ perKey: 1, atOnce, mostWaiting: MOST_WAITING });
  return (task, input, { key, signal, stops }) => {
    const work = async (): Promise<unknown> => {
      const { port1, port2 } = new MessageChannel();
      lendStore(store, port1, stops ? signal : undefined);
      const order = { task, input, settings, now: now(), store: port2 };
      return carryOut(takeThread(file), order, log).finally(() => port1.close());
    };
    return inTurn(key, work, signal) as Promise<never>;
  };
}
