import levenshtein from 'damerau-levenshtein';
import { isEnglishWord } from '../likeness/dictionary.ts';

/** Whether it is worth looking for what an unknown word meant. */
export function mayBeMisspelt(word: string): boolean {
  return /^\p{L}{4,30}$/u.test(word) && /^[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}]/u.test(word);
}

/** "Postgres" and "PostgreSQL", "vender" and "venderemos", "Kündigung" and "Kündigungsfrist". */
function sharesRoot(typed: string, known: string): boolean {
  let shared = 0;
  while (shared < typed.length && typed[shared] === known[shared]) shared++;
  const [shorter = 0, longer = 0] = [typed.length, known.length].sort((a, b) => a - b);
  if (isEnglishWord(typed) && isEnglishWord(known)) return shared >= 7 && shorter - shared <= 1 && longer - shared <= 4;
  return shared >= 5 && shorter - shared <= 2 && (longer - shared <= 4 || (shared === shorter && shared >= 7));
}

/**
 * Which known words a word that appears nowhere may stand for: the nearest by spelling, or else other forms of it.
 * A real English word is no typo, so "jury" never becomes "July".
 */
export function meantBy(typed: string, known: readonly string[]): string[] {
  for (const allowed of isEnglishWord(typed) ? [] : typed.length >= 8 ? [1, 2] : [1]) {
    const near = known.filter(
      (word) => Math.abs(word.length - typed.length) <= allowed && levenshtein(typed, word).steps <= allowed,
    );
    if (near.length > 0) return near;
  }
  return known.filter((word) => sharesRoot(typed, word));
}
