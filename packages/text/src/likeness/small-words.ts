import { smallEnglishWord } from './english-syntax.ts';
import { isLink, type Language } from './language.ts';
import type { Word } from './words.ts';

/** Drops articles and auxiliaries, and notes on the words that follow them what they showed. */
export function dropSmallWords(words: readonly Word[], language: Language): Word[] {
  const kept: Word[] = [];
  let after: Word['after'];
  let afterPause = false;
  let single = false;
  for (const [at, word] of words.entries()) {
    const kind = language.code === 'en' ? smallEnglishWord(words, at) : smallWord(words, at, language);
    afterPause ||= word.afterPause && kept.length > 0;
    if (kind) {
      after = after === 'be' && kind === 'auxiliary' ? after : kind;
      single = kind === 'a';
      continue;
    }
    single &&= !isLink(word, language) && !word.afterPause;
    const verb = after === 'auxiliary' || (after === undefined && verbComesNext(kept, language));
    kept.push({ ...word, after, afterPause, single, verb });
    // The verb comes after the "not" of "is not renewed".
    if (word.text !== 'not') after = undefined;
    afterPause = false;
  }
  return kept;
}

/** A verb opens the sentence, or follows an opening name or negation. */
function verbComesNext([first, second]: readonly Word[], language: Language): boolean {
  return !first || (!second && ((first.capital && !first.after) || language.negations.has(first.text)));
}

function smallWord(words: readonly Word[], at: number, language: Language): Word['after'] {
  const word = words[at];
  if (!word || word.code || word.named || at === words.length - 1) return undefined;
  if (language.indefinite.has(word.text)) return 'a';
  if (language.definite.has(word.text)) return 'the';
  return language.auxiliaries.has(word.text) ? 'auxiliary' : undefined;
}
