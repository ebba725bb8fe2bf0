import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { CommandFailure, EXIT } from './failure.ts';

interface Sending {
  query?: Record<string, string | undefined>;
  body?: { type: string; content: Buffer | Readable };
}

/** A server that says nothing for this long has gone. A large restore is silent for minutes. */
const LONGEST_SILENCE_MS = 60 * 60 * 1000;

function settings(): { base: string; token: string } {
  const base = process.env.ONRECORD_URL?.trim() || 'http://localhost:3000';
  const token = process.env.ONRECORD_TOKEN?.trim() ?? '';
  if (!/^https?:\/\//i.test(base) || !URL.canParse(base))
    throw new CommandFailure(
      "ONRECORD_URL must be the server's address, starting with https:// or http://.",
      EXIT.usage,
    );
  if (!/^[!-~]+$/.test(token))
    throw new CommandFailure('Set ONRECORD_TOKEN to an API token. You can make one on your account page.', EXIT.usage);
  return { base, token };
}

/** The answer's bytes. If it ends early, that is a failure and never a short answer. */
async function* bodyOf(response: IncomingMessage): AsyncGenerator<Buffer> {
  try {
    yield* response;
  } catch {
    throw new CommandFailure('The connection was lost before the answer was complete. Try again.', EXIT.unavailable);
  }
}

async function jsonOf<T>(body: AsyncIterable<Buffer>): Promise<T | undefined> {
  const answer = await text(body);
  try {
    return JSON.parse(answer);
  } catch {
    return undefined;
  }
}

async function refusal(response: IncomingMessage, url: URL): Promise<CommandFailure> {
  const { statusCode = 0 } = response;
  if (statusCode === 401) return new CommandFailure(`${url.origin} doesn't accept the token in ONRECORD_TOKEN.`);
  const { message = `${url.origin} answered with status ${statusCode}. Check ONRECORD_URL.` } =
    (await jsonOf<{ message?: string }>(bodyOf(response))) ?? {};
  return new CommandFailure(message, statusCode === 429 || statusCode > 500 ? EXIT.unavailable : EXIT.refused);
}

/** Uses node:http, because `fetch` gives up on an answer after five minutes and keeps a copy of what it uploads. */
export async function send(path: string, { query = {}, body }: Sending): Promise<AsyncIterable<Buffer>> {
  const { base, token } = settings();
  const url = new URL(`/api/v1/${path}`, base);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
  const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}`, ...(body && { 'content-type': body.type }) },
    timeout: LONGEST_SILENCE_MS,
  });
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request.on('response', resolve).on('timeout', () => request.destroy());
    request.on('error', ({ code }: NodeJS.ErrnoException) => {
      const message = `No answer from ${url.origin} (${code}). Check ONRECORD_URL, and that the server is running.`;
      reject(new CommandFailure(message, EXIT.unavailable));
    });
    if (body?.content instanceof Readable) body.content.on('error', reject).pipe(request);
    else request.end(body?.content);
  });
  if (response.statusCode === 200) return bodyOf(response);
  throw await refusal(response, url);
}

export async function ask<Report>(path: string, sending: Sending): Promise<Report> {
  const report = await jsonOf<Report>(await send(path, sending));
  if (!report) throw new CommandFailure("The server's answer is not OnRecord's. Check ONRECORD_URL.");
  return report;
}
