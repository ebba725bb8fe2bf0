import type { Word } from './words.ts';

/** Phrases by their first word, longest first. */
export type Phrases = ReadonlyMap<string, readonly string[][]>;

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/).filter(Boolean));
}

/** Reads a list such as "what if, how about". */
export function phrases(list: string): Phrases {
  const byFirstWord = new Map<string, string[][]>();
  const all = entries(list).map((phrase) => phrase.split(/\s+/));
  for (const phrase of all.sort((a, b) => b.length - a.length)) {
    const first = phrase[0] ?? '';
    byFirstWord.set(first, [...(byFirstWord.get(first) ?? []), phrase]);
  }
  return byFirstWord;
}

export interface Spellings {
  phrases: Phrases;
  standard: ReadonlyMap<string, string[]>;
}

/** Reads a list such as "per cent = %, al = a el". */
export function spellings(list: string): Spellings {
  const pairs = entries(list).map((entry) => entry.split(' = '));
  return {
    phrases: phrases(pairs.map(([written]) => written).join(',')),
    standard: new Map(pairs.map(([written = '', standard = '']) => [written, standard.split(' ')])),
  };
}

/** How many words the longest of the phrases that starts at `at` has, or 0. */
export function phraseLength(words: readonly Word[], at: number, known: Phrases): number {
  const found = known
    .get(words[at]?.text ?? '')
    ?.find((phrase) => phrase.every((text, i) => words[at + i]?.text === text));
  return found?.length ?? 0;
}

function entries(list: string): string[] {
  return list
    .split(',')
    .map((entry) => entry.trim().replace(/\s+/g, ' '))
    .filter(Boolean);
}
