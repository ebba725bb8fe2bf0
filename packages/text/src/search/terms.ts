import { termOf } from './stems.ts';
import { pairsOf, tokensOf } from './tokens.ts';

/** Every sum of money is also filed under this, which is a synonym of "price". */
const MONEY = '$';

export interface Terms {
  counts: Map<string, number>;
  /** In words, for telling a passing mention from the subject. */
  length: number;
  /** The words that a typo could be corrected to, each with its term. */
  spellings: Map<string, string>;
}

/** What a stored text is found by. */
export function termsOf(text: string): Terms {
  const counts = new Map<string, number>();
  const spellings = new Map<string, string>();
  let length = 0;

  function count(term: string): void {
    counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  function countWord(word: string): void {
    const term = spellings.get(word) ?? termOf(word);
    if (/^\p{L}{4,30}$/u.test(word)) spellings.set(word, term);
    count(term);
  }

  for (const { words, whole, unspaced } of tokensOf(text)) {
    if (unspaced) {
      const run = words.join('');
      // One Chinese character can be a whole word.
      for (const term of [...pairsOf(run), ...(run.match(/\p{sc=Han}/gu) ?? [])]) count(term);
      length += run.length / 2;
      continue;
    }
    for (const word of words) countWord(word);
    if (whole) countWord(whole);
    if (whole && /^\p{Sc}/u.test(whole)) count(MONEY);
    length += words.length;
  }
  return { counts, length, spellings };
}
