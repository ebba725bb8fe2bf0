import { listMembers } from '@onrecord/store/members';
import { findRecord, listRecords, type RecordFilter, type StoredRecord } from '@onrecord/store/records';
import type { Kind, Status } from '@onrecord/store/schema/records';
import type { Call } from '../call.ts';
import { hashOf, idIn } from '../ids.ts';
import { listOf, mention } from '../quote.ts';
import { Refusal } from '../refusal.ts';
import { search } from '../search/search.ts';
import { requireDay } from './days.ts';
import { membersNamed } from './people.ts';

/** The statuses that can be asked for. Retracted records and unaccepted suggestions are never listed. */
export const FINDABLE = ['active', 'replaced', 'open', 'decided', 'dropped'] as const satisfies readonly Status[];

/** As typed. With no words to search for, it lists the newest. */
export interface Question {
  query?: string;
  also?: readonly string[];
  kind?: Kind;
  status?: (typeof FINDABLE)[number];
  by?: string;
  since?: string;
  until?: string;
  limit: number;
  cursor?: string;
}

export interface Findings {
  records: StoredRecord[];
  searched: boolean;
  /** The best result covers little of the question. */
  weak: boolean;
  unknownWords: string[];
  notes: string[];
  /** The cursor for what follows the first `shown` records, if anything does. */
  cursorAfter(shown: number): string | undefined;
}

async function filterOf(
  { scope, caller, today }: Call,
  { kind, status, by, since, until }: Question,
): Promise<RecordFilter> {
  const authors = by === undefined ? undefined : membersNamed(by, await listMembers(scope), caller);
  return {
    kind,
    status,
    authorIds: authors?.map(({ id }) => id),
    since: since && requireDay(since, 'since', today),
    until: until && requireDay(until, 'until', today),
  };
}

/** Tells a filter that nothing can pass from a record that holds nothing. */
function notesOn({ authorIds, since, until }: RecordFilter, { by = '' }: Question, today: string): string[] {
  if (authorIds?.length === 0)
    return [`No member is called ${mention(by)}. Send a member's name or e-mail address as \`by\`.`];
  if (since && since > today)
    return [`\`since\` is ${since}, which is in the future. Send a past day, or "30 days ago".`];
  if (since && until && since > until) return ['`since` is later than `until`. Send them the other way round.'];
  return [];
}

/** A cursor is a place in a list, after a mark that tells which list. */
function placeIn(cursor: string, mark: string, shape: RegExp): string {
  const place = cursor.slice(mark.length);
  if (cursor.startsWith(mark) && shape.test(place)) return place;
  throw new Refusal(
    'invalid',
    'That `cursor` belongs to another search. Send it with the same query and filters as before, or leave it out.',
  );
}

export async function findRecordsFor(call: Call, question: Question): Promise<Findings> {
  const { query, also = [], limit, cursor } = question;
  const filter = await filterOf(call, question);
  const notes = notesOn(filter, question, call.today);
  const mark = `${hashOf(JSON.stringify([query, also, filter]))
    .replace(/[-_]/g, '')
    .slice(0, 6)}.`;
  const [first, ...rest] = query === undefined ? also : [query, ...also];

  if (first === undefined) {
    const [on, seq] = cursor ? placeIn(cursor, mark, /^\d{4}-(0\d|1[0-2])-([0-2]\d|3[01])\.\d{1,9}$/).split('.') : [];
    const after = on ? { on: requireDay(on, 'cursor', call.today), seq: Number(seq) } : undefined;
    const found = await listRecords(call.scope, filter, { after, limit: limit + 1 });
    const cursorAfter = (shown: number): string | undefined =>
      found[shown] && `${mark}${found[shown - 1]?.on}.${found[shown - 1]?.seq}`;
    return { records: found.slice(0, limit), searched: false, weak: false, unknownWords: [], notes, cursorAfter };
  }

  const id = idIn(first.trim());
  const named = id && (await findRecord(call.scope, id));
  if (named && FINDABLE.some((status) => status === named.status))
    return { records: [named], searched: true, weak: false, unknownWords: [], notes, cursorAfter: () => undefined };

  const offset = cursor ? Number(placeIn(cursor, mark, /^\d{1,6}$/)) : 0;
  const { records, more, weak, unknownWords, corrections } = await search(call.scope, {
    query: first,
    also: rest,
    filter,
    offset,
    limit,
  });
  if (corrections.length > 0) {
    notes.push(
      `Read ${listOf(corrections.slice(0, 5).map(({ typed, read }) => `${mention(typed)} as ${mention(read)}`))}.`,
    );
  }
  const cursorAfter = (shown: number): string | undefined =>
    more || shown < records.length ? `${mark}${offset + shown}` : undefined;
  return {
    records,
    searched: true,
    weak: weak && records.length > 0,
    unknownWords: unknownWords.slice(0, 8),
    notes,
    cursorAfter,
  };
}

/** What a reply says when a search has found nothing, or nothing much. */
export function doubtAbout({ records, searched, weak, unknownWords }: Findings): string | undefined {
  if (!searched || (records.length > 0 && !weak)) return undefined;
  const verdict = weak ? 'Weak match: these cover little of the question' : 'Nothing on record matches';
  const nowhere =
    unknownWords.length > 0
      ? ` These words appear nowhere in the record: ${unknownWords.map(mention).join(', ')}.`
      : '';
  return `${verdict}, so the team may not have decided this.${nowhere}`;
}
