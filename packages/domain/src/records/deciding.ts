import { findRecords, type StoredRecord } from '@onrecord/store/records';
import { nearlySame } from '@onrecord/text/matching';
import { termsOf } from '@onrecord/text/search/terms';
import type { Call, Caller } from '../call.ts';
import { Refusal } from '../refusal.ts';
import { requireSameReaders } from '../spaces/readers.ts';
import { type Change, retryKeyOf } from './changes.ts';
import type { Draft } from './draft.ts';
import { notPossibleNow, refuseErased } from './lookup.ts';

export function mayDecide({ deciderOnly, role, memberId }: Caller, { deciderId }: StoredRecord): boolean {
  return !deciderOnly || !deciderId || deciderId === memberId || role === 'admin';
}

/** The one open proposal with nearly the same words. Closing the wrong one is far worse than missing it. */
export async function proposalMatching(
  call: Call,
  { record, notes }: Draft,
  open: readonly StoredRecord[],
): Promise<StoredRecord | undefined> {
  const [proposal] = open;
  if (!proposal || record.proposalId) return undefined;
  const undone = await findRecords(call.scope, proposal.reopenedFrom ?? []);
  const words = retryKeyOf(record.summary);
  if (open.length > 1) notes.push({ code: 'proposals_fit_equally', proposals: open.slice(0, 5) });
  else if (!mayDecide(call.caller, proposal)) notes.push({ code: 'proposal_is_theirs', proposal });
  else if (undone.some(({ id, summary }) => id === record.id || retryKeyOf(summary) === words))
    notes.push({ code: 'proposal_was_reopened', proposal });
  else return proposal;
  return undefined;
}

/** A proposal's options, without the one that a decision's summary chose: the same words, or else the most in common. */
export function optionsNotChosen({ summary, alternatives }: StoredRecord, chosen: string): string[] | null {
  if (!alternatives) return null;
  const options = [summary, ...alternatives];
  const terms = termsOf(chosen).counts;
  const fits = options.map((option) => {
    const own = [...termsOf(option).counts.keys()];
    return nearlySame(option, chosen) ? 2 : own.filter((term) => terms.has(term)).length / (own.length || 1);
  });
  const best = Math.max(...fits);
  return options.filter((_, at) => best < 0.5 || at !== fits.indexOf(best));
}

/** Ties the draft to a proposal, from which it takes what it lacks. Returns the proposal's change, if it has one. */
export function decide({ caller }: Call, draft: Draft, proposal: StoredRecord, summarySent: boolean): Change[] {
  const { record } = draft;
  if (record.proposalId === proposal.id) return [];
  if (proposal.status !== 'open') throw notPossibleNow(proposal);
  refuseErased(proposal);
  if (record.proposalId) throw new Refusal('conflict', { code: 'decides_another', record, proposal });
  if (!mayDecide(caller, proposal)) throw new Refusal('forbidden', { code: 'not_decider', record: proposal });
  requireSameReaders(proposal, record.space);

  const offered = { ...proposal, alternatives: optionsNotChosen(proposal, record.summary) };
  const taken = (['why', 'goal', 'alternatives', 'links', 'repo', 'paths'] as const).filter(
    (field) => record[field] === null && offered[field] !== null && !draft.clear.includes(field),
  );
  Object.assign(record, Object.fromEntries(taken.map((field) => [field, offered[field]])));
  const fields = taken.filter((field) => field === 'why' || field === 'goal');
  const isReworded = summarySent && retryKeyOf(record.summary) !== retryKeyOf(proposal.summary);
  if (fields.length > 0 && isReworded) draft.notes.push({ code: 'taken_over', fields });
  // A file's why is often its context, which alone can read as the opposite of what was decided.
  if (proposal.outcome && (!isReworded || nearlySame(proposal.summary, record.summary)))
    record.outcome ??= proposal.outcome;
  record.proposalId = proposal.id;
  record.copiedFrom = [...new Set([...(record.copiedFrom ?? []), proposal.id])];
  const after: StoredRecord = { ...proposal, status: 'decided', decisionId: record.id, closedBy: caller.memberId };
  return [{ before: proposal, after, action: 'decided', other: record.id }];
}

export function reopened(proposal: StoredRecord): StoredRecord {
  return { ...proposal, status: 'open', decisionId: null, closedBy: null, reason: null };
}
