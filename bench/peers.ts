import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Corpus, Text } from './corpus.ts';
import type { Cleanups } from './servers.ts';

export interface Peer {
  name: string;
  search(query: string): Promise<void>;
  write(text: Text): Promise<void>;
}

type Call = (tool: string, args: Record<string, unknown>) => Promise<void>;

const FOLDER = path.join(import.meta.dirname, 'peers');
const installed = (file: string): string => path.join(FOLDER, 'node_modules', file);

export function installPeers(): void {
  if (!fs.existsSync(installed('.package-lock.json')))
    execFileSync('npm', ['ci'], { cwd: FOLDER, stdio: ['ignore', 2, 2] });
}

async function overStdio(name: string, env: Record<string, string>, cleanups: Cleanups): Promise<Call> {
  const client = new Client({ name: 'bench', version: '1' });
  const args = [installed(`${name}/dist/index.js`)];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }));
  cleanups.push(() => client.close());
  return async (tool, sent) => {
    const reply = await client.callTool({ name: tool, arguments: sent });
    if (reply.isError) throw new Error(`${name} refused ${tool}: ${JSON.stringify(reply.content)}`);
  };
}

async function devkit(home: string, texts: Text[], cleanups: Cleanups): Promise<Peer> {
  const name = '@ai-devkit/memory';
  const item = ({ summary, why }: Text): Record<string, string> => ({ title: summary, content: why });
  // Filled through its own library, in one transaction, because 100,000 calls would take minutes.
  const { storeKnowledge } = await import(installed(`${name}/dist/api.js`));
  const { getDatabase, closeDatabase } = await import(installed(`${name}/dist/database/index.js`));
  getDatabase({ dbPath: path.join(home, '.ai-devkit', 'memory.db') }).transaction(() => {
    for (const text of texts) storeKnowledge(item(text));
  });
  closeDatabase();
  const call = await overStdio(name, { HOME: home }, cleanups);
  return {
    name,
    search: (query) => call('memory_searchKnowledge', { query, limit: 8 }),
    write: (text) => call('memory_storeKnowledge', item(text)),
  };
}

async function official(home: string, texts: Text[], cleanups: Cleanups): Promise<Peer> {
  const name = '@modelcontextprotocol/server-memory';
  const entity = ({ summary, why }: Text): object => ({ name: summary, entityType: 'decision', observations: [why] });
  const file = path.join(home, 'memory.jsonl');
  fs.writeFileSync(file, texts.map((text) => JSON.stringify({ type: 'entity', ...entity(text) })).join('\n'));
  const call = await overStdio(name, { MEMORY_FILE_PATH: file }, cleanups);
  return {
    name,
    search: (query) => call('search_nodes', { query }),
    write: (text) => call('create_entities', { entities: [entity(text)] }),
  };
}

/** Both peers, each holding the same `size` texts as we do. */
export async function startPeers(corpus: Corpus, size: number, cleanups: Cleanups): Promise<Peer[]> {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'onrecord-peers-'));
  cleanups.push(() => fs.rmSync(home, { recursive: true, force: true }));
  const texts = Array.from({ length: size }, (_, at) => corpus.text(at + 1));
  return [await devkit(home, texts, cleanups), await official(home, texts, cleanups)];
}
