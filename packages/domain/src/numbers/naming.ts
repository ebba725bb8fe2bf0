import { decisionsWaitingFor, listNumbers, type StoredNumber, saveNumber, unknownNames } from '@onrecord/store/numbers';
import type { StoredRecord } from '@onrecord/store/records';
import { closeNames, nameKey } from '@onrecord/text/names';
import { type Call, type Caller, type Context, recordEvents, writing } from '../call.ts';
import { newId } from '../ids.ts';
import { tidyName } from '../organization/names.ts';
import { mention } from '../quote.ts';
import { saveChanges } from '../records/changes.ts';
import { withDeadlineSettled } from '../records/goals.ts';
import { noSuchId } from '../records/lookup.ts';
import { Refusal } from '../refusal.ts';
import { suggestRevisiting } from '../suggestions.ts';
import { closeNumbers, numberNamed } from './names.ts';

const MOST_ALIASES = 50;
const MOST_NEAR_MISSES = 3;

export interface Named {
  number: StoredNumber;
  isNew: boolean;
  /** The decisions that were waiting for one of its names. */
  linked: StoredRecord[];
  notes: string[];
}

/** People seldom name a number the same way twice, so decisions that wait under a close name get a note. */
async function linkWaiting(call: Call, number: StoredNumber, notes: string[]): Promise<StoredRecord[]> {
  const unknown = await unknownNames(call.scope);
  if (unknown.length === 0) return [];
  const its = unknown.filter((name) => numberNamed(name, [number]));
  const others = unknown.filter((name) => !its.includes(name));
  const [waiting, nearMisses] = await Promise.all([
    decisionsWaitingFor(call.scope, its),
    decisionsWaitingFor(call.scope, closeNames(number.name, others), MOST_NEAR_MISSES),
  ]);
  for (const { id, unknownMetric } of nearMisses) {
    notes.push(
      `${id} still waits for ${mention(unknownMetric ?? '')}. If that is this number, send report_decision that \`id\` with this \`metric\`.`,
    );
  }
  const changes = waiting.map((before) => ({
    before,
    after: withDeadlineSettled({ ...before, metric: number.name, unknownMetric: null }),
    action: 'linked',
    other: number.id,
  }));
  await saveChanges(call, changes);
  return changes.map(({ after }) => after);
}

function withAliases(
  number: StoredNumber,
  aliases: readonly string[],
  numbers: readonly StoredNumber[],
  notes: string[],
): StoredNumber {
  let named = number;
  for (const alias of aliases) {
    const holder = numberNamed(alias, [named, ...numbers]);
    if (!holder && nameKey(alias) !== '') named = { ...named, aliases: [...named.aliases, alias] };
    else if (holder?.id !== number.id) {
      const why = holder ? `it already names ${mention(holder.name)}` : 'it has no letter or digit';
      notes.push(`The alias ${mention(alias)} was not kept, because ${why}. Send another.`);
    }
  }
  if (named.aliases.length > MOST_ALIASES)
    throw new Refusal('invalid', `A number can have at most ${MOST_ALIASES} aliases.`);
  return named;
}

async function save(
  call: Call,
  before: StoredNumber | undefined,
  after: StoredNumber,
  notes: string[] = [],
): Promise<StoredRecord[]> {
  const renamed = before?.aliases !== after.aliases;
  if (!renamed && before?.unit === after.unit) return [];
  const { name, unit, aliases } = after;
  const detail = before && { was: { unit: before.unit, aliases: before.aliases } };
  await saveNumber(call.scope, after);
  await recordEvents(call, [
    { subject: after.id, action: before ? 'number_changed' : 'number_created', args: { name, unit, aliases }, detail },
  ]);
  return renamed ? linkWaiting(call, after, notes) : [];
}

/** The number by that name, made known if it wasn't, with any unit or aliases that it lacked. */
export async function nameNumber(
  call: Call,
  sent: { metric: string; unit?: string; aliases?: string[] },
): Promise<Named> {
  const { metric, unit } = sent;
  if (nameKey(metric) === '')
    throw new Refusal('invalid', `${mention(metric)} can't name a number. Send a name with a letter or digit.`);
  const numbers = await listNumbers(call.scope);
  const known = numberNamed(metric, numbers);
  const notes: string[] = [];

  const close = known ? '' : closeNumbers(metric, numbers);
  if (close)
    notes.push(
      `This is a new number, close in name to ${close}. If that was meant, retract what was recorded here, and use that name.`,
    );
  if (known?.unit && unit && nameKey(unit) !== nameKey(known.unit)) {
    notes.push(
      `Its unit stays ${mention(known.unit)}, and nothing was converted from ${mention(unit)}. If the value needs converting, record the same day again.`,
    );
  }

  const base = known ?? { id: newId('number'), name: metric, unit: null, aliases: [] };
  const number = withAliases({ ...base, unit: base.unit ?? unit ?? null }, sent.aliases ?? [], numbers, notes);
  return { number, isNew: !known, linked: await save(call, known, number, notes), notes };
}

/** Gives a known number another alias or a new unit, without a reading. */
export function describeNumber(
  context: Context,
  caller: Caller,
  id: string,
  typed: { alias?: string; unit?: string },
): Promise<void> {
  return writing(context, caller, async (call) => {
    const numbers = await listNumbers(call.scope);
    const before = numbers.find((number) => number.id === id);
    if (!before) throw noSuchId('number');
    const unit = typed.unit?.trim() ? tidyName(typed.unit, 'A unit') : before.unit;
    const aliases = typed.alias?.trim() ? [tidyName(typed.alias, 'An alias')] : [];
    const faults: string[] = [];
    const after = withAliases({ ...before, unit }, aliases, numbers, faults);
    if (faults[0]) throw new Refusal('conflict', faults[0]);
    await suggestRevisiting(call, await save(call, before, after));
  });
}
