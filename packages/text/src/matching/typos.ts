import { withinSlips } from '../slips.ts';
import { isEnglishWord } from './dictionary.ts';
import type { Language } from './language.ts';
import type { Word } from './words.ts';

const LONGEST_WORD = 30;
/** Prefixes that are a slip apart and mean different things. */
const PREFIX = /^(?:micro|macro|inter|intra|hyper|hypo|pre|pro|de|re|un|up|in|im|ex|en)/;

/** For each slip, the fewest letters that an English word needs before the slip is likelier than a different word. */
const SHORTEST = { swapped: 4, doubled: 4, dropped: 5, replaced: 7, misspelled: 9 };
/** The same for a name, or a word that the dictionary lacks. */
const SHORTEST_UNKNOWN = 8;

/**
 * Whether one word is a slip of the fingers for the other. Two real words never are (contract, contact). Where the
 * dictionary knows neither, or one is a name, they may well be two things, so little is forgiven.
 */
export function isTypo(a: Word, b: Word, language: Language): boolean {
  const [short, long] = a.text.length <= b.text.length ? [a.text, b.text] : [b.text, a.text];
  if (long.length - short.length > 1 || short[0] !== long[0]) return false;
  const slip = slipBetween(short, long) ?? (soundAlike(short, long) ? 'misspelled' : undefined);
  if (!slip) return false;
  const [ours, theirs] = [short, long].map((text) => PREFIX.exec(text)?.[0]);
  if (ours && theirs && ours !== theirs) return false;
  const real = language.code === 'en' ? [short, long].filter(isEnglishWord).length : 0;
  if (real === 2) return false;
  const calendar = [short, long].some((text) => text.length > 6 && language.dates.has(text));
  // An opening capital may be a name's: "Brian leads", "Brain leads".
  const name = a.properName || b.properName || (a.capital && b.capital && (real === 0 || long.length < 6));
  if (calendar || (real === 1 && !name)) return long.length >= SHORTEST[slip];
  // Names differ in their endings: Christian, Christina.
  const sameEnding = short.at(-1) === long.at(-1);
  return sameEnding && long.length >= SHORTEST_UNKNOWN && (slip === 'swapped' || (slip === 'doubled' && !name));
}

function slipBetween(short: string, long: string): keyof typeof SHORTEST | undefined {
  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  if (short.length < long.length) {
    if (short.slice(at) !== long.slice(at + 1)) return undefined;
    if (long[at] === long[at - 1]) return 'doubled';
    return at < short.length || short.length > 6 ? 'dropped' : undefined;
  }
  if (short[at] === long[at + 1] && short[at + 1] === long[at] && short.slice(at + 2) === long.slice(at + 2))
    return 'swapped';
  return short.slice(at + 1) === long.slice(at + 1) ? 'replaced' : undefined;
}

/** The same consonants, with two slips among the vowels and double letters: "maintainance". */
function soundAlike(a: string, b: string): boolean {
  const consonants = (text: string): string => text.replace(/(.)\1/g, '$1').replace(/[aeiou]/g, '');
  return a.length < LONGEST_WORD && consonants(a) === consonants(b) && withinSlips(2, a, b);
}
