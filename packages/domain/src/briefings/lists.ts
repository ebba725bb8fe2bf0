import type { Member } from '@onrecord/store/members';
import { latestReadings, type StoredNumber, type StoredReading } from '@onrecord/store/numbers';
import { listRecords, type StoredRecord } from '@onrecord/store/records';
import { listQueue } from '@onrecord/store/review';
import type { Call } from '../call.ts';
import { numberLine, numberView, readingLine, readingView } from '../numbers/view.ts';
import { isCurrent } from '../organization/members.ts';
import { cut, listOf, mention, plural } from '../quote.ts';
import { doubtAbout, findRecordsFor } from '../records/finding.ts';
import { briefView } from '../records/view.ts';
import { type Answer, type Room, withinBudget } from '../replies/answer.ts';
import { listFooter, recordLine, section } from '../replies/lines.ts';

const MOST_RECORDS = 16;
const MOST_READINGS = 12;

interface Group {
  name: string;
  heading: string;
  has(record: StoredRecord): boolean;
}

const BY_STANDING: Group[] = [
  { name: 'stands', heading: 'What stands', has: ({ status }) => status === 'active' },
  { name: 'open', heading: 'What is open', has: ({ status }) => status === 'open' },
  { name: 'not_chosen', heading: 'What was not chosen', has: ({ status }) => status === 'dropped' },
  { name: 'replaced', heading: 'What no longer stands', has: ({ status }) => status === 'replaced' },
  { name: 'learned', heading: 'What was learned', has: ({ verdict }) => verdict !== null },
];

/** `results` holds each record once, and `groups` sorts their ids. The text spells a record out where it first appears. */
function grouped(
  { publicUrl }: Call,
  records: readonly StoredRecord[],
  groups: readonly Group[],
  room: Room,
): { lines: string[]; data: Record<string, unknown> } {
  const shown = records
    .slice(0, room.entries)
    .map((record) => ({ record, view: briefView(record, publicUrl, room.characters) }));
  const members = groups.map((group) => ({ ...group, entries: shown.filter(({ record }) => group.has(record)) }));
  const lines = members.flatMap(({ heading, entries }, i) =>
    section(
      heading,
      entries.map(({ record, view }) =>
        groups.findIndex((group) => group.has(record)) === i
          ? recordLine(view)
          : `${view.id}, above${view.verdict ? `: ${view.verdict}` : ''}${view.lesson ? `, ${mention(view.lesson)}` : ''}`,
      ),
    ),
  );
  const more = shown.length < records.length;
  return {
    lines: [
      ...lines,
      ...(more ? ['There are more: recall can page through them.'] : []),
      ...(shown.length > 0 ? [listFooter(publicUrl)] : []),
    ],
    data: {
      results: shown.map(({ view }) => view),
      groups: Object.fromEntries(members.map(({ name, entries }) => [name, entries.map(({ view }) => view.id)])),
      ...(more && { more }),
    },
  };
}

function distinct(records: readonly StoredRecord[]): StoredRecord[] {
  return [...new Map(records.map((record) => [record.id, record])).values()];
}

/** The first of each list, then the second of each, so that a long one doesn't crowd out the others. */
function inTurns(lists: readonly StoredRecord[][]): StoredRecord[] {
  const places = lists.flatMap((list) => list.map((record, place) => ({ record, place })));
  return places.sort((a, b) => a.place - b.place).map(({ record }) => record);
}

export async function aboutTopic(call: Call, query: string, also: readonly string[] | undefined): Promise<Answer> {
  const findings = await findRecordsFor(call, { query, also, limit: MOST_RECORDS + 1 });
  const { records, weak, unknownWords, notes } = findings;
  const doubt = doubtAbout(findings);
  return withinBudget(MOST_RECORDS, (room) => {
    const { lines, data } = grouped(call, records, BY_STANDING, room);
    return {
      message:
        doubt ?? `Briefing on ${mention(query)}, from ${plural(Math.min(records.length, room.entries), 'record')}.`,
      lines,
      data: { ...data, ...(weak && { weak }), ...(doubt && { unknown_words: unknownWords }) },
      ...(notes.length > 0 && { notes }),
    };
  });
}

/** The decisions linked to it, then whatever else names it. `asked` is a reading whose id was the subject. */
export async function aboutNumber(call: Call, number: StoredNumber, asked: StoredReading | undefined): Promise<Answer> {
  const [latest, linked, naming] = await Promise.all([
    latestReadings(call.scope, number.name, MOST_READINGS),
    listRecords(call.scope, { metric: number.name }, { limit: MOST_RECORDS + 1 }),
    findRecordsFor(call, { query: number.name, also: number.aliases.slice(0, 4), limit: 6 }),
  ]);
  const records = distinct([...linked, ...(naming.weak ? [] : naming.records)]);
  const newest = latest.find(({ status }) => status === 'current');
  const message = `The number ${mention(number.name)} ${newest ? `was last read as ${newest.value}, on ${newest.on}` : 'has no recent reading that counts'}.`;

  return withinBudget(MOST_RECORDS, (room) => {
    const aliases = number.aliases.slice(0, room.entries).map((alias) => cut(alias, room.characters));
    const view = numberView({ ...number, aliases }, call.publicUrl);
    const all = latest.slice(0, room.entries).map((reading) => readingView(reading, room.characters));
    const readings = all.filter(({ status }) => status === 'current');
    const superseded = all.filter(({ status }) => status !== 'current');
    const record = asked && readingView(asked, 4 * room.characters);
    const { lines, data } = grouped(call, records, BY_STANDING, room);
    return {
      message,
      lines: [
        ...(record ? [readingLine(record)] : []),
        numberLine(view),
        ...section('Recent readings', readings.map(readingLine)),
        ...section('No longer counted', superseded.map(readingLine)),
        ...lines,
      ],
      data: { ...(record && { record }), number: { ...view, readings }, history: superseded, ...data },
    };
  });
}

/** A name may fit several members, and then the briefing covers them all. */
export async function aboutMember(call: Call, meant: readonly Member[]): Promise<Answer> {
  const { scope, today } = call;
  const members = meant.slice(0, 5);
  const ids = members.map(({ id }) => id);
  const [asked, proposed, decided] = await Promise.all([
    Promise.all(ids.map((deciderId) => listQueue(scope, 'to_decide', { deciderId }, today, MOST_RECORDS + 1))),
    listRecords(scope, { authorIds: ids, kind: 'proposal' }, { limit: MOST_RECORDS + 1 }),
    listRecords(scope, { authorIds: ids, kind: 'decision' }, { limit: MOST_RECORDS + 1 }),
  ]);
  const records = distinct(inTurns([decided, proposed, asked.flat()]));
  const isTheirs = ({ authorId }: StoredRecord): boolean => ids.some((id) => id === authorId);
  const groups: Group[] = [
    { name: 'decided', heading: 'Decided', has: (record) => record.kind === 'decision' },
    { name: 'proposed', heading: 'Proposed', has: (record) => record.kind === 'proposal' && isTheirs(record) },
    {
      name: 'to_decide',
      heading: 'Asked to decide',
      has: ({ status, deciderId }) => status === 'open' && ids.some((id) => id === deciderId),
    },
  ];
  const names = listOf(
    members.map((member) => `${mention(member.name)} (${isCurrent(member) ? member.role : 'no longer a member'})`),
  );
  const message = records.length > 0 ? `The latest of ${names}.` : `Nothing is on record by or for ${names}.`;

  return withinBudget(MOST_RECORDS, (room) => {
    const { lines, data } = grouped(call, records, groups, room);
    return { message, lines, data: { members: members.map(({ name, role }) => ({ name, role })), ...data } };
  });
}
