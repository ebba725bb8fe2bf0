import type { NumberView } from '@onrecord/domain/numbers/view';
import { recordNumber } from '@onrecord/domain/tools/record-number';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Field } from '../kit/forms.tsx';
import type { Done } from '../kit/submit.ts';
import { filled, toRecord, write } from '../kit/tools.ts';
import type { Typed, Visit } from '../kit/visit.ts';
import { LABELS } from '../kit/wording.tsx';

export function ReadingFields({ today }: { today: string }): JSX.Element {
  return (
    <>
      <Field label={LABELS.value} name="value" required autocomplete="off" hint="Such as 42, 4.2% or $1,200." />
      <Field label={LABELS.on} name="on" type="date" value={today} />
      <Field label={LABELS.note} name="note" autocomplete="off" />
      <button type="submit">Record the reading</button>
    </>
  );
}

export async function recordReading(c: Visit, typed: Typed): Promise<Done> {
  const written = await write<{ number: NumberView }>(c, recordNumber, filled(typed));
  return { ...toRecord(written, written.message), to: `/numbers/${written.number.id}` };
}
