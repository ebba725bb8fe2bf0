import { chainThrough, findRecord, type StoredRecord } from '@onrecord/store/records';
import type { Call } from '../call.ts';
import { Refusal } from '../refusal.ts';
import type { Change } from './changes.ts';
import { type Draft, mayWrite } from './draft.ts';
import { notPossibleNow } from './lookup.ts';

export function restored(decision: StoredRecord, other: string): Change {
  return { before: decision, after: { ...decision, status: 'active', replacedBy: null }, action: 'restored', other };
}

/** Makes the draft overturn `target`. Returns the changes to other decisions. */
export async function replace({ scope }: Call, draft: Draft, target: StoredRecord): Promise<Change[]> {
  const { record } = draft;
  if (record.replaces === target.id) return [];
  const chain = record.replacedBy ? await chainThrough(scope, record.id) : [record];
  if (chain.some(({ id }) => id === target.id)) {
    const which = target.id === record.id ? 'itself' : `${target.id}, which is in the same chain of replacements`;
    throw new Refusal(
      'conflict',
      `${record.id} can't replace ${which}. To go back to an earlier decision, report it anew with \`replaces\`.`,
    );
  }
  if (target.status !== 'active') throw notPossibleNow(target);
  if (!mayWrite(draft, 'replaces', record.replaces, target.id)) return [];

  const misnamed = record.replaces ? await findRecord(scope, record.replaces) : undefined;
  record.replaces = target.id;
  return [
    {
      before: target,
      after: { ...target, status: 'replaced', replacedBy: record.id },
      action: 'replaced',
      other: record.id,
    },
    ...(misnamed ? [restored(misnamed, record.id)] : []),
  ];
}

/** The changes to its neighbours when a decision leaves its chain of replacements. */
export function splicedOut(
  decision: StoredRecord,
  earlier: readonly StoredRecord[],
  later: StoredRecord | undefined,
): Change[] {
  const { id, status, replaces, replacedBy } = decision;
  if (status === 'active') return earlier.map((each) => restored(each, id));
  const relinked = (before: StoredRecord, link: Partial<StoredRecord>): Change => ({
    before,
    after: { ...before, ...link },
    action: 'relinked',
    other: id,
  });
  return [
    ...earlier.map((each) => relinked(each, { replacedBy })),
    ...(later?.replaces === id ? [relinked(later, { replaces })] : []),
  ];
}
