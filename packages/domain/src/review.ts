import { listMembers } from '@onrecord/store/members';
import type { StoredRecord } from '@onrecord/store/records';
import { countQueue, countVerdicts, listQueue, QUEUES, type Queue, type Whose } from '@onrecord/store/review';
import type { Verdict } from '@onrecord/store/schema/records';
import type { Call } from './call.ts';
import { type Evidence, evidenceFor } from './evidence/gather.ts';
import { isCurrent } from './organization/members.ts';

export interface Review {
  /** `total` stops counting at `MOST_COUNTED`. */
  queues: Record<Queue, { records: StoredRecord[]; total: number }>;
  /** For the due decisions, by id. */
  evidence: Map<string, Evidence>;
  /** The whole organization's, whoever the review is for. */
  trackRecord: Record<Verdict | 'judged', number>;
}

/** A person's own decisions, and for an admin those of people who left. */
async function whoseWork({ scope, caller }: Call): Promise<Whose> {
  const leavers = caller.role === 'admin' ? (await listMembers(scope)).filter((member) => !isCurrent(member)) : [];
  return { authorIds: [caller.memberId, ...leavers.map(({ id }) => id)], deciderId: caller.memberId };
}

export async function gatherReview(call: Call, everyone: boolean, limit: number): Promise<Review> {
  const { scope, today } = call;
  const whose = everyone ? {} : await whoseWork(call);
  const gather = async (queue: Queue): Promise<[Queue, Review['queues'][Queue]]> => {
    const records = await listQueue(scope, queue, whose, today, limit);
    return [
      queue,
      { records, total: records.length < limit ? records.length : await countQueue(scope, queue, whose, today) },
    ];
  };
  const [verdicts, gathered] = await Promise.all([countVerdicts(scope), Promise.all(QUEUES.map(gather))]);
  const queues = Object.fromEntries(gathered) as Review['queues'];
  const judged = Object.values(verdicts).reduce((sum, found) => sum + found);
  return { queues, evidence: await evidenceFor(call, queues.due.records), trackRecord: { judged, ...verdicts } };
}
