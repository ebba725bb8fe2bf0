import { posix } from 'node:path';
import { MARKDOWN, unfit } from './fitness.ts';
import { fold, wordsOf } from './labels.ts';
import { hasDiscussion, type Outline } from './outline.ts';
import { offersChoices, type StatedStatus } from './status.ts';
import { numberOf, stemOf } from './title.ts';

const TEMPLATE = /\b(?:templates?|vorlage|modele|gabarit|plantilla)\b/;
const ONLY_TEMPLATE =
  /^(?:(?:m?adr|decision|record|x+|n+|y+) )*(?:template|vorlage|modele|gabarit|plantilla)(?: adr)?$/;
const PLACEHOLDER =
  /^(?:(?:adr\W?)?[nx]{3,}\b.*|\{[^{}]*\}|\{\{.*\}\}|\[[^[\]]*\]|<[^<>]*>|(?:number\. )?(?:short )?title)$/i;
const INDEX = /^(?:index|toc|summary|contents|sidebar|(?:adr|decision) (?:log|index))$/;
const GUIDE =
  /^(?:contributing|changelog|licen[cs]e|code of conduct|glossary|(?:adr )?(?:guide|guidelines|process)|how to .*)$/;

/** Why a file can't be read at all, if it can't. */
export function unreadable(file: string, text: string): string | undefined {
  const fault = unfit(file, Buffer.byteLength(text));
  if (fault) return fault;
  if (text.trim() === '') return 'It is empty.';
  // A stray replacement character among intact accents was in the text already; alone, it is a failed decoding.
  const garbled = text.includes('\uFFFD') && !/[^\p{ASCII}\uFFFD]/u.test(text);
  return garbled || text.includes('\0') ? 'It is not UTF-8 text. Save it as UTF-8 and import again.' : undefined;
}

/** Why a document is not a record, if it isn't. A missing number or status is never a reason. */
export function notARecord(file: string, outline: Outline, title: string, stated: StatedStatus): string | undefined {
  if (isTemplate(file, title, stated)) return 'It is a template, not a decision.';

  const name = wordsOf(posix.parse(file).name);
  const numbered = /^(?:adr[-_ ]?)?\d/i.test(stemOf(file));
  const structured = hasDiscussion(outline);
  if (structured && (stated.status || numbered)) return undefined;
  if (/^readme\b/.test(name)) return 'It is a README, not a decision.';
  if (INDEX.test(name) && !stated.status) return 'It is an index, not a decision.';
  if (stated.status || structured) return undefined;

  const listing = outline.lines.filter((line) => line.links.some((link) => MARKDOWN.test(link))).length;
  if (listing >= 2 && listing * 2 >= outline.lines.length) return 'It is an index of other files, not a decision.';
  if (numbered) return undefined;
  if (GUIDE.test(name)) return 'It is a guide, not a decision.';
  const marked = outline.parts.length > 0 || outline.lines.some((line) => line.heading);
  return marked ? undefined : 'It has no title, number or status, so it does not look like a decision.';
}

/** A decision can be about templates, so the word alone doesn't make one. */
function isTemplate(file: string, title: string, stated: StatedStatus): boolean {
  const name = wordsOf(stemOf(file));
  const number = numberOf(file);
  const unfilled = offersChoices(stated.text ?? '');
  if (PLACEHOLDER.test(title) && (unfilled || !stated.status || /tit(?:le|el|re)/i.test(title))) return true;
  if (/(?:^|\/)[._]?templates?\//.test(fold(file)) && !number && (unfilled || !stated.status)) return true;
  if (ONLY_TEMPLATE.test(name) && !number) return true;
  if (!TEMPLATE.test(name) && !TEMPLATE.test(wordsOf(title))) return false;
  return unfilled || (!stated.status && (number === 0 || ONLY_TEMPLATE.test(wordsOf(title))));
}
