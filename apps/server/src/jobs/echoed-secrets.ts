import { unescape as percentDecoded } from 'node:querystring';
import type { ReadingsResult } from '@onrecord/formats/readings';

// What a feed's address returns may repeat what it was sent, and problems and notes quote what was returned.

type Sent = { url: string; headers?: Record<string, string> };

const QUOTATION = /"(?:[^"\\]|\\.)*"/g;
const WORD = /[\p{L}\p{N}_]+(?:[.~%+-]+[\p{L}\p{N}_]+)*/gu;
const PARAMETER_NAME = /[?&][\w-]+=(?=[^=&])/g;
/** A shorter secret is hidden only as a whole word, since many words hold it by chance. */
const SHORTEST_INSIDE = 4;
/** A service may repeat only the beginning of a key. */
const BEGINNING = 8;

function secretWordsOf({ url, headers = {} }: Sent): string[] {
  const { username, password } = new URL(url);
  const sent = [url.replace(PARAMETER_NAME, ' '), ...Object.values(headers), btoa(`${username}:${password}`)];
  const spellings = sent.flatMap((text) => [
    text,
    percentDecoded(text),
    percentDecoded(text.replaceAll('+', ' ')),
    Buffer.from(/^basic (.*)/i.exec(text)?.[1] ?? '', 'base64').toString(),
  ]);
  return spellings.join(' ').toLowerCase().match(WORD) ?? [];
}

/** Hides every word of the address and headers, however short, in the quotations of a result's messages. */
export function withoutSecrets(read: ReadingsResult, sent: Sent): ReadingsResult {
  const secrets = secretWordsOf(sent);
  const isSecret = (word: string, isCut: boolean): boolean =>
    secrets.some(
      (secret) =>
        word === secret ||
        (isCut && secret.startsWith(word)) ||
        (secret.length >= SHORTEST_INSIDE && word.includes(secret.slice(0, BEGINNING))) ||
        (word.includes('%') && percentDecoded(word).match(WORD)?.includes(secret)),
    );
  const hidden = (text: string): string =>
    text.replace(WORD, (word, at: number) =>
      isSecret(word.toLowerCase(), /^\W?…/.test(text.slice(at + word.length))) ? '…' : word,
    );
  const cleaned = (message: string): string => message.replace(QUOTATION, hidden);
  if ('problem' in read) return { ...read, problem: cleaned(read.problem) };
  return {
    ...read,
    notes: read.notes.map(cleaned),
    leftOut: read.leftOut.map(({ column, reason }) => ({ column: hidden(column), reason: cleaned(reason) })),
  };
}
