import { findRecords, type StoredRecord } from '@onrecord/store/records';
import type { Call } from '../call.ts';
import { listOf } from '../quote.ts';
import { Refusal } from '../refusal.ts';
import { type Change, retryKeyOf } from './changes.ts';
import type { Draft } from './draft.ts';
import { notPossibleNow } from './lookup.ts';

/** The one open proposal with nearly the same words. Closing the wrong one is far worse than missing it. */
export async function proposalMatching(
  call: Call,
  draft: Draft,
  same: readonly StoredRecord[],
): Promise<StoredRecord | undefined> {
  const open = same.filter(({ status }) => status === 'open');
  const [only] = open;
  if (!only || draft.record.proposalId) return undefined;
  const ids = listOf(open.slice(0, 5).map(({ id }) => id));
  const advice = "If the person confirms one, send this decision's `id` with that `proposal`.";
  if (open.length > 1) {
    draft.notes.push(`No proposal was closed, because ${ids} fit equally. ${advice}`);
    return undefined;
  }
  const undone = only.reopenedFrom ? await findRecords(call.scope, only.reopenedFrom) : [];
  const words = retryKeyOf(draft.record.summary);
  if (!undone.some(({ id, summary }) => id === draft.record.id || retryKeyOf(summary) === words)) return only;
  draft.notes.push(`${ids} stays open, because it was reopened after these same words closed it. ${advice}`);
  return undefined;
}

/** Ties the draft to a proposal, from which it takes what it lacks. Returns the proposal's change, if it has one. */
export function decide(call: Call, draft: Draft, proposal: StoredRecord, summarySent: boolean): Change[] {
  const { record } = draft;
  if (record.proposalId === proposal.id) return [];
  if (proposal.status !== 'open') throw notPossibleNow(proposal);
  if (record.proposalId) {
    throw new Refusal(
      'conflict',
      `${record.id} already decides ${record.proposalId}. Report a new decision for ${proposal.id}, or undo the other with retract and \`reopen: true\`.`,
    );
  }

  const taken = (['why', 'goal'] as const).filter((field) => record[field] === null && proposal[field] !== null);
  for (const field of taken) record[field] = proposal[field];
  if (taken.length > 0 && summarySent && retryKeyOf(record.summary) !== retryKeyOf(proposal.summary)) {
    draft.notes.push(
      `The summary differs from the proposal's, and its ${listOf(taken.map((field) => `\`${field}\``))} ${taken.length > 1 ? 'were' : 'was'} taken over. If that doesn't fit what was chosen, send the right text with \`id\` and \`correct: true\`.`,
    );
  }
  record.proposalId = proposal.id;
  record.copiedFrom = [...new Set([...(record.copiedFrom ?? []), proposal.id])];
  const after: StoredRecord = { ...proposal, status: 'decided', decisionId: record.id, closedBy: call.caller.memberId };
  return [{ before: proposal, after, action: 'decided', other: record.id }];
}

export function reopened(proposal: StoredRecord): StoredRecord {
  return { ...proposal, status: 'open', decisionId: null, closedBy: null, reason: null };
}
