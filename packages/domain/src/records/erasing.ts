import { eraseDocument } from '@onrecord/store/documents';
import { historyOf, rewriteEvent, type StoredEvent } from '@onrecord/store/events';
import { copiesOf, findRecords, type StoredRecord } from '@onrecord/store/records';
import type { Scope } from '@onrecord/store/scope';
import { type Caller, type Context, requireAdmin, writing } from '../call.ts';
import { type Change, differs, saveChanges } from './changes.ts';
import { requireRecord } from './lookup.ts';
import { ERASED, redactedFields, redactedRecord, redacting } from './redacting.ts';

/** The names under which an event holds people's text, among its arguments or overwritten values. */
const TEXT_IN_EVENTS = ['summary', 'why', 'words', 'goal', 'alternatives', 'reason', 'lesson'];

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

/**
 * The record, those that took text from it or gave it text, and so on outwards. A suggestion only quotes others, so
 * erasing it leaves its sources alone.
 */
async function familyOf(scope: Scope, record: StoredRecord): Promise<StoredRecord[]> {
  const family = new Map([[record.id, record]]);
  const start = record.suggestedFor ? { ...record, copiedFrom: null } : record;
  for (let newest = [start]; newest.length > 0; ) {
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

/** The records that the same imported file has been, as its status changed. They share its versions. */
function fromSameFile(id: string, events: readonly StoredEvent[]): string[] {
  const ids = events.flatMap(({ action, subject, other, args }) =>
    other && args?.file && (action === 'decided' || action === 'retracted') ? [subject, other] : [],
  );
  return ids.includes(id) ? ids : [];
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
    const redact = redacting(texts);
    const sameFile = fromSameFile(id, events);

    const changes: Change[] = [];
    for (const before of family) {
      const after = redactedRecord(before, isWhole(before.id) ? () => ERASED : redact);
      if (!isWhole(before.id) && !sameFile.includes(before.id) && !differs(before, after)) continue;
      await eraseDocument(scope, before.id);
      changes.push({ before, after, action: 'erased', other: before.id === id ? null : id, document: null });
    }
    for (const { seq, subject, args, detail } of events) {
      const losesFile = detail?.document && changes.some(({ after }) => after.id === subject);
      const kept = losesFile ? { ...detail, document: undefined } : detail;
      await rewriteEvent(
        scope,
        seq,
        isWhole(subject)
          ? { args: null, detail: null }
          : { args: redactedFields(args, redact), detail: redactedFields(kept, redact) },
      );
    }
    await saveChanges(call, changes);
    return changes.map(({ after }) => after.id).filter((changed) => changed !== id);
  });
}
