import { createHash } from 'node:crypto';
import { compareReadings, type Signal } from '@onrecord/domain/evidence/compare';
import { addDays } from '@onrecord/text/days';
import type { Row } from './rows.ts';

/** A kind of series, drawn upward. Steps count from the decision (step 0); values are in standard deviations. */
interface Kind {
  name: string;
  /** What is counted: any `up` or `down`, or only the one in the direction of the move. */
  counts: 'signals' | 'is found';
  shape?: (step: number, series: number) => number;
  /** The share of each reading's noise that carries into the next; 1 is a random walk. */
  memory?: number;
  /** Makes a standard deviation this share of the value, so that a trend compounds. */
  relativeNoise?: number;
  schedule?: { before: number; after: number; daysApart: number };
  atMost?: number;
  atLeast?: number;
}

const DECIDED_ON = '2026-06-01';
const WEEKLY = { before: 12, after: 8, daysApart: 7 };
const DAILY = { before: 60, after: 56, daysApart: 1 };

const shift =
  (size: number) =>
  (step: number): number =>
    step > 0 ? size : 0;
const trend =
  (slope: number) =>
  (step: number): number =>
    slope * step;

const KINDS: readonly Kind[] = [
  { name: 'flat and noisy', counts: 'signals', atMost: 8 },
  { name: 'shift of 2 SD', counts: 'is found', shape: shift(2), atLeast: 90 },
  { name: 'trend of 0.5 SD a week continuing', counts: 'signals', shape: trend(0.5), atMost: 10 },
  { name: 'trend of 0.1 SD a week continuing', counts: 'signals', shape: trend(0.1) },
  { name: 'trend of 0.2 SD a week continuing', counts: 'signals', shape: trend(0.2) },
  { name: 'trend of 0.3 SD a week continuing', counts: 'signals', shape: trend(0.3) },
  { name: 'growth of 10% a week continuing', counts: 'signals', shape: trend(5), relativeNoise: 0.02 },
  { name: 'noise with correlation 0.5', counts: 'signals', memory: 0.5 },
  { name: 'daily noise with correlation 0.5', counts: 'signals', memory: 0.5, schedule: DAILY },
  { name: 'random walk', counts: 'signals', memory: 1 },
  { name: 'four-week cycle of ±2 SD', counts: 'signals', shape: cycle(4, 2) },
  { name: 'yearly cycle of ±3 SD', counts: 'signals', shape: cycle(52, 3) },
  { name: 'one outlier of 10 SD', counts: 'signals', shape: (step) => (step === 4 ? 10 : 0) },
  { name: 'shift of 1 SD', counts: 'is found', shape: shift(1) },
  {
    name: 'shift of 2 SD, 4 readings a side',
    counts: 'is found',
    shape: shift(2),
    schedule: { ...WEEKLY, before: 4, after: 4 },
  },
  {
    name: 'shift of 2 SD and an outlier of -10 SD',
    counts: 'is found',
    shape: (step) => (step === 4 ? -10 : shift(2)(step)),
  },
  { name: 'climb of 0.5 SD a week from the decision', counts: 'is found', shape: (step) => Math.max(step, 0) / 2 },
  { name: 'shift of 2 SD on a trend of 0.5', counts: 'is found', shape: (step) => shift(2)(step) + step / 2 },
  { name: 'shift of 4 SD on a trend of 0.5', counts: 'is found', shape: (step) => shift(4)(step) + step / 2 },
];

/** How often the evidence signals on simulated series whose truth is known. */
export function measureEvidence(series = 1000, seed = 'evidence'): Row[] {
  return KINDS.map((kind) => {
    const hits = Array.from({ length: series }, (_, index) => isHit(kind, index, seed)).filter(Boolean).length;
    const percent = (100 * hits) / series;
    const { atMost, atLeast } = kind;
    return {
      measure: `Evidence, ${kind.name}: ${kind.counts}`,
      result: `${percent.toFixed(1)}%`,
      target: atMost !== undefined ? `at most ${atMost}%` : atLeast !== undefined ? `at least ${atLeast}%` : '',
      met: percent <= (atMost ?? 100) && percent >= (atLeast ?? 0),
    };
  });
}

/** Draws one series, every other one mirrored, at a level and scale of its own. */
function isHit(kind: Kind, index: number, seed: string): boolean {
  const { before, after, daysApart } = kind.schedule ?? WEEKLY;
  const normal = normals(`${seed}/${kind.name}/${index}`, before + after + 2);
  const scale = 10 ** (normal.pop() ?? 0);
  const level = 100 * (normal.pop() ?? 0);
  const [sign, expected]: [number, Signal] = index % 2 === 0 ? [1, 'up'] : [-1, 'down'];
  let noise = 0;
  const readings = normal.map((draw, position) => {
    const step = position - before + 1;
    noise = noise * (kind.memory ?? 0) + draw;
    const offset = sign * ((kind.shape?.(step, index) ?? 0) + noise);
    const value = scale * (kind.relativeNoise ? (1 + kind.relativeNoise) ** offset : level + offset);
    return { on: addDays(DECIDED_ON, step * daysApart), value };
  });
  const { signal } = compareReadings(readings, DECIDED_ON);
  return kind.counts === 'is found' ? signal === expected : signal === 'up' || signal === 'down';
}

/** A wave that each series enters at a different point. */
function cycle(period: number, height: number): (step: number, series: number) => number {
  return (step, series) => height * Math.sin((2 * Math.PI * step) / period + series);
}

/** Standard normal draws that depend only on the seed: Box-Muller over a hash's output. */
function normals(seed: string, count: number): number[] {
  const bytes = createHash('shake256', { outputLength: count * 8 })
    .update(seed)
    .digest();
  const uniform = (offset: number): number => (bytes.readUInt32BE(offset) + 0.5) / 2 ** 32;
  return Array.from(
    { length: count },
    (_, index) => Math.sqrt(-2 * Math.log(uniform(index * 8))) * Math.cos(2 * Math.PI * uniform(index * 8 + 4)),
  );
}
