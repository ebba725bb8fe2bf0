import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

// A spool keeps a request's or an answer's bytes on disk. So work that waits takes no memory, and a slow client holds
// no thread or transaction. Threads know it by its file descriptor.

const CHUNK = 64 * 1024;
const [read, appendFile] = [promisify(fs.read), promisify(fs.appendFile)];

export type Pieces = AsyncIterable<string | Uint8Array>;

export async function openSpool(): Promise<FileHandle> {
  const name = path.join(tmpdir(), `onrecord-${randomUUID()}`);
  const file = await open(name, 'ax+', 0o600);
  // Without a name it goes when it is closed, even if the process is killed.
  await unlink(name);
  return file;
}

export async function appendTo(descriptor: number, pieces: Pieces): Promise<void> {
  let [held, size]: [Uint8Array[], number] = [[], 0];
  for await (const piece of pieces) {
    const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
    held.push(bytes);
    size += bytes.length;
    if (size < CHUNK) continue;
    await appendFile(descriptor, Buffer.concat(held));
    [held, size] = [[], 0];
  }
  await appendFile(descriptor, Buffer.concat(held));
}

/** From the start, as often as needed. */
export async function* contentOf(descriptor: number): AsyncGenerator<Uint8Array> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await read(descriptor, Buffer.alloc(CHUNK), 0, CHUNK, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

/** Calls `finished` when the reader has finished or gone. */
export function streamOf(descriptor: number, finished = async (): Promise<void> => {}): ReadableStream<Uint8Array> {
  const chunks = contentOf(descriptor);
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const { done, value } = await chunks.next();
      if (!done) return controller.enqueue(value);
      await finished();
      controller.close();
    },
    cancel: () => chunks.return(undefined).then(finished),
  });
}
