import { type Caller, type Context, writing } from '@onrecord/domain/call';
import { nameNumber } from '@onrecord/domain/numbers/naming';
import { addReadings } from '@onrecord/domain/numbers/readings';
import { callerOnWeb } from '@onrecord/domain/organization/members';
import { createOrganization } from '@onrecord/domain/organization/organizations';
import { newRecord, saveChanges } from '@onrecord/domain/records/changes';
import type { StoredRecord } from '@onrecord/store/records';
import { addDays } from '@onrecord/text/days';
import { type Corpus, chance } from './corpus.ts';

const AT_ONCE = 500;
const NUMBERS = 20;
const WEEKS = 150;

/** Of every hundred: 80 decisions, 12 open proposals and 8 dropped. A tenth of the decisions have a number and a day. */
function particulars(
  seq: number,
  on: string,
  numbers: number,
): Pick<StoredRecord, 'kind' | 'status'> & Partial<StoredRecord> {
  const luck = chance(seq, 5);
  if (luck < 0.12) return { kind: 'proposal', status: 'open' };
  if (luck < 0.2) return { kind: 'proposal', status: 'dropped', reason: 'Not worth the effort this year.' };
  if (luck < 0.92) return { kind: 'decision', status: 'active' };
  const verdict = luck < 0.97 ? 'worked' : null;
  const metric = `number ${seq % numbers}`;
  return { kind: 'decision', status: 'active', metric, direction: 'up', judgeBy: addDays(on, 90), verdict };
}

/** Writes three years of records through the code that the tools use, many to a transaction. Returns some of their ids. */
export async function fill(context: Context, caller: Caller, corpus: Corpus, size: number): Promise<string[]> {
  const numbers = Math.min(NUMBERS, Math.ceil(size / 100));
  await writing(context, caller, async (call) => {
    for (let each = 0; each < numbers; each++) {
      const { number } = await nameNumber(call, { metric: `number ${each}` });
      const weekly = Array.from({ length: Math.min(WEEKS, size) }, (_, week) => ({
        on: addDays(call.today, -7 * week),
        value: Math.round(100 + 20 * chance(week, each)),
        sent: {},
      }));
      await addReadings(call, number, weekly);
    }
  });

  const ids: string[] = [];
  for (let done = 0; done < size; done += AT_ONCE) {
    await writing(context, caller, async (call) => {
      const changes = Array.from({ length: Math.min(AT_ONCE, size - done) }, (_, at) => {
        const seq = done + at + 1;
        const on = addDays(call.today, -Math.floor(7 * WEEKS * (1 - seq / size)));
        const text = corpus.text(seq);
        const after = newRecord(call, { ...text, seq, on, ...particulars(seq, on, numbers) });
        return { after, action: after.kind === 'decision' ? 'reported' : 'proposed', args: { ...text } };
      });
      await saveChanges(call, changes);
      ids.push(...changes.filter(({ after }) => after.seq % Math.ceil(size / 200) === 0).map(({ after }) => after.id));
    });
  }
  return ids;
}

export async function addNeighbours(context: Context, corpus: Corpus, count: number, size: number): Promise<void> {
  for (let each = 0; each < count; each++) {
    const person = { id: `neighbour ${each}`, name: 'Sample Neighbour', email: null };
    const orgId = await createOrganization(context, person, `Neighbour ${each}`);
    await fill(context, (await callerOnWeb(context, person.id, orgId)) as Caller, corpus, size);
  }
}
