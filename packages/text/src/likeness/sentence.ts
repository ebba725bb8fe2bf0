import { activeVoice, particleAfterVerb, smallEnglishWord } from './english-syntax.ts';
import type { Language } from './language.ts';
import { LABELS } from './languages/english-grammar.ts';
import { standardNumbers } from './numbers.ts';
import { phraseLength } from './phrases.ts';
import { opensTime, timeEnd } from './time.ts';
import { verbFirst } from './verb-last.ts';
import { respelled, splitWords, type Word } from './words.ts';

export interface Sentence {
  /** The meaning-bearing words, in each order that the sentence can be read in. */
  readings: Word[][];
  /** It only promises to think about the matter: "Consider …". */
  weighs: boolean;
}

/** Reduces a sentence to its meaning-bearing words, with the action first. */
export function readSentence(text: string, language: Language): Sentence {
  const spelled = standardSpelling(splitWords(text, language.expand), language);
  const opened = dropOpeners(dropAsides(standardNumbers(spelled, language), language), language);
  const [fronted, rest] = splitFronted(opened.words, language);
  const main = dropOpeners(rest, language);
  const tail = dropSmallWords(fronted, language).map((word, at) =>
    at === 0 ? { ...word, fronted: true, afterPause: true } : word,
  );
  const bare = dropSmallWords(main.words, language);
  const orders =
    language.code === 'en'
      ? [particleAfterVerb(activeVoice(bare))]
      : language.separable
        ? verbFirst(main.words, language.separable).map((words) => dropSmallWords(words, language))
        : [bare];
  return { readings: orders.map((words) => [...words, ...tail]), weighs: opened.weighs || main.weighs };
}

function standardSpelling(words: readonly Word[], { spellings }: Language): Word[] {
  const result: Word[] = [];
  let next = 0;
  for (const [at, word] of words.entries()) {
    if (at < next) continue;
    const length = phraseLength(words, at, spellings.phrases);
    next = at + length;
    const written = words.slice(at, next);
    const broken = written.slice(1).some(({ afterPause }) => afterPause);
    const standard =
      length > 0 && !broken ? spellings.standard.get(written.map(({ text }) => text).join(' ')) : undefined;
    if (standard)
      result.push(...standard.map((text, i) => ({ ...respelled(word, text), afterPause: i === 0 && word.afterPause })));
    else {
      // "No, launch it" is not "No launch".
      result.push(word.text === 'no' && words[at + 1]?.afterPause ? respelled(word, 'no,') : word);
      next = at + 1;
    }
  }
  return result;
}

function dropAsides(words: readonly Word[], language: Language): Word[] {
  let next = 0;
  return words.filter((_, at) => {
    if (at < next) return false;
    const length = phraseLength(words, at, language.asides);
    // "After all" is a remark, but not in "after all tests pass".
    const following = words[at + length];
    const setOff =
      length === 1 ||
      !following ||
      following.afterPause ||
      (at === 0 && !language.pivots.has(words[0]?.text ?? '')) ||
      language.code !== 'en';
    next = setOff ? at + length : at;
    return at >= next;
  });
}

function dropOpeners(words: readonly Word[], language: Language): { words: Word[]; weighs: boolean } {
  let weighs = false;
  let at = 0;
  for (let word = words[0]; word; word = words[at]) {
    const weighing = phraseLength(words, at, language.weighing);
    const label = LABELS.has(word.text) && words[at + 1]?.afterPause ? 1 : 0;
    const length = Math.max(weighing, label, isWillTheName(words, at) ? 0 : phraseLength(words, at, language.openers));
    if (length === 0 || at + length >= words.length) break;
    weighs ||= weighing > 0;
    at += length;
  }
  return { words: words.slice(at), weighs };
}

function isWillTheName(words: readonly Word[], at: number): boolean {
  const word = words[at];
  return word?.text === 'will' && word.capital && words[at + 1]?.text !== 'we' && words[at - 1]?.text !== 'we';
}

/** Takes "In March" off the front of "In March, launch it". */
function splitFronted(words: Word[], language: Language): [fronted: Word[], rest: Word[]] {
  const [first] = words;
  if (!first || words.some(({ text }) => text === 'then')) return [[], words];
  const role = language.roles.has(first.text);
  const time = role || opensTime(first, language);
  const leads = time || language.pivots.has(first.text) || /(?:ly|1st)$/.test(first.text);
  if (!leads || (language.negations.has(first.text) && first.text !== 'without')) return [[], words];
  const pause = words.findIndex(
    (word, at) =>
      at > 0 && (word.afterPause || (language.auxiliaries.has(word.text) && /^(?:we|wir|nous)$/.test(word.text))),
  );
  const afterTime = time ? timeEnd(words, role ? 1 : 0, language) : 0;
  const end = pause > 0 ? pause : afterTime > 1 ? afterTime : 0;
  return end > 0 && end < words.length ? [words.slice(0, end), words.slice(end)] : [[], words];
}

/** Drops articles and auxiliaries, and notes each on the word that follows it. */
function dropSmallWords(words: readonly Word[], language: Language): Word[] {
  const kept: Word[] = [];
  let after: Word['after'];
  let afterPause = false;
  for (const [at, word] of words.entries()) {
    const kind = language.code === 'en' ? smallEnglishWord(words, at) : smallWord(words, at, language);
    afterPause ||= word.afterPause;
    if (kind) after = after === 'be' && kind === 'auxiliary' ? after : kind;
    else {
      const early =
        kept.length === 0 || (kept.length === 1 && (kept[0]?.capital || language.negations.has(kept[0]?.text ?? '')));
      const verb = after === 'auxiliary' || (after === undefined && early);
      kept.push({ ...word, after, verb, afterPause: afterPause && kept.length > 0 });
      // The verb comes after the "not" of "is not renewed".
      if (word.text !== 'not') after = undefined;
      afterPause = false;
    }
  }
  return kept;
}

function smallWord(words: readonly Word[], at: number, language: Language): Word['after'] {
  const word = words[at];
  if (!word || word.code || at === words.length - 1 || (word.named && at > 0)) return undefined;
  if (language.indefinite.has(word.text)) return 'a';
  if (language.definite.has(word.text)) return 'the';
  return language.auxiliaries.has(word.text) ? 'auxiliary' : undefined;
}
