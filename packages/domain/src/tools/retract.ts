import { findReading } from '@onrecord/store/numbers';
import { findRecords, replacedBy, type StoredRecord } from '@onrecord/store/records';
import { flag, id, text } from '../arguments.ts';
import type { Call } from '../call.ts';
import { kindOfId } from '../ids.ts';
import { LIMITS } from '../limits.ts';
import { retractReading } from '../numbers/readings.ts';
import { readingLine, readingView } from '../numbers/view.ts';
import { type Change, saveChanges } from '../records/changes.ts';
import { reopened } from '../records/deciding.ts';
import {
  mayAlter,
  noSuchId,
  notPossibleNow,
  requireAuthorOrAdmin,
  requireKind,
  requireRecord,
} from '../records/lookup.ts';
import { splicedOut } from '../records/replacing.ts';
import { Refusal } from '../refusal.ts';
import type { Answer } from '../replies/answer.ts';
import { written } from '../replies/lines.ts';
import { withdrawAfterRetracting } from '../suggestions.ts';
import { defineTool, type Sent } from '../tool.ts';

export const retract = defineTool({
  name: 'retract',
  title: 'Retract a mistake',
  description:
    'Take back a decision, proposal or reading that was recorded in error: a duplicate, or something never meant. It leaves search and stays in the history, and what a decision had closed or replaced is restored. Not for a change of mind (report_decision with replaces) or a "no" (drop_proposal). For its author or an admin.',
  input: {
    id: id('The decision, proposal or reading (dec_…, pro_…, rea_…).'),
    reason: text(LIMITS.prose, 'What the error was.'),
    reopen: flag(
      "With a decided or dropped proposal's id: undo only that closing. The proposal is open again, and the decision stands.",
    ).optional(),
  },
  writes: true,
  destructive: true,

  run(call, { id, reason, reopen }, sent) {
    if (reopen) return reopenProposal(call, id, sent);
    return (kindOfId(id) === 'reading' ? retractOneReading : retractRecord)(call, id, reason, sent);
  },
});

/** This record's proposal, decision or successor, by id. */
async function linksOf(
  { scope }: Call,
  record: StoredRecord,
): Promise<(id: string | null) => StoredRecord | undefined> {
  const ids = [record.proposalId, record.decisionId, record.replacedBy].filter((each) => each !== null);
  const linked = await findRecords(scope, ids);
  return (id) => linked.find((each) => each.id === id);
}

function untied(decision: StoredRecord | undefined): Change[] {
  return decision
    ? [{ before: decision, after: { ...decision, proposalId: null }, action: 'untied', other: decision.proposalId }]
    : [];
}

async function retractRecord(call: Call, id: string, reason: string, sent: Sent): Promise<Answer> {
  const before = await requireRecord(call, id, 'id');
  if (['retracted', 'suggested', 'dismissed'].includes(before.status)) throw notPossibleNow(before);
  requireAuthorOrAdmin(call.caller, before, 'retract');
  const [linked, earlier] = await Promise.all([linksOf(call, before), replacedBy(call.scope, id)]);
  const [proposal, decision] = [linked(before.proposalId), linked(before.decisionId)];
  if (decision?.status === 'active') {
    throw new Refusal(
      'conflict',
      `${id} can't be retracted while its decision ${decision.id} stands. Retract that first, or send \`reopen: true\` if it closed this proposal by mistake.`,
    );
  }

  const after: StoredRecord = {
    ...before,
    status: 'retracted',
    reason,
    proposalId: null,
    decisionId: null,
    replaces: null,
    replacedBy: null,
  };
  const others: Change[] = [
    ...splicedOut(before, earlier, linked(before.replacedBy)),
    ...(proposal ? [{ before: proposal, after: reopened(proposal), action: 'reopened', other: id }] : []),
    ...untied(decision),
  ];
  await saveChanges(call, [{ before, after, action: 'retracted', args: sent }, ...others]);
  await withdrawAfterRetracting(call, [after]);

  const effects: Record<string, string> = { restored: 'stands again', reopened: 'is open again' };
  const told = others.flatMap((change) =>
    effects[change.action] ? [`${change.after.id} ${effects[change.action]}.`] : [],
  );
  return written(call, after, [`Retracted ${id}. It has left search, and stays in the history.`, ...told].join(' '));
}

async function reopenProposal(call: Call, id: string, sent: Sent): Promise<Answer> {
  const before = await requireKind(call, 'proposal', id, 'id', 'With `reopen`, send the id of the proposal it closed.');
  if (before.status !== 'decided' && before.status !== 'dropped') throw notPossibleNow(before);
  if (before.closedBy !== call.caller.memberId && !mayAlter(call.caller, before))
    throw new Refusal('forbidden', `Only its author, whoever closed it or an admin can reopen ${id}. Ask one of them.`);

  const decision = (await linksOf(call, before))(before.decisionId);
  const after = {
    ...reopened(before),
    ...(decision && { reopenedFrom: [...(before.reopenedFrom ?? []), decision.id] }),
  };
  await saveChanges(call, [
    { before, after, action: 'reopened', other: decision?.id, args: sent },
    ...untied(decision),
  ]);

  const kept = (['why', 'goal'] as const).filter(
    (field) => before[field] !== null && decision?.[field] === before[field],
  );
  const notes = kept.map(
    (field) =>
      `${decision?.id} keeps the proposal's \`${field}\`. If it doesn't fit, send the right one with \`correct: true\`.`,
  );
  return written(
    call,
    after,
    `Proposal ${id} is open again.${decision ? ` Decision ${decision.id} stands on its own.` : ''}`,
    { notes },
  );
}

async function retractOneReading(call: Call, id: string, reason: string, sent: Sent): Promise<Answer> {
  const reading = await findReading(call.scope, id);
  if (!reading) throw noSuchId('id');
  if (reading.status === 'retracted')
    throw new Refusal('conflict', `${id} was already retracted. Record the right value with record_number.`);
  requireAuthorOrAdmin(call.caller, reading, 'retract');

  const earlier = await retractReading(call, reading, reason, sent);
  const record = readingView({ ...reading, status: 'retracted', reason });
  const message = `Retracted reading ${id}.${earlier ? ` The one it had corrected, ${earlier.value} (${earlier.id}), counts again.` : ''}`;
  return { message, lines: [readingLine(record)], data: { record } };
}
