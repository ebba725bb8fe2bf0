import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openStore } from '@onrecord/store/store';
import { shipped } from '../src/installation.ts';

/** Creating an embedded database takes seconds, so it is done once and each test file starts from a copy. */
export default async function setup(project) {
  if (process.env.TEST_DATABASE_URL) return;
  const dataDir = fs.mkdtempSync(path.join(os.tmpdir(), 'onrecord-empty-'));
  const store = await openStore({ database: { dataDir }, migrations: shipped('drizzle'), onError: console.error });
  await store.close();
  project.provide('emptyDataDir', dataDir);
  return () => fs.rmSync(dataDir, { recursive: true, force: true });
}
