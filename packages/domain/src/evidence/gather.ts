import { decisionsAround, listNumbers, type NearbyDecision, seriesOf } from '@onrecord/store/numbers';
import type { StoredRecord } from '@onrecord/store/records';
import { daysBetween } from '@onrecord/text/days';
import type { Call } from '../call.ts';
import { cut } from '../quote.ts';
import { type Comparison, compareReadings, type Reading } from './compare.ts';
import { evidenceSentence } from './sentence.ts';

export interface Evidence extends Comparison {
  metric: string;
  unit?: string;
  /** Other decisions on the same number in the same period, nearest in time first. */
  overlaps: NearbyDecision[];
  sentence: string;
}

type Linked = StoredRecord & { metric: string };

const MOST_BEFORE = 60;
const MOST_AFTER = 400;
const MOST_OVERLAPS = 5;

function isLinked(record: StoredRecord): record is Linked {
  return record.metric !== null;
}

function compareAround(series: readonly Reading[], day: string): Comparison {
  const before = series.filter(({ on }) => on <= day).slice(-MOST_BEFORE);
  const after = series.filter(({ on }) => on > day).slice(0, MOST_AFTER);
  return compareReadings([...before, ...after], day);
}

/** For each decision that has a linked number, reading each number once. */
export async function compareEach(
  { scope }: Call,
  decisions: readonly StoredRecord[],
): Promise<[Linked, Comparison][]> {
  const linked = decisions.filter(isLinked);
  const metrics = [...new Set(linked.map(({ metric }) => metric))];
  const series = await Promise.all(metrics.map((metric) => seriesOf(scope, metric)));
  return linked.map((decision) => [
    decision,
    compareAround(series[metrics.indexOf(decision.metric)] ?? [], decision.on),
  ]);
}

async function overlapsOf(
  { scope, today }: Call,
  decision: Linked,
  { from, to }: Comparison,
): Promise<NearbyDecision[]> {
  const { on } = decision;
  const period = { from: from && from < on ? from : on, to: to && to > on ? to : today };
  const distance = (other: NearbyDecision): number => Math.abs(daysBetween(on, other.on));
  return (await decisionsAround(scope, decision, period, MOST_OVERLAPS))
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MOST_OVERLAPS)
    .map((other) => ({ ...other, summary: cut(other.summary, 80) }));
}

/** By decision id. A decision with no linked number has none. */
export async function evidenceFor(call: Call, decisions: readonly StoredRecord[]): Promise<Map<string, Evidence>> {
  if (!decisions.some(isLinked)) return new Map();
  const [numbers, compared] = await Promise.all([listNumbers(call.scope), compareEach(call, decisions)]);
  const gathered = compared.map(async ([decision, comparison]): Promise<[string, Evidence]> => {
    const { id, metric } = decision;
    const unit = numbers.find(({ name }) => name === metric)?.unit ?? undefined;
    const overlaps = await overlapsOf(call, decision, comparison);
    const sentence = evidenceSentence(
      comparison,
      { name: metric, unit },
      overlaps.map((other) => other.id),
    );
    return [id, { metric, ...(unit && { unit }), ...comparison, overlaps, sentence }];
  });
  return new Map(await Promise.all(gathered));
}

export async function evidenceOf(call: Call, decision: StoredRecord): Promise<Evidence | undefined> {
  return (await evidenceFor(call, [decision])).get(decision.id);
}

export function evidenceLine({ signal, sentence }: Evidence): string {
  return `Evidence (signal: ${signal}): ${sentence}`;
}
