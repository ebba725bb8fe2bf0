import type { Adr, Doubt } from '@onrecord/formats/adr';
import { findRecord, lastSeq, type StoredRecord } from '@onrecord/store/records';
import type { Kind, Status } from '@onrecord/store/schema/records';
import type { Call } from '../call.ts';
import { mention, quote } from '../quote.ts';
import { type Change, newRecord } from '../records/changes.ts';
import { reopened } from '../records/deciding.ts';

const RECORDED_AS: Record<Adr['status'], { kind: Kind; status: Status }> = {
  accepted: { kind: 'decision', status: 'active' },
  superseded: { kind: 'decision', status: 'replaced' },
  proposed: { kind: 'proposal', status: 'open' },
  rejected: { kind: 'proposal', status: 'dropped' },
};

const DOUBTS: Record<Doubt['about'], (text: string) => string> = {
  status: (text) => `has the status ${text}, which is not understood: it counts as accepted.`,
  date: (text) => `has the date ${text}, which is not clearly one day. Write it as YYYY-MM-DD and import again.`,
  successor: (text) => `stays active, because it doesn't say that it is superseded, though ${text} says so.`,
};

export function doubtsAbout({ file, doubts = [] }: Adr): string[] {
  return doubts.map(({ about, text }) => `${quote(file)} ${DOUBTS[about](mention(text))}`);
}

/** What an import is going to write. A record has one change, however many files touch it. */
export interface Plan {
  call: Call;
  /** The records of this import's files as they will be, by id. */
  records: Map<string, StoredRecord>;
  changes: Map<string, Change>;
  notes: string[];
  seq: number;
}

export async function newPlan(call: Call, stored: readonly StoredRecord[]): Promise<Plan> {
  const records = new Map(stored.map((record) => [record.id, record]));
  return { call, records, changes: new Map(), notes: [], seq: await lastSeq(call.scope) };
}

function change(plan: Plan, after: StoredRecord, happening: Omit<Change, 'before' | 'after'>): StoredRecord {
  plan.changes.set(after.id, {
    before: plan.records.get(after.id),
    ...happening,
    ...plan.changes.get(after.id),
    after,
  });
  plan.records.set(after.id, after);
  return after;
}

function standing({ call }: Plan, adr: Adr): Pick<StoredRecord, 'kind' | 'status' | 'reason' | 'closedBy'> {
  const rejected = adr.status === 'rejected';
  return {
    ...RECORDED_AS[adr.status],
    reason: rejected ? `Its file gives the status “${adr.statusText}”.` : null,
    closedBy: rejected ? call.caller.memberId : null,
  };
}

function dayOf({ call, notes }: Plan, adr: Adr): string {
  if (adr.on && adr.on > call.today) notes.push(`${quote(adr.file)} is dated ${adr.on}, in the future: it got today.`);
  return adr.on && adr.on < call.today ? adr.on : call.today;
}

export function add(plan: Plan, adr: Adr, links?: Partial<StoredRecord>, told?: Partial<Change>): StoredRecord {
  const record = newRecord(plan.call, {
    ...standing(plan, adr),
    seq: ++plan.seq,
    summary: adr.summary,
    why: adr.why ?? null,
    on: dayOf(plan, adr),
    // Files may share a title, and none of them is a retry of anything.
    retryKey: null,
    ...links,
  });
  return change(plan, record, { action: 'imported', args: { file: adr.file }, document: adr.document, ...told });
}

/** A record never changes its kind, which its id shows. The file goes on as a new record, if the old one can end. */
function changeKind(plan: Plan, record: StoredRecord, adr: Adr, told: Partial<Change>): StoredRecord | undefined {
  const ending = { other: null, args: told.args, document: null };
  if (record.status === 'open' || record.status === 'dropped') {
    const decision = add(plan, adr, { proposalId: record.id, copiedFrom: [record.id] }, told);
    const decided = { status: 'decided' as const, decisionId: decision.id, closedBy: plan.call.caller.memberId };
    change(plan, { ...reopened(record), ...decided }, { ...ending, action: 'decided', other: decision.id });
    return decision;
  }
  const tied = record.decisionId ?? record.proposalId ?? record.replaces ?? record.replacedBy ?? record.verdict;
  if (tied) return undefined;
  const proposal = add(plan, adr, { copiedFrom: [record.id] }, told);
  const reason = `Its file now says ${adr.status}, and is recorded as ${proposal.id}.`;
  change(plan, { ...record, status: 'retracted', reason }, { ...ending, action: 'retracted', other: proposal.id });
  return proposal;
}

/** Undoes a replacement that the files made. One by a decision from elsewhere stands. */
function unlink(plan: Plan, record: StoredRecord): StoredRecord {
  const successor = plan.records.get(record.replacedBy ?? '');
  if (!successor) return record;
  if (successor.replaces === record.id)
    change(plan, { ...successor, replaces: null }, { action: 'relinked', other: record.id });
  return change(plan, { ...record, replacedBy: null }, { action: 'relinked', other: successor.id });
}

/** Takes up only what changed in the file, so that what people did to the record since stays. */
export function revise(plan: Plan, id: string, was: Adr, adr: Adr): StoredRecord {
  let record = plan.records.get(id) as StoredRecord;
  const told = { args: { file: adr.file }, detail: { document: was.document }, document: adr.document };
  const { kind, status } = RECORDED_AS[adr.status];
  const restated = was.status !== adr.status;
  const successor = restated && kind !== record.kind ? changeKind(plan, record, adr, told) : undefined;
  if (successor) return successor;

  // It may have a change already, as the successor of another file.
  const { before } = plan.changes.get(id) ?? { before: record };
  plan.changes.set(id, { before, after: record, action: 'reimported', ...told });
  if (restated && adr.status === 'accepted') record = unlink(plan, record);
  const follows = restated && kind === record.kind && !record.decisionId && !record.replacedBy;
  if (restated && !follows && record.status !== status) {
    plan.notes.push(
      `${quote(adr.file)} now says ${adr.status}, but ${id} stays ${record.status}, because a verdict or another record depends on it.`,
    );
  }
  const after = {
    ...record,
    ...(follows && standing(plan, adr)),
    ...(was.summary !== adr.summary && { summary: adr.summary }),
    ...(was.why !== adr.why && { why: adr.why ?? null }),
    ...(was.on !== adr.on && adr.on && { on: dayOf(plan, adr) }),
  };
  return change(plan, after, { action: 'reimported' });
}

async function leadsTo(plan: Plan, start: StoredRecord, goal: string): Promise<boolean> {
  let next = start.replacedBy;
  while (next && next !== goal) {
    next = (plan.records.get(next) ?? (await findRecord(plan.call.scope, next)))?.replacedBy ?? null;
  }
  return next === goal;
}

/** Several files may name one successor. Each points to it, and it points back to the first. */
export async function link(plan: Plan, id: string, successorId: string): Promise<void> {
  const [record, successor] = [plan.records.get(id), plan.records.get(successorId)];
  if (record?.status !== 'replaced' || record.replacedBy === successorId) return;
  if (successor?.status !== 'active' && successor?.status !== 'replaced') return;
  const mayRelink = plan.changes.has(id) && plan.records.has(record.replacedBy ?? '');
  if ((record.replacedBy && !mayRelink) || (await leadsTo(plan, successor, id))) return;

  change(plan, { ...unlink(plan, record), replacedBy: successorId }, { action: 'relinked', other: successorId });
  if (!successor.replaces) change(plan, { ...successor, replaces: id }, { action: 'relinked', other: id });
}
