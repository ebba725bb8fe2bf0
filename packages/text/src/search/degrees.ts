import { isEnglishWord } from '../matching/dictionary.ts';

// The stemmer keeps "short", "shorter" and "shorten" apart, because it can't tell them from "custom" and "customer".

const ENDINGS = ['er', 'est', 'en'];

/** What the endings are added to: "wid" for "wide", "bigg" for "big", "easi" for "easy". */
function roots(adjective: string): string[] {
  return [adjective.replace(/e$/, '').replace(/y$/, 'i'), adjective + adjective.slice(-1)];
}

function formsOf(adjective: string): string[] {
  if (adjective.length < 3 || !isEnglishWord(adjective)) return [];
  const root = roots(adjective).find((each) => isEnglishWord(`${each}er`) && isEnglishWord(`${each}est`));
  return root ? [adjective, ...ENDINGS.map((ending) => root + ending).filter(isEnglishWord)] : [];
}

/** The other forms of an English adjective that has degrees, the verb made from it included. */
export function degreesOf(word: string): string[] {
  const root = word.replace(/(?:er|est|en(?:s|ed|ing)?)$/, '');
  const plain = root === word ? [word] : [word, root, `${root}e`, root.slice(0, -1), root.replace(/i$/, 'y')];
  const forms = plain.map(formsOf).find((all) => all.some((form) => word.startsWith(form) && form.startsWith(root)));
  return forms?.filter((form) => form !== word) ?? [];
}
