import { isDeepStrictEqual } from 'node:util';
import { findOrganization, organizationsIndexedOtherwise, updateOrganization } from '@onrecord/store/organizations';
import type { StoredRecord } from '@onrecord/store/records';
import type { Scope } from '@onrecord/store/scope';
import { addToIndex, clearIndex, removeFromIndex } from '@onrecord/store/search/index-tables';
import { documentTexts, recordsAfter } from '@onrecord/store/search/lookups';
import type { Store } from '@onrecord/store/store';
import { filingOf, searchable } from './filing.ts';

/** Raise it with any change to terms, weights or marks. The next start then rebuilds each organization's index. */
export const INDEX_VERSION = 1;

const REBUILT_AT_ONCE = 256;
/** Of documents. The process answers no other call while it works out their terms. */
const CHARACTERS_AT_ONCE = 400_000;

interface Indexed {
  before?: StoredRecord;
  after: StoredRecord;
  /** Left out where it hasn't changed. */
  document?: string | null;
}

function inPortions(changes: readonly Indexed[]): Indexed[][] {
  const portions: Indexed[][] = [];
  let characters = Number.POSITIVE_INFINITY;
  for (const change of changes) {
    if (characters > CHARACTERS_AT_ONCE) {
      portions.push([]);
      characters = 0;
    }
    portions.at(-1)?.push(change);
    characters += change.document?.length ?? 0;
  }
  return portions;
}

export async function indexRecords(scope: Scope, changes: readonly Indexed[]): Promise<void> {
  const stale = changes.filter(
    ({ before, after, document }) =>
      !before || document !== undefined || !isDeepStrictEqual(searchable(before), searchable(after)),
  );
  const known = stale.filter(({ before }) => before);
  const unread = known.filter(({ document }) => document === undefined).map(({ after }) => after.id);
  const stored = unread.length > 0 ? await documentTexts(scope, unread) : undefined;
  const [first = [], ...later] = inPortions(
    stale.map(({ after, document }) => ({ after, document: document ?? stored?.get(after.id) })),
  );
  const add = (portion: Indexed[]): Promise<void> =>
    addToIndex(
      scope,
      portion.flatMap(({ after, document }) => filingOf(after, document) ?? []),
    );
  await Promise.all([
    removeFromIndex(
      scope,
      known.map(({ after }) => after.seq),
    ),
    add(first),
  ]);
  for (const portion of later) await add(portion);
}

export async function rebuildIndex(scope: Scope): Promise<void> {
  await clearIndex(scope);
  let page = await recordsAfter(scope, 0, REBUILT_AT_ONCE);
  while (page.length > 0) {
    const documents = await documentTexts(
      scope,
      page.map(({ id }) => id),
    );
    await indexRecords(
      scope,
      page.map((after) => ({ after, document: documents.get(after.id) })),
    );
    page = await recordsAfter(scope, page.at(-1)?.seq ?? 0, REBUILT_AT_ONCE);
  }
  await updateOrganization(scope, { indexVersion: INDEX_VERSION });
}

/** Rebuilds the indexes that another version made. Of processes that start together, one does each. */
export async function refreshIndexes(store: Store): Promise<void> {
  for (const orgId of await organizationsIndexedOtherwise(store.signIn, INDEX_VERSION)) {
    await store.write(orgId, async (scope) => {
      if ((await findOrganization(scope))?.indexVersion !== INDEX_VERSION) await rebuildIndex(scope);
    });
  }
}
