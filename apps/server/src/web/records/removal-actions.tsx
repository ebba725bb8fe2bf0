import { eraseRecord, sharingText } from '@onrecord/domain/erasing/erase-record';
import { LISTED } from '@onrecord/domain/model';
import { mayAlter } from '@onrecord/domain/records/lookup';
import { Refusal } from '@onrecord/domain/refusal';
import { retract as retractTool } from '@onrecord/domain/tools/retract';
import { listed, named, say } from '@onrecord/domain/wording/phrase';
import { cut } from '@onrecord/domain/wording/quote';
import { Checkbox } from '../../ui/fields.tsx';
import { Link } from '../../ui/words.tsx';
import { goTo, toRecord, useTool } from '../writes.ts';
import type { Action } from './action.ts';
import { ReasonField } from './fields.tsx';

export const retract: Action = {
  label: 'Retract',
  title: 'Retract this record',
  lead: 'For something recorded in error. It leaves search and stays in the history. What it had closed or replaced is restored.',
  grave: true,
  offered: (record, caller) => LISTED.includes(record.status) && mayAlter(caller, record),
  fields: () => <ReasonField hint="What the error was." />,
  run: async ({ c, call, record: { id }, typed: { reason } }) =>
    toRecord(c, await useTool(call, retractTool, { id, reason })),
};

export const erase: Action = {
  label: 'Erase text',
  title: 'Erase this record’s text',
  lead: 'For a pasted secret or personal data. The text goes from the record, its comments, its history, search and wherever it was copied. Who did what and when stays.',
  grave: true,
  offered: (_record, { role }) => role === 'admin',
  fields: async (record, call) => {
    const others = await sharingText(call, record);
    return (
      <>
        {others.length > 0 && (
          <fieldset class="stack">
            <legend>
              These records share text with it. They lose what was copied, and keep the rest unless you erase them too:
            </legend>
            {others.map(({ id, kind, summary }) => (
              <Checkbox name={`also.${id}`} label={`Erase the ${kind} “${cut(summary, 120)}” too`} />
            ))}
          </fieldset>
        )}
        <p class="muted">
          What someone typed again in another record is no copy. To reach that too, or to keep the rest of this record,{' '}
          <Link to="/organization/erase">erase one string everywhere</Link>.
        </p>
        <Checkbox label="I understand that this can’t be undone." name="sure" required />
      </>
    );
  },
  run: async ({ c, call, record, typed }) => {
    if (!typed.sure) throw new Refusal('invalid', 'Nothing was erased. Tick the box to confirm.');
    const also = (await sharingText(call, record)).filter(({ id }) => typed[`also.${id}`]);
    for (const { id } of also) await eraseRecord(call, id);
    const { copies, remaining } = await eraseRecord(call, record.id);
    const others = also.length + copies.filter(({ id }) => !typed[`also.${id}`]).length;
    const said = say`This record’s text is erased${others > 0 && `, and text went from ${others} other ${others === 1 ? 'record' : 'records'} too`}.`;
    // The summary may have gone as a copy, and then names nothing.
    const names = remaining.map((each, at) => say`${at === 0 ? 'The' : 'the'} ${each.kind} ${named(each)}`);
    const offer = say`${listed(names)} still ${remaining.length === 1 ? 'holds text of its' : 'hold text of their'} own, which may have what you meant to erase. Open ${remaining.length === 1 ? 'it' : 'each'} to check, and choose “Erase text” there.`;
    return goTo(c, `/records/${record.id}`, said, { notes: remaining.length > 0 ? [offer] : [] });
  },
};
