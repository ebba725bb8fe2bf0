import { posix } from 'node:path';
import { type Outline, partsLabelled, sectionLabel } from './outline.ts';

const SEPARATOR = /[\s.:)\]|_\p{Pd}]/u.source;
const PREFIXES = [
  // ADR-0003:, [ADR 3], OPS-ADR-DB-0003 -
  `\\[?(?:[A-Z]{2,10}-)?(?:M?ADR|[Aa]dr|DR|RFC|KEP)(?:-[A-Za-z]{2,12}(?=-))?[ #_\\p{Pd}]{0,3}\\d+(?:[.-]\\d+)*[a-z]?(?:${SEPARATOR}|$)`,
  '(?:M?ADR|(?:Architectur(?:e|al) )?Decision(?: Record)?)(?: #?\\d+)? ?(?::|\\p{Pd} |$)',
  '\\d{4}-\\d\\d-\\d\\d[ :]',
  // A bare number counts only with a mark after it or zeros before it: "3 replicas" and "12-factor" are words.
  '[#[]?\\d+(?:[.)\\]] | ?: | [|\\p{Pd}] |\\.(?=\\p{Lu}))',
  '0\\d+[ _-]',
].map((prefix) => new RegExp(`^${prefix}(?:[\\s:|\\p{Pd}]|\\. )*`, 'u'));

const LONGEST_TITLE = 2000;

/** The title without its number; failing that, the words of the file's name. */
export function titleOf(file: string, outline: Outline): string {
  const headings = outline.opening.filter((line) => line.heading && !sectionLabel(line));
  const candidates = [
    ...headings.filter((line) => line.heading === 1),
    ...partsLabelled(outline, 'title').flatMap((part) =>
      part.lines.slice(0, 1).filter(({ text }) => !/^(?:date|status) ?:/i.test(text)),
    ),
    ...headings.slice(0, 2),
  ];
  const titles = candidates.map(({ text }) => withoutNumber(text.slice(0, LONGEST_TITLE), numberOf(file)));
  return titles.find((title) => /[\p{L}\d]/u.test(title)) ?? titleFromName(file);
}

/** The name without its extension. A record kept in a folder of its own goes by the folder's name. */
export function stemOf(file: string): string {
  const { dir, name } = posix.parse(file);
  return dir && /^(?:readme|_?index)$/i.test(name) ? posix.basename(dir) : name;
}

/** The record's number, from a name such as 0012-queues.md or ADR-12.md. A date in its place is not a number. */
export function numberOf(file: string): number | undefined {
  const digits =
    /^(?:(?:[a-z]+[-_])?(?:adr|dr|rfc|decision)[-_ ]?(?:[a-z]+-)?)?(?!\d{4}-\d\d-\d\d)(\d{1,6})(?![\da-z])/i.exec(
      stemOf(file),
    )?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function withoutNumber(heading: string, number: number | undefined): string {
  const title = unquoted(heading).replace(/^(?:title|titel|titre) ?: /i, '');
  const prefix = PREFIXES.find((each) => each.test(title)) ?? new RegExp(`^${number ?? '\\d{8}'}[ -](?=\\p{Lu})`, 'u');
  return unquoted(title.replace(prefix, ''));
}

function unquoted(text: string): string {
  return text.replace(/^["“„«]([^"“”«»]+)["”“»]$/, '$1').trim();
}

function titleFromName(file: string): string {
  const stem = stemOf(file);
  const words = stem
    .replace(/^(?:adr)?[\d\s._-]+/i, '')
    .replace(/[\s_-]+/g, ' ')
    .trim();
  return words ? words.replace(/^./u, (first) => first.toUpperCase()) : stem.trim() || file;
}
