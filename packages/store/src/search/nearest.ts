import { LRUCache } from 'lru-cache';
import type { Scope } from '../scope.ts';
import { asText, type Model } from './embeddings.ts';
import { type Entries, entriesIn, NO_ENTRIES, revised, shortlist } from './signs.ts';

// One graph index (HNSW) over all rows would make a caller's results depend on other organizations' and hidden records.
// So a process keeps the signs of each space's vectors, picks a shortlist from the spaces that Postgres lets the caller
// read, and has pgvector compare those in full. What it keeps is checked against the table on every search.

export interface Similar {
  seq: number;
  spaceId: string;
  /** The cosine. */
  similarity: number;
}

export type Nearest = (scope: Scope, model: Required<Model>, vector: readonly number[]) => Promise<Similar[]>;

interface Kept {
  entries: Entries;
  /** They include every batch up to this one. */
  batch: number;
}

const SHORTLIST = 200;
const MOST_BYTES = 64 * 2 ** 20;
const KEPT_MS = 60 * 60 * 1000;
/** If so many shortlists in a row held vectors that are gone, reading the signs again is quicker. */
const MOST_TRIES = 4;

const OF_MODEL = 'exists (select from embedding_progress where model = $1 and dimensions = $2)';
const NEWEST_BATCHES = `select space_id as "spaceId", batch from index_sizes, lateral (
    select batch from embeddings where space_id = index_sizes.space_id and signs is not null order by batch desc limit 1
  ) as newest where ${OF_MODEL}`;
const SIGNS = `select string_agg(int4send(seq) || signs, '') as entries
  from embeddings where space_id = $1 and batch > $2 and batch <= $3 and signs is not null`;
const SIMILARITIES = `select seq, space_id as "spaceId", 1 - (vector <=> (select $3::text::vector)) as similarity
  from embeddings where seq = any($4::int[]) and vector_dims(vector) = $2 and ${OF_MODEL}`;

/** Of those of these records that have a vector. */
export async function similarities(
  scope: Scope,
  { name, dimensions }: Required<Model>,
  vector: readonly number[],
  seqs: readonly number[],
): Promise<Similar[]> {
  if (seqs.length === 0) return [];
  return (await scope.send({
    sql: SIMILARITIES,
    params: [name, dimensions, asText(vector), seqs],
  })) as unknown[] as Similar[];
}

export function nearestFinder(): Nearest {
  const kept = new LRUCache<string, Kept>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ entries }) => 200 + entries.byteLength,
    ttl: KEPT_MS,
    noUpdateTTL: true,
  });
  const loading = new Map<string, Promise<unknown>>();

  async function signsUpTo(scope: Scope, key: string, spaceId: string, batch: number): Promise<Kept> {
    while (loading.has(key)) await loading.get(key)?.catch(() => {});
    const had = kept.get(key) ?? { entries: NO_ENTRIES, batch: 0 };
    if (had.batch >= batch) return had;
    const reading = scope.send({ sql: SIGNS, params: [spaceId, had.batch, batch] });
    loading.set(key, reading);
    try {
      const [row] = (await reading) as unknown[] as { entries: Uint8Array | null }[];
      const current = { entries: revised(had.entries, entriesIn(row?.entries ?? new Uint8Array())), batch };
      kept.set(key, current);
      return current;
    } finally {
      loading.delete(key);
    }
  }

  return async (scope, model, vector) => {
    for (let tries = 1; ; tries++) {
      const newest: unknown[] = await scope.send({ sql: NEWEST_BATCHES, params: [model.name, model.dimensions] });
      const spaces = await Promise.all(
        (newest as { spaceId: string; batch: number }[]).map(async ({ spaceId, batch }) => {
          const key = `${scope.orgId} ${spaceId}`;
          if (tries === MOST_TRIES) kept.delete(key);
          return { key, spaceId, signs: await signsUpTo(scope, key, spaceId, batch) };
        }),
      );
      const lists = spaces.map(({ signs }) => signs.entries);
      const listed = shortlist(lists, vector, SHORTLIST);
      const seqs = listed.map(({ seq }) => seq);
      const found = await similarities(scope, model, vector, seqs);

      // A vector that was erased or moved must not keep another off the shortlist.
      const spaceOf = new Map(found.map(({ seq, spaceId }) => [seq, spaceId]));
      const gone = listed.filter(({ seq, list }) => spaceOf.get(seq) !== spaces[list]?.spaceId);
      if (gone.length === 0 || tries === MOST_TRIES) return found;
      spaces.forEach(({ key, signs }, at) => {
        const its = gone.filter(({ list }) => list === at).map(({ seq }) => seq);
        if (its.length > 0 && kept.get(key) === signs)
          kept.set(key, { ...signs, entries: revised(signs.entries, NO_ENTRIES, its) });
      });
    }
  };
}
