import { setTimeout } from 'node:timers/promises';
import { shipped } from '../apps/server/src/installation.ts';
import { hasVectors, onPostgres } from '../apps/server/test/postgres.ts';
import { startModel } from '../apps/server/test/search/model.ts';
import { type Agent, connectAgent } from '../apps/server/test/team.ts';
import type { Row } from '../eval/rows.ts';
import { memoryDuring } from './memory.ts';
import { startOnRecord, startProgram } from './servers.ts';
import { filled, freshText, question, ratio, type Setting } from './setting.ts';
import { medians, type Work } from './timing.ts';

const RECORDS = 100_000;
const BUSY = { clients: 64, seconds: 20 };

async function vectorsMade(url: string): Promise<void> {
  const pending = async (): Promise<unknown> =>
    ((await (await fetch(`${url}/readyz`)).json()) as Record<string, unknown>).embeddings_pending;
  for (let waited = 0; (await pending()) !== 0; waited++) {
    if (waited > 1800) throw new Error('The vectors were not made in half an hour.');
    await setTimeout(1000);
  }
}

/** Two servers on one database, one with a stand-in model of 384 dimensions that answers at once. */
export async function measureVectors(setting: Setting): Promise<Row[]> {
  const { postgresUrl, cleanups, corpus } = setting;
  if (!(await hasVectors(postgresUrl)))
    return [{ measure: '`recall` with vectors', result: 'not run: needs pgvector', target: '', met: false }];
  const model = await startModel();
  cleanups.push(model.close);
  const plain = await startOnRecord(postgresUrl, cleanups);
  const { agent: byWords, token } = await filled(setting, plain, RECORDS);

  console.error('Making their vectors');
  const began = Date.now();
  const settings = { ...plain.env, ...model.settings, PUBLIC_URL: plain.url };
  const { url, pid } = await startProgram([shipped('dist/onrecord.js'), 'serve'], settings, cleanups);
  const making = await memoryDuring(pid, vectorsMade(url));
  const seconds = Math.round((Date.now() - began) / 1000);
  await onPostgres(plain.env.DATABASE_URL, 'vacuum analyze');

  const byMeaning = await connectAgent(url, token);
  const asking =
    (agent: Agent): Work =>
    (turn) =>
      agent.call('recall', { query: question(setting, turn).query });
  const askingAlso =
    (agent: Agent): Work =>
    (turn) => {
      const { query, also } = question(setting, turn);
      return agent.call('recall', { query, also });
    };
  const writing =
    (agent: Agent): Work =>
    () =>
      agent.call('report_decision', { ...freshText(setting) });
  async function compare(name: string, work: (agent: Agent) => Work, most?: number): Promise<Row> {
    const times = await medians(corpus.questions.length, { ours: work(byMeaning), other: work(byWords) });
    return ratio(`${name} at 100,000, with vectors / without`, times.ours, times.other, most);
  }

  // A search that had fallen back on words would be fast and prove nothing. The stand-in takes a hound for a puppy.
  await byMeaning.call('report_decision', { summary: 'Puppy' });
  await vectorsMade(url);
  if ((await byMeaning.call('recall', { query: 'hound' })).results[0]?.summary !== 'Puppy')
    throw new Error('Search by meaning is not working.');

  const rows = [
    await compare('`recall`', asking, 4),
    await compare('`recall` with `also`', askingAlso, 4),
    await compare('`report_decision`', writing),
  ];
  const until = Date.now() + 1000 * BUSY.seconds;
  const client = async (_: unknown, turn: number): Promise<void> => {
    const agent = await connectAgent(url, token);
    while (Date.now() < until) await (turn++ % 6 === 0 ? writing : askingAlso)(agent)(turn);
  };
  const busy = await memoryDuring(pid, Promise.all(Array.from({ length: BUSY.clients }, client)));
  return [
    ...rows,
    ...Object.entries({
      [`making 100,000 vectors (${seconds} s)`]: making,
      [`${BUSY.clients} busy clients search by meaning`]: busy,
    }).map(([during, { peak }]) => ({
      measure: `Server memory while ${during}`,
      result: `${peak} MB`,
      target: 'under 350',
      met: peak < 350,
    })),
  ];
}
