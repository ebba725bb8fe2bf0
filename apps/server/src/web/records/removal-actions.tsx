import { eraseRecord } from '@onrecord/domain/records/erasing';
import { mayAlter } from '@onrecord/domain/records/lookup';
import { Refusal } from '@onrecord/domain/refusal';
import { retract as retractTool } from '@onrecord/domain/tools/retract';
import { LISTED } from '@onrecord/store/records';
import { Checkbox } from '../kit/forms.tsx';
import { toRecord, write } from '../kit/tools.ts';
import type { Action } from './action.ts';
import { ReasonField } from './fields.tsx';

export const retract: Action = {
  label: 'Retract',
  title: 'Retract this record',
  lead: 'For something recorded in error. It leaves search and stays in the history. What it had closed or replaced is restored.',
  grave: true,
  offered: (record, caller) => LISTED.includes(record.status) && mayAlter(caller, record),
  fields: () => <ReasonField hint="What the error was." />,
  run: async (c, { id }, { reason }) => toRecord(await write(c, retractTool, { id, reason }), 'Retracted.'),
};

export const erase: Action = {
  label: 'Erase text',
  title: 'Erase this record’s text',
  lead: 'For a pasted secret or personal data. The text goes from the record, its history, search and wherever it was copied. Who did what and when stays.',
  grave: true,
  offered: (_record, { role }) => role === 'admin',
  fields: () => <Checkbox label="I understand that this can’t be undone." name="sure" required />,
  run: async (c, { id }, { sure }) => {
    if (!sure) throw new Refusal('invalid', 'Nothing was erased. Tick the box to confirm.');
    const others = await eraseRecord(c.var.service, c.var.caller, id);
    const notes = others.length > 0 ? [`Copies were erased from ${others.join(', ')} too.`] : [];
    return { to: `/records/${id}`, message: 'The text is erased.', notes };
  },
};
