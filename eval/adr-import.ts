import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '@onrecord/domain/call';
import { foundOrganization } from '../apps/server/test/team.ts';
import { adrAgreement, type ImportResult } from './adr.ts';
import type { Row } from './rows.ts';

const TARGET = 0.97;

/** Imports `dataFolder/adrs` into a new organization through the HTTP API, and scores the reply against its labels. */
export async function measureAdrImport(context: Context, dataFolder: string): Promise<Row[]> {
  const folder = path.join(dataFolder, 'adrs');
  const files = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => fs.statSync(path.join(folder, file)).isFile())
    .map((file) => ({ path: file.replaceAll(path.sep, '/'), text: fs.readFileSync(path.join(folder, file), 'utf8') }));

  const { token, client } = await foundOrganization(context);
  await client.close();
  const response = await fetch(`${context.publicUrl}/api/v1/import`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify({ folder: 'adrs', files }),
  });
  if (!response.ok) throw new Error(`The import failed: ${await response.text()}`);

  const scored = adrAgreement(path.join(dataFolder, 'adrs.expected.jsonl'), (await response.json()) as ImportResult);
  for (const disagreement of scored.disagreements) console.error(disagreement);
  const share = scored.agreeing / scored.files;
  return [
    {
      measure: 'ADR import: files that agree with their labels',
      result: `${scored.agreeing} of ${scored.files} (${(100 * share).toFixed(1)}%)`,
      target: `at least ${100 * TARGET}%`,
      met: share >= TARGET,
    },
  ];
}
