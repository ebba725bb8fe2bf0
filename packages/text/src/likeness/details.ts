import { isEnglishWord } from './dictionary.ts';
import type { Language } from './language.ts';
import {
  EVERYONE,
  FREQUENCIES,
  MEANS,
  NEUTRAL_ADJECTIVES,
  REMOVING_VERBS,
  RETRACTING,
  SCOPES,
  SEGMENTS,
} from './languages/english-grammar.ts';
import { phraseLength } from './phrases.ts';
import { verbOf } from './spelling.ts';
import { isClock, isTimeWord, namesDate } from './time.ts';
import { isNumber, type Word } from './words.ts';

const LONGEST_REASON = 12;
const LONGEST_DETAIL = 5;

/** A run of words that only the longer of two sentences has. */
export interface Addition {
  words: Word[];
  previous: Word | undefined;
  next: Word | undefined;
  /** The shorter sentence. */
  core: readonly Word[];
  language: Language;
}

/** A closing clause that says why: "because customers keep asking". */
export function isReason({ words, next, language }: Addition): boolean {
  const [first, ...rest] = words;
  const opening = phraseLength(words, 0, language.reasons);
  if (!first || opening === 0 || words.length <= opening || words.length > LONGEST_REASON) return false;
  if ((next && !next.fronted) || rest.some(({ text, afterPause }) => afterPause || RETRACTING.has(text))) return false;
  if (language.code !== 'en' && rest.some(({ text }) => language.limits.has(text))) return false;
  // "Refund orders since March" gives no reason, and "so long as" sets a condition.
  const second = rest[0];
  if (first.text === 'since' && second && isTimeWord(second, language)) return false;
  if (first.text === 'so' && /^(?:long|far|not|no)$/.test(second?.text ?? '')) return false;
  return (
    !/^(?:since|given|da|so)$/.test(first.text) ||
    first.afterPause ||
    second?.text === 'that' ||
    (first.text === 'so' && second?.after === 'auxiliary')
  );
}

/** A reason, or a few words that say more about the same action and take nothing back. */
export function isDetail(addition: Addition): boolean {
  const { words, core, previous, language } = addition;
  if (isReason(addition)) return true;
  if (!previous || words.length > LONGEST_DETAIL || words.slice(1).some(({ afterPause }) => afterPause)) return false;
  if (words.some(({ text }) => language.limits.has(text) || language.negations.has(text))) return false;
  // "Don't raise prices this year" decides less than "Don't raise prices".
  if (core.some(({ text }) => language.negations.has(text))) return false;
  return isTime(addition) || (language.code === 'en' && (isModifier(addition) || isCircumstance(addition)));
}

/** "This week" or "at 3pm", where the proposal named no time of that kind. */
function isTime(addition: Addition): boolean {
  const { words, core, previous, language } = addition;
  const role = words[0]?.text ?? '';
  const when = words.filter(({ text }, at) => at > 1 || !language.timeRoles.has(text));
  if (!standsAlone(addition) || when.length === 0 || !when.every((word) => isTimeWord(word, language))) return false;
  if (when.some(({ text }) => FREQUENCIES.has(text) || /^(?:last|yesterday|of)$/.test(when[0]?.text ?? '')))
    return false;
  if (role === 'from' || role === 'before' ? removes(core) : isNumber(words[0]) && isNumber(previous)) return false;
  if (core.some(({ text }) => /^(?:before|after|until|when|once)$/.test(text))) return false;
  if (when.some(isClock)) return !core.some(isClock) && !(namesDate(when, language) && namesDate(core, language));
  return namesDate(when, language) && !namesDate(core, language);
}

/** "A senior designer" is still a designer, but "the test database" is not "the database". */
function isModifier({ words, core, next, language }: Addition): boolean {
  const [first] = words;
  if (!first || !next || next.after || next.afterPause || words.length > 2 || isGrammar(next, language)) return false;
  const plain = (word: Word): boolean =>
    isEnglishWord(word.text) && !word.named && !isGrammar(word, language) && !isTimeWord(word, language);
  if (!words.every(plain) || removes(core)) return false;
  if ((first.after === 'the' || first.after === 'a') && words.every(({ text }) => NEUTRAL_ADJECTIVES.has(text)))
    return true;
  return first.after === 'a' && !isNumber(next) && !words.some(({ text }) => SEGMENTS.has(text) && text !== 'small');
}

/** "With an agency", "on the team". */
function isCircumstance(addition: Addition): boolean {
  const { words, core, language } = addition;
  const [role, ...object] = words;
  const [first] = object;
  if (!role || !first || !standsAlone(addition) || core.some(({ text }) => text === role.text)) return false;
  if (object.some((word) => isGrammar(word, language))) return false;
  if (object.length > 3 || object.some((word) => isNumber(word) || SEGMENTS.has(word.text))) return false;
  if (object.some((word) => isTimeWord(word, language) && word.text !== 'every')) return false;
  const named = object.some((word) => word.named || !isEnglishWord(word.text));
  if (MEANS.has(role.text))
    return (
      !removes(core) &&
      !(named && (role.text === 'across' || core.some((word) => word.named && !isTimeWord(word, language))))
    );
  if (!SCOPES.has(role.text) || named) return false;
  if (EVERYONE.has(first.text)) return true;
  return !removes(core) && (first.after === 'the' || first.after === 'a' || core.some(({ after }) => after === 'a'));
}

/** The added words are a whole phrase, and cut no other in two. */
function standsAlone({ previous, next, language }: Addition): boolean {
  const ends = !next || next.afterPause || language.roles.has(next.text) || language.pointers.has(next.text);
  return ends && previous !== undefined && !isGrammar(previous, language);
}

function isGrammar({ text }: Word, language: Language): boolean {
  return language.roles.has(text) || language.pivots.has(text) || language.conjunctions.has(text) || text === 'of';
}

function removes(core: readonly Word[]): boolean {
  return core.slice(0, 2).some(({ text }) => REMOVING_VERBS.has(text) || REMOVING_VERBS.has(verbOf(text)));
}
