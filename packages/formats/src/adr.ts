import { stripVTControlCharacters } from 'node:util';
import type { Day } from '@onrecord/text/days';
import { dayOf } from './adr/day.ts';
import { type Outline, readOutline } from './adr/outline.ts';
import { notARecord, unreadable } from './adr/skipping.ts';
import { type AdrStatus, statusOf } from './adr/status.ts';
import { type Linkable, mentionsIn, successors } from './adr/successors.ts';
import { titleOf } from './adr/title.ts';
import { excerpt, whyOf } from './adr/why.ts';

export type Adr = {
  file: string;
  summary: string;
  /** A plain-text excerpt of the reason. */
  why?: string;
  status: AdrStatus;
  /** The status as the file words it. */
  statusText?: string;
  on?: Day;
  /** The `file` of the record that supersedes this one. Following successors never leads in a circle. */
  successor?: string;
  /** What the file seems to say and was not taken up. */
  doubts?: Doubt[];
  document: string;
};
export type Doubt = { about: 'status' | 'date' | 'successor'; text: string };
export type AdrFile = { path: string; text: string };
export type SkippedFile = { file: string; reason: string };
export type ReadFile = (Linkable & { record: Adr }) | SkippedFile;

const LONGEST_SUMMARY = 1000;
/** Parsing a megabyte of dense markup takes seconds, and a record's facts stand near its top. */
const LONGEST_OUTLINE = 100_000;

/** Every file comes back once, in the order given: as a record linked to its successor, or as skipped with the reason. */
export function asFolder(read: readonly ReadFile[]): { records: Adr[]; skipped: SkippedFile[] } {
  const found = read.filter((each) => 'record' in each);
  const { successorOf, claims } = successors(found);
  return {
    records: found.map(({ record }) => {
      const successor = successorOf.get(record.file);
      if (successor) return { ...record, successor };
      const claimant = record.status === 'accepted' && claims.get(record.file)?.[0];
      return claimant
        ? { ...record, doubts: [...(record.doubts ?? []), { about: 'successor', text: claimant }] }
        : record;
    }),
    skipped: read.filter((each) => 'reason' in each),
  };
}

export function readAdr({ path: file, text }: AdrFile): ReadFile {
  const fault = unreadable(file, text);
  if (fault) return { file, reason: fault };

  const document = text.replace(/^\uFEFF/, '');
  const outline = readOutline(stripVTControlCharacters(document.slice(0, LONGEST_OUTLINE)));
  const title = titleOf(file, outline);
  const stated = statusOf(outline);
  const reason = notARecord(file, outline, title, stated);
  if (reason) return { file, reason };

  const mentions = mentionsIn(outline);
  const why = whyOf(outline);
  const on = dayOf(file, outline);
  const status = mentions.supersededBy.length > 0 ? 'superseded' : stated.status;
  const doubts = [...(status ? [] : unread(outline, 'status')), ...(on ? [] : unread(outline, 'date'))];
  const record: Adr = {
    file,
    summary: excerpt(title, LONGEST_SUMMARY),
    ...(why && { why }),
    status: status ?? 'accepted',
    ...(stated.text && { statusText: excerpt(stated.text, LONGEST_SUMMARY) }),
    ...(on && { on }),
    ...(doubts.length > 0 && { doubts }),
    document,
  };
  return { record, mentions };
}

function unread({ parts }: Outline, about: 'status' | 'date'): Doubt[] {
  const part = parts.find(({ label }) => label === about);
  return part ? [{ about, text: part.lines[0]?.text ?? '' }] : [];
}
