import { eraseDocument } from '@onrecord/store/documents';
import { historyOf, rewriteEvent, type StoredEvent } from '@onrecord/store/events';
import { copiesOf, findRecords, type StoredRecord } from '@onrecord/store/records';
import type { Scope } from '@onrecord/store/scope';
import { listIn } from '../arguments.ts';
import { type Caller, type Context, requireAdmin, writing } from '../call.ts';
import { type Change, differs, saveChanges } from './changes.ts';
import { requireRecord } from './lookup.ts';

export const ERASED = '[erased]';

const OPTIONAL_TEXT = [
  'why',
  'words',
  'decider',
  'goal',
  'unknownMetric',
  'judgeByAsTyped',
  'reason',
  'lesson',
] as const;

/** The names under which an event holds people's text, among its arguments or overwritten values. */
const TEXT_IN_EVENTS = ['summary', 'why', 'words', 'goal', 'alternatives', 'reason', 'lesson'];

/** A text this long is taken for a copy wherever it stands. A shorter one must be the whole of a field. */
const TELLING_LENGTH = 12;

type IsCopy = (text: string) => boolean;

function withoutText(record: StoredRecord, isCopy: IsCopy): StoredRecord {
  const after = { ...record };
  for (const field of OPTIONAL_TEXT) if (isCopy(record[field] ?? '')) after[field] = null;
  if (after.decider === null) after.deciderId = null;
  if (record.alternatives?.some(isCopy)) {
    const kept = record.alternatives.filter((option) => !isCopy(option));
    after.alternatives = kept.length > 0 ? kept : null;
  }
  return isCopy(record.summary) ? { ...after, summary: ERASED, retryKey: null, erased: true } : after;
}

/** Every text that the records hold now or once held. */
function textsOf(records: readonly StoredRecord[], events: readonly StoredEvent[]): string[] {
  const now = records.flatMap((record) => [
    record.summary,
    record.alternatives,
    record.why,
    record.words,
    record.goal,
    record.reason,
    record.lesson,
  ]);
  const once = events
    .flatMap(({ args, detail }) => [args, detail?.was])
    .flatMap((fields) => TEXT_IN_EVENTS.map((name) => Reflect.get(fields ?? {}, name)));
  return [...now, ...once]
    .flat()
    .flatMap((text) => (typeof text === 'string' && text.trim() !== '' && text !== ERASED ? [text.trim()] : []));
}

/** The record, those that took text from it or gave it text, and so on outwards. */
async function familyOf(scope: Scope, record: StoredRecord): Promise<StoredRecord[]> {
  const family = new Map([[record.id, record]]);
  for (let newest = [record]; newest.length > 0; ) {
    const found = await Promise.all([
      copiesOf(
        scope,
        newest.map(({ id }) => id),
      ),
      findRecords(
        scope,
        newest.flatMap(({ copiedFrom }) => copiedFrom ?? []),
      ),
    ]);
    newest = found.flat().filter(({ id }) => !family.has(id));
    for (const each of newest) family.set(each.id, each);
  }
  return [...family.values()];
}

function scrubbed(value: StoredEvent['args'], isCopy: IsCopy): StoredEvent['args'] {
  const holdsCopy = (sent: unknown): boolean =>
    typeof sent === 'string' && [sent, ...listIn(sent)].some((entry) => isCopy(String(entry)));
  return JSON.parse(JSON.stringify(value, (_name, each) => (holdsCopy(each) ? ERASED : each)));
}

/**
 * Erases a record's text from everywhere it was copied, for a pasted secret or personal data. The record itself, who
 * did what and when all stay. Returns the ids of the other records that lost text.
 */
export async function eraseRecord(context: Context, caller: Caller, id: string): Promise<string[]> {
  requireAdmin(caller, "erase a record's text");
  return writing(context, caller, async (call) => {
    const { scope } = call;
    const family = await familyOf(scope, await requireRecord(call, id, 'id'));
    const events = await historyOf(
      scope,
      family.map((record) => record.id),
    );

    // A suggestion about it quotes it, possibly cut short, so all of its text goes too.
    const whole = family.filter((record) => record.id === id || record.suggestedFor === id);
    const isWhole = (subject: string): boolean => whole.some((record) => record.id === subject);
    const own = textsOf(
      family.slice(0, 1),
      events.filter(({ subject }) => subject === id),
    );
    const texts = [...own, ...whole.slice(1).flatMap(({ summary, why }) => [summary, why ?? summary])];
    const isCopy: IsCopy = (text) =>
      texts.some((erased) =>
        erased.length < TELLING_LENGTH
          ? text.trim() === erased || text.includes(`“${erased}”`)
          : text.includes(erased.slice(0, 500)),
      );

    const changes: Change[] = [];
    for (const before of family) {
      const after = withoutText(before, isWhole(before.id) ? () => true : isCopy);
      if (!isWhole(before.id) && !differs(before, after)) continue;
      if (after.erased) await eraseDocument(scope, before.id);
      changes.push({
        before,
        after,
        action: 'erased',
        other: before.id === id ? null : id,
        document: after.erased ? null : undefined,
      });
    }
    for (const { seq, subject, args, detail } of events) {
      await rewriteEvent(
        scope,
        seq,
        isWhole(subject)
          ? { args: null, detail: null }
          : { args: scrubbed(args, isCopy), detail: scrubbed(detail, isCopy) },
      );
    }
    await saveChanges(call, changes);
    return changes.map(({ after }) => after.id).filter((changed) => changed !== id);
  });
}
