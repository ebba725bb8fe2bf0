import { isEnglishWord } from '../matching/dictionary.ts';
import { degreesOf } from './degrees.ts';
import { ENGLISH_GRAMMAR, FILLERS, OTHER_LANGUAGES } from './small-words.ts';
import { termOf } from './stems.ts';
import { pairsOf, type Token, tokensOf } from './tokens.ts';

/** A word that carries a question's meaning. */
export interface AskedWord {
  word: string;
  term: string;
  /** Other terms that hold it: "signup" holds both words of "sign up". */
  within: string[];
}

export interface Asked {
  words: AskedWord[];
  /** Terms that raise a record's rank, and never make a match alone. */
  hints: string[];
}

/** A longer question is searched by its first words. */
const MOST_WORDS = 40;
const MOST_CHARACTERS = 1000;
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
const [UNSPACED_SMALL_WORDS = new Set<string>()] = OTHER_LANGUAGES.slice(-1);

/** The small words of the language that the text is in, if that isn't English. */
function foreignSmallWords(text: string, tokens: readonly Token[]): ReadonlySet<string> {
  const words = tokens.flatMap((token) => token.words);
  const english = (text.toLowerCase().match(/\p{L}+/gu) ?? []).filter((word) => ENGLISH_GRAMMAR.has(word)).length;
  const votes = OTHER_LANGUAGES.map((small) => words.filter((word) => small.has(word)).length);
  const most = Math.max(...votes);
  const foreign = most > english && words.some((word) => word.length > 3 && !isEnglishWord(word));
  return (foreign && OTHER_LANGUAGES[votes.indexOf(most)]) || new Set();
}

function readRun(run: string): { words: AskedWord[]; small: AskedWord[] } {
  const pairs = pairsOf(run);
  const asked = { words: [] as AskedWord[], small: [] as AskedWord[] };
  for (const { segment: word } of segmenter.segment(run)) {
    const isSmall = UNSPACED_SMALL_WORDS.has(word) || /^\p{sc=Hira}+$/u.test(word);
    // A Japanese verb changes its hiragana ending, and keeps the characters before it.
    const root = word.replace(/(?<=\p{sc=Han})\p{sc=Hira}+$/u, '');
    // An unknown name falls apart into letters, which are indexed only in pairs.
    const isLetter = /^\P{sc=Han}$/u.test(root);
    const terms = isLetter ? pairs.filter((pair) => pair.includes(root)) : pairsOf(root);
    asked[isSmall ? 'small' : 'words'].push(...terms.map((term) => ({ word, term, within: [] })));
  }
  return asked;
}

/** "Why is it so slow?" ends in the asker's opinion, which the record that answers need not share. */
const OPINION = /\b(?:so|too) (\p{L}+)[\s?!.]*$/iu;

/** What to look up. A summary or a keyword or two may be all small words, but a question of them asks nothing. */
export function readQuestion(typed: string, isSummary = false): Asked {
  const text = typed.slice(0, MOST_CHARACTERS);
  const tokens = tokensOf(text).slice(0, 4 * MOST_WORDS);
  const foreign = foreignSmallWords(text, tokens);
  const opinion = isSummary ? undefined : OPINION.exec(text)?.[1]?.toLowerCase();
  const words: AskedWord[] = [];
  const small: AskedWord[] = [];
  const hints: string[] = [];
  let previous: AskedWord | undefined;

  const terms = new Set<string>();
  for (const token of tokens) {
    if (terms.size >= MOST_WORDS) break;
    if (token.unspaced) {
      const run = token.words.join('').slice(0, 4 * MOST_WORDS);
      const read = readRun(run);
      words.push(...read.words);
      small.push(...read.small);
      hints.push(...pairsOf(run));
      previous = undefined;
      continue;
    }
    const whole = token.whole ? [termOf(token.whole)] : [];
    hints.push(...whole);
    const parts = token.words.length === 0 && token.whole ? [token.whole] : token.words;
    const asked = parts.map((word) => ({ word, term: termOf(word), within: [...whole] }));
    for (const each of asked) {
      const isOpinion = each.word === opinion && words.length > 0;
      const isSmall = !token.whole && (FILLERS.has(each.word) || foreign.has(each.word) || isOpinion);
      if (!isSummary && (isOpinion || !isSmall))
        (isSmall ? hints : each.within).push(...degreesOf(each.word).map(termOf));
      (isSmall ? small : words).push(each);
      if (!isSmall) terms.add(each.term);
    }
    const [only] = asked.length === 1 ? asked : [];
    if (only && previous && /^[a-z]{5,14}$/.test(previous.word + only.word)) {
      const joined = termOf(previous.word + only.word);
      previous.within.push(joined);
      only.within.push(joined);
    }
    previous = only;
  }

  const meant = new Map(
    (words.length === 0 && (isSummary || (small.length <= 2 && tokens.length <= 2)) ? small : words).map((word) => [
      word.term,
      word,
    ]),
  );
  hints.push(...small.filter(({ word }) => !foreign.has(word)).map(({ term }) => term));
  return {
    words: [...meant.values()].slice(0, MOST_WORDS),
    hints: [...new Set(hints)].filter((term) => !meant.has(term)).slice(0, MOST_WORDS),
  };
}
