import { mayAlter } from '@onrecord/domain/records/lookup';
import { answerSuggestion } from '@onrecord/domain/tools/answer-suggestion';
import { dropProposal } from '@onrecord/domain/tools/drop-proposal';
import { reportDecision } from '@onrecord/domain/tools/report-decision';
import { retract } from '@onrecord/domain/tools/retract';
import { Choices } from '../kit/forms.tsx';
import { toRecord, write } from '../kit/tools.ts';
import type { Action } from './action.ts';
import { DecisionFields, ReasonField } from './fields.tsx';

export const decide: Action = {
  label: 'Decide',
  title: 'Decide this proposal',
  lead: 'It becomes a decision of yours. A why or goal that you leave empty is taken from the proposal.',
  offered: ({ status }) => status === 'open',
  fields: ({ summary, alternatives }, numbers) =>
    alternatives ? (
      <>
        <div class="options">
          <Choices
            label="What was chosen?"
            name="summary"
            value={summary}
            options={[summary, ...alternatives].map((option) => [option, option])}
            hint="If you choose an alternative, give its own why."
          />
        </div>
        <DecisionFields numbers={numbers} without={['summary']} />
      </>
    ) : (
      <DecisionFields numbers={numbers} values={{ summary }} />
    ),
  run: async (c, { id }, typed) => toRecord(await write(c, reportDecision, { ...typed, proposal: id }), 'Decided.'),
};

export const setAside: Action = {
  label: 'Set aside',
  title: 'Set this proposal aside',
  lead: 'It stays visible, as an option that was weighed and not chosen.',
  offered: (record, caller) => record.status === 'open' && mayAlter(caller, record),
  fields: () => <ReasonField hint="Whoever has the same idea later will read this." />,
  run: async (c, { id }, typed) => toRecord(await write(c, dropProposal, { ...typed, id }), 'Set aside.'),
};

export const reopen: Action = {
  label: 'Reopen',
  title: 'Reopen this proposal',
  lead: 'It is open again. A decision that closed it still stands, on its own.',
  offered: (record, caller) =>
    ['decided', 'dropped'].includes(record.status) && (mayAlter(caller, record) || record.closedBy === caller.memberId),
  fields: () => <ReasonField hint="Why it should be open again." />,
  run: async (c, { id }, typed) => toRecord(await write(c, retract, { ...typed, id, reopen: true }), 'Open again.'),
};

export const accept: Action = {
  label: 'Accept',
  title: 'Accept this suggestion',
  lead: 'It becomes an open proposal of yours.',
  offered: ({ status }) => status === 'suggested',
  fields: () => <ReasonField required={false} hint="Optional." />,
  run: async (c, { id }, typed) =>
    toRecord(await write(c, answerSuggestion, { ...typed, id, accept: true }), 'Accepted. It is now your proposal.'),
};

export const dismiss: Action = {
  label: 'Dismiss',
  title: 'Dismiss this suggestion',
  lead: 'OnRecord won’t raise it again.',
  offered: ({ status }) => status === 'suggested',
  fields: () => <ReasonField required={false} hint="Optional." />,
  run: async (c, { id }, typed) =>
    toRecord(await write(c, answerSuggestion, { ...typed, id, accept: false }), 'Dismissed.'),
};
