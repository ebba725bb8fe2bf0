import { daysBetween } from '@onrecord/text/days';
import { mean } from 'simple-statistics';
import { magnitude, type Point, RESOLUTION } from './fit.ts';
import { findMovement, MIN_READINGS, type Pattern } from './movement.ts';
import { findOutlier, without } from './outlier.ts';

export type Signal = 'up' | 'down' | 'flat' | 'too_few';

export interface Reading {
  on: string;
  value: number;
}

export interface Comparison {
  /** The average of the baseline, which ends on the decision day. */
  before?: number;
  /** The average of the readings after the decision day. */
  after?: number;
  change?: number;
  /** Of the size of `before`, so it has the sign of `change`. Absent on a zero baseline. */
  change_percent?: number;
  before_count: number;
  after_count: number;
  signal: Signal;
  /** Why the signal is what it is. Absent with `too_few`. */
  pattern?: Pattern;
  trend?: 'rising' | 'falling';
  /** Counted, but left out of the averages and the signal. */
  outlier?: Reading;
  /** The days of the first and the last reading compared. */
  from?: string;
  to?: string;
}

/** The baseline is the last half year, reaching further back only for a number that is seldom read. */
const BASELINE_DAYS = 182;
const BASELINE_READINGS = 12;

/** Compares a number's readings up to a decision's day with those after it. At most one reading a day, any order. */
export function compareReadings(readings: readonly Reading[], decidedOn: string): Comparison {
  const points = readings
    .map(({ on, value }) => ({ on, value, day: daysBetween(decidedOn, on) }))
    .sort((a, b) => a.day - b.day);
  const after = points.filter((point) => point.day > 0);
  const before = baseline(points.filter((point) => point.day <= 0));
  const used = [...before, ...after];
  const extent = {
    before_count: before.length,
    after_count: after.length,
    ...(used.length > 0 && { from: used[0]?.on, to: used.at(-1)?.on }),
  };
  if (Math.min(before.length, after.length) < MIN_READINGS) {
    return { ...averages(before, after), ...extent, signal: 'too_few' };
  }

  const found = findOutlier({ before, after });
  const outlier = used.find((point) => point === found);
  const kept = without({ before, after }, outlier);
  return {
    ...averages(kept.before, kept.after),
    ...extent,
    ...findMovement(kept),
    ...(outlier && { outlier: { on: outlier.on, value: outlier.value } }),
  };
}

function baseline<Dated extends Point>(earlier: readonly Dated[]): Dated[] {
  const recent = earlier.filter(({ day }, at) => day >= -BASELINE_DAYS || at >= earlier.length - BASELINE_READINGS);
  // Readings from before a long break are another era's, if there are enough since.
  const resumed = recent.slice(0, 1 - MIN_READINGS).findLastIndex(({ day }, at) => {
    const gap = day - (recent[at - 1]?.day ?? day);
    return gap > Math.max(BASELINE_DAYS, -day);
  });
  return recent.slice(Math.max(resumed, 0));
}

type Averages = Pick<Comparison, 'before' | 'after' | 'change' | 'change_percent'>;

function averages(earlier: readonly Point[], later: readonly Point[]): Averages {
  if (earlier.length === 0 || later.length === 0) {
    return {
      ...(earlier.length > 0 && { before: round(average(earlier)) }),
      ...(later.length > 0 && { after: round(average(later)) }),
    };
  }
  const [first, second] = [average(earlier), average(later)];
  const gap = finite(second - first);
  const step = Math.abs(gap) > Math.abs(first) * RESOLUTION ? gap : 0;
  const [before, after] = [round(first, step), round(second, step)];
  // Taken from the rounded averages, so that the three figures add up for whoever checks them.
  const change = step === 0 ? 0 : roundTo(finite(after - before), Math.max(places(first, step), places(second, step)));
  const percent = (change / Math.abs(before)) * 100;
  const shownPercent = Number.isFinite(percent) && roundTo(percent, Math.max(1, placesFor(percent, 2)));
  return { before, after, change, ...(shownPercent !== false && { change_percent: shownPercent }) };
}

function average(points: readonly Point[]): number {
  const size = magnitude(points);
  const share = mean(points.map((point) => point.value / size));
  // Values that cancel leave a crumb, which as a baseline would make an absurd percentage.
  return Math.abs(share) < RESOLUTION ? 0 : share * size;
}

function round(value: number, step = 0): number {
  return roundTo(value, places(value, step));
}

/** Decimal places that keep cents, four digits of the value and two of the step it took. */
function places(value: number, step: number): number {
  return Math.max(2, placesFor(value, 4), placesFor(step, 2));
}

function placesFor(value: number, digits: number): number {
  return value === 0 ? 0 : digits - 1 - Math.floor(Math.log10(Math.abs(value)));
}

function roundTo(value: number, decimals: number): number {
  const digits = decimals - placesFor(value, 0);
  return finite(Number(value.toPrecision(Math.min(Math.max(digits, 1), 15))));
}

function finite(value: number): number {
  return Math.min(Math.max(value, -Number.MAX_VALUE), Number.MAX_VALUE);
}
