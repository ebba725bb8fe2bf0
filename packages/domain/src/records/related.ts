import { setImmediate } from 'node:timers/promises';
import type { StoredRecord } from '@onrecord/store/records';
import { nearlySame, nearlySameAs, sameSummaryKey } from '@onrecord/text/matching';
import type { Call } from '../call.ts';
import type { RecordView } from '../replies/schemas.ts';
import { briefView } from '../replies/views.ts';
import { neighbours } from '../search/neighbours.ts';
import type { Message } from '../wording/messages.ts';

/** What the record already holds on a summary's subject. */
export interface Nearby {
  /** Open proposals with nearly the same words. */
  sameProposals: StoredRecord[];
  /** All records with nearly the same words. Comparing is slow, and no write has to wait for this. */
  findSame(): StoredRecord[];
  /** On the same subject, best first. */
  related: StoredRecord[];
}

export const NOTHING_NEARBY: Nearby = { sameProposals: [], findSame: () => [], related: [] };

const MOST_RELATED = 3;

/** The wordings of a new record. An addition lists nothing related. */
export function subjectOf(input: { id?: string; summary?: string; also?: string[] }): string[] | undefined {
  return input.summary && !input.id ? [input.summary, ...(input.also ?? [])] : undefined;
}

/** Other wordings and meaning widen what is related, and never what is the same. */
export async function nearby(call: Call, summary: string, also: readonly string[] = []): Promise<Nearby> {
  const { candidates, related } = await neighbours(call.scope, summary, also, call.nearInMeaning);
  const nearlySays = nearlySameAs(summary);
  const key = sameSummaryKey(summary);
  // A suggestion quotes its decision, and that decision's words are no answer to it.
  const isSame = (record: StoredRecord): boolean =>
    record.suggestedFor ? sameSummaryKey(record.summary) === key : !record.erased && nearlySays(record.summary);
  const sameProposals = candidates.filter((record) => record.status === 'open' && isSame(record));
  const findSame = (): StoredRecord[] =>
    candidates.filter((record) => (record.status === 'open' ? sameProposals.includes(record) : isSame(record)));
  return { sameProposals, findSame, related };
}

/** Two teams may decide the same thing, each in its own space. */
function duplicateNote({ caller }: Call, copy: StoredRecord, same: readonly StoredRecord[]): Message[] {
  const earlier = same.find(
    ({ kind, status, seq, space }) =>
      kind === copy.kind && status === copy.status && seq < copy.seq && space.id === copy.space.id,
  );
  return earlier ? [{ code: 'duplicate', earlier, copy, own: earlier.authorId === caller.memberId }] : [];
}

/**
 * The part of a write's answer that tells of related records. It lets the write's queries go first, and compares
 * summaries while the database works.
 */
export async function relatedTo(
  call: Call,
  record: StoredRecord,
  found: Nearby,
): Promise<{ related: RecordView[]; notes: Message[] }> {
  await setImmediate();
  const isNews = ({ id }: StoredRecord): boolean =>
    id !== record.id && id !== record.proposalId && id !== record.replaces;
  const alike = found.findSame().filter(isNews);
  const others = found.related.filter((each) => isNews(each) && !alike.includes(each)).slice(0, MOST_RELATED);
  // Closing a proposal allows the decision an added detail. Here, either of the two may be the one that has it.
  const fuller = others.filter(({ summary, suggestedFor }) => !suggestedFor && nearlySame(record.summary, summary));
  // Open proposals first: when none was closed, the agent needs their ids to ask which one is meant.
  const same = [...alike, ...fuller].sort((a, b) => Number(b.status === 'open') - Number(a.status === 'open'));
  const related = [...new Set([...same, ...others])]
    .slice(0, MOST_RELATED)
    .map((each) => ({ ...briefView(each, call), ...(same.includes(each) && { same: true as const }) }));
  return { related, notes: duplicateNote(call, record, same) };
}
