import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { inject } from 'vitest';
import { createDatabase, hasVectors } from './postgres.ts';

export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

export const HAS_VECTORS = !POSTGRES_URL || (await hasVectors(POSTGRES_URL));

/** How many cases a property test tries. The embedded database is several times slower, and gets a third. */
export function runs(onPostgres: number): number {
  return POSTGRES_URL ? onPostgres : Math.ceil(onPostgres / 3);
}

export interface TestDatabase {
  /** The settings that point a server at it. */
  env: Record<string, string>;
  drop(): Promise<void>;
}

/** A database of its own: a new one on TEST_DATABASE_URL, or else a copy of an empty embedded one. */
export async function freshDatabase(): Promise<TestDatabase> {
  if (!POSTGRES_URL) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'onrecord-test-'));
    fs.cpSync(inject('emptyDataDir'), folder, { recursive: true });
    return { env: { DATA_DIR: folder }, drop: async () => fs.rmSync(folder, { recursive: true, force: true }) };
  }
  const { url, drop } = await createDatabase(POSTGRES_URL);
  return { env: { DATABASE_URL: url, SECRET: randomBytes(32).toString('hex') }, drop };
}
