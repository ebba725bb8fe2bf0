import { execFile } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';

export interface MemoryUse {
  /** Resident megabytes. */
  peak: number;
  /** The peak of each third of the time. */
  thirds: number[];
}

export async function memoryDuring(pid: number, work: Promise<unknown>): Promise<MemoryUse> {
  const samples: number[] = [];
  const ended = work.then(() => true);
  do {
    const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)]);
    samples.push(Math.round(Number(stdout) / 1024));
  } while (!(await Promise.race([ended, setTimeout(200, false)])));
  const third = Math.ceil(samples.length / 3);
  return {
    peak: Math.max(...samples),
    thirds: [0, 1, 2].map((part) => Math.max(0, ...samples.slice(part * third, (part + 1) * third))),
  };
}
