import { readFileSync } from 'node:fs';

type Labels = { file: string; is_record: boolean; title: string | null; status: string | null; date: string | null };
type Imported = { file: string; kind: string; status: string; summary: string; on?: string };
export type ImportResult = { imported: Imported[]; skipped: { file: string }[] };

const IMPORTED_AS: Record<string, string> = {
  accepted: 'decision/active',
  proposed: 'proposal/open',
  rejected: 'proposal/dropped',
  superseded: 'decision/replaced',
  deprecated: 'decision/replaced',
};

/** A file agrees when it is imported or skipped as labelled, and every label that isn't null matches exactly. */
export function adrAgreement(
  expectedJsonlPath: string,
  result: ImportResult,
): { files: number; agreeing: number; disagreements: string[] } {
  const expected = readFileSync(expectedJsonlPath, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line): Labels => JSON.parse(line));
  const disagreements = expected.flatMap((labels) => {
    const faults = faultsOf(labels, result);
    return faults.length > 0 ? [`${labels.file}: ${faults.join('; ')}`] : [];
  });
  return { files: expected.length, agreeing: expected.length - disagreements.length, disagreements };
}

function faultsOf(labels: Labels, { imported, skipped }: ImportResult): string[] {
  const record = imported.find(({ file }) => file === labels.file);
  if (!record && !skipped.some(({ file }) => file === labels.file)) return ['neither imported nor skipped'];
  if (!record) return labels.is_record ? ['skipped, but is a record'] : [];
  if (!labels.is_record) return ['imported, but is not a record'];

  const status = labels.status && (IMPORTED_AS[labels.status] ?? labels.status);
  return [
    ['title', labels.title, record.summary],
    ['status', status, `${record.kind}/${record.status}`],
    ['date', labels.date, record.on],
  ]
    .filter(([, label, actual]) => label !== null && label !== actual)
    .map(([field, label, actual]) => `${field} is "${actual}", labelled "${label}"`);
}
