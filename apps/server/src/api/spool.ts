import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

const CHUNK = 64 * 1024;

/** Bytes kept on disk between the database and a client, so that neither waits for the other. */
export interface Spool {
  size: number;
  /** From the start, as often as needed. */
  read(): AsyncGenerator<Uint8Array>;
  close(): Promise<void>;
}

async function* gathered(pieces: AsyncIterable<string | Uint8Array>): AsyncGenerator<Buffer> {
  let [held, size]: [Uint8Array[], number] = [[], 0];
  for await (const piece of pieces) {
    const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
    held.push(bytes);
    size += bytes.length;
    if (size < CHUNK) continue;
    yield Buffer.concat(held);
    [held, size] = [[], 0];
  }
  yield Buffer.concat(held);
}

async function* contentOf(file: FileHandle): AsyncGenerator<Uint8Array> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(CHUNK), 0, CHUNK, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

export async function spool(pieces: AsyncIterable<string | Uint8Array>): Promise<Spool> {
  const name = path.join(tmpdir(), `onrecord-${randomUUID()}`);
  const file = await open(name, 'ax+', 0o600);
  try {
    // Without a name it goes when it is closed, even if the process is killed.
    await unlink(name);
    for await (const bytes of gathered(pieces)) await file.appendFile(bytes);
    return { size: (await file.stat()).size, read: () => contentOf(file), close: () => file.close() };
  } catch (error) {
    await file.close();
    throw error;
  }
}

/** Closes the spool when the reader has finished or gone. */
export function drain(spooled: Spool): ReadableStream<Uint8Array> {
  const chunks = spooled.read();
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const { done, value } = await chunks.next();
      if (!done) return controller.enqueue(value);
      await spooled.close();
      controller.close();
    },
    cancel: () => spooled.close(),
  });
}
