import { posix } from 'node:path';
import { fold } from './labels.ts';
import type { Line } from './markdown.ts';
import { type Outline, partsLabelled } from './outline.ts';
import type { AdrStatus } from './status.ts';
import { numberOf, stemOf } from './title.ts';

/** The lines, from the verb onward, in which a document names its successor and its predecessors. */
export type Mentions = { supersededBy: Line[]; supersedes: Line[]; status: Line[] };
export type Linkable = { record: { file: string; summary: string; status: AdrStatus }; mentions: Mentions };

/** Files by path, name, number and title. */
type Directory = Map<string, string[]>;

const SUPERSEDED_BY =
  /\b(?:(?:super[sc]e+ded|replaced|obsoleted|deprecated)(?: on [^a-z]{1,12})? (?:by|in favou?r of)|(?:ersetzt|abgelost) (?:durch|von)|remplacee? par)\b/;
const SUPERSEDES = /\b(?:super[sc]e+des|replaces|obsoletes|ersetzt(?! durch| von)|remplace(?! par))\b/;
/** What may stand before the verb: a status, a date, or the record as the subject. "Parts were" may not. */
const LEAD_IN =
  /^(?:\P{L}|(?:status|statut|accepted|approved|deprecated|obsolete|akzeptiert|veraltet|acceptee?|note|update|warning|on|and|then|now|later|this|adr|decision|record|document|is|was|has|been)\b)*$/u;
const PARTLY = /\b(?:part(?:s|ly|ially)?|teilweise|partiellement)\b/;
const NOBODY = /^\W*(?:$|(?:n\/a|na|none|null|nothing|no|not|tbd|keine?|aucune?)\b|[[{<]|(?:adr\W?)?[nx]{3,})/;
const NUMBER =
  /\b(?:adr|dr|rfc|decision)(?:-[a-z]+(?=-))?[ #_-]{0,2}(\d{1,6})\b|(?:^|, ?|and )#?(0\d{1,5}(?!\d)|\d{1,4}(?=$|[.:,](?!\d)| and))/g;
const LONGEST_MENTION = 500;
const MOST_MENTIONS = 50;

export function mentionsIn(outline: Outline): Mentions {
  const status = partsLabelled(outline, 'status').flatMap((part) => part.lines);
  const links = partsLabelled(outline, 'links').flatMap((part) => part.lines);
  const lines = [...status, ...outline.opening, ...links].slice(0, 10 * MOST_MENTIONS).map(folded);
  const named = (label: 'supersededBy' | 'supersedes', verb: RegExp): Line[] =>
    [
      ...partsLabelled(outline, label).flatMap((part) => part.lines.map(folded)),
      ...lines.flatMap((line) => after(verb, line)),
    ]
      .filter((line) => line.links.length > 0 || !NOBODY.test(line.text))
      .slice(0, MOST_MENTIONS);
  return {
    supersededBy: named('supersededBy', SUPERSEDED_BY),
    supersedes: named('supersedes', SUPERSEDES),
    status: status.slice(0, MOST_MENTIONS).map(folded),
  };
}

/**
 * For each superseded file, the file of its successor, where exactly one is meant. `claims` has, for any file, those
 * that say they supersede it.
 */
export function successors(adrs: Linkable[]): { successorOf: Map<string, string>; claims: Map<string, string[]> } {
  const directory = directoryOf(adrs);
  const claims: Directory = new Map();
  for (const { record, mentions } of adrs) {
    if (record.status === 'proposed' || record.status === 'rejected') continue;
    for (const old of filesNamed(mentions.supersedes, record.file, directory)) add(claims, old, record.file);
  }

  const successorOf = new Map<string, string>();
  for (const { record, mentions } of adrs) {
    if (record.status !== 'superseded') continue;
    const seeAlso = mentions.status.filter(({ text }) => /\b(?:see|siehe|voir)\b/.test(text) && !SUPERSEDES.test(text));
    const successor =
      filesNamed(mentions.supersededBy, record.file, directory)[0] ??
      only(claims.get(record.file)) ??
      only(filesNamed(seeAlso, record.file, directory));
    if (successor && !leadsTo(successor, record.file, successorOf)) successorOf.set(record.file, successor);
  }
  return { successorOf, claims };
}

function folded({ text, links }: Line): Line {
  return { text: fold(text.slice(0, LONGEST_MENTION)).replaceAll('`', ''), links: links.slice(0, MOST_MENTIONS) };
}

function after(verb: RegExp, { text, links }: Line): Line[] {
  const match = verb.exec(text);
  if (!match || !LEAD_IN.test(text.slice(0, match.index))) return [];
  const rest = text.slice(match.index + match[0].length).replace(/^[ :]+/, '');
  return PARTLY.test(rest) ? [] : [{ text: rest, links }];
}

function directoryOf(adrs: Linkable[]): Directory {
  const directory: Directory = new Map();
  for (const { record } of adrs) {
    const { file, summary } = record;
    const number = numberOf(file);
    const numbers = number === undefined ? [] : [`number ${number}`, `number ${number} in ${posix.dirname(file)}`];
    const keys = [`path ${fold(file)}`, `name ${fold(stemOf(file))}`, `title ${fold(summary)}`, ...numbers];
    for (const key of keys) add(directory, key, file);
  }
  return directory;
}

function filesNamed(mentions: Line[], from: string, directory: Directory): string[] {
  const folder = posix.dirname(from);
  const byPath = (link: string): string[] => {
    const path = fold(link.replace(/[#?].*/s, ''));
    const name = stemOf(/\.[a-z]+$/.test(path) ? path : `${posix.basename(path)}.md`);
    return unique(directory.get(`path ${posix.join(fold(folder), path)}`) ?? directory.get(`name ${name}`));
  };
  // Each folder may number its records from 1, so a number means the one in the same folder when there is one.
  const byNumber = (number: number): string[] =>
    unique(directory.get(`number ${number} in ${folder}`) ?? directory.get(`number ${number}`));

  const files = mentions.flatMap(({ text, links }) => {
    const paths = [...links, ...(text.match(/[\w./]+-[\w./-]*\w/g) ?? [])].flatMap(byPath);
    if (paths.length > 0) return paths;
    // A link to another site names another team's record, whatever its number.
    if (links.some((link) => link.includes('://'))) return [];
    const numbered = [...text.matchAll(NUMBER)].flatMap((match) => byNumber(Number(match[1] ?? match[2])));
    return numbered.length > 0 ? numbered : unique(directory.get(`title ${text.replace(/^"|"?\.?$/g, '')}`));
  });
  return [...new Set(files)].filter((file) => file !== from);
}

function leadsTo(start: string, goal: string, successorOf: Map<string, string>): boolean {
  let file: string | undefined = start;
  while (file !== undefined && file !== goal) file = successorOf.get(file);
  return file === goal;
}

function add(directory: Directory, key: string, file: string): void {
  const files = directory.get(key);
  if (files) files.push(file);
  else directory.set(key, [file]);
}

function unique(files: string[] | undefined): string[] {
  return files?.length === 1 ? files : [];
}

function only(files: string[] | undefined): string | undefined {
  return unique(files)[0];
}
