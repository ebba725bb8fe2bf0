import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { linearRegression, mean, sum } from 'simple-statistics';

/** A reading as the statistics see it: `day` counts from the decision day. */
export interface Point {
  day: number;
  value: number;
}

/** The readings on each side of a decision, oldest first. */
export interface Sides {
  before: readonly Point[];
  after: readonly Point[];
}

/** A least-squares line, or a level, through one side. It passes through (`meanDay`, `level`). */
export interface Fit {
  count: number;
  level: number;
  meanDay: number;
  slope: number;
  /** The sum of squared distances of the days from `meanDay`. */
  daySpread: number;
  residuals: number[];
  /** Residual degrees of freedom. */
  freedom: number;
}

/** Variation below this share of the largest value is floating-point error, not information. */
export const RESOLUTION = 1e-13;

/** The largest magnitude, or 1 when all are zero, so that it is always safe to divide by. */
export function magnitude(points: readonly Point[]): number {
  return points.reduce((largest, point) => Math.max(largest, Math.abs(point.value)), 0) || 1;
}

/** Brings values within ±1, where their squares neither overflow nor vanish. */
export function rescale(sides: Sides): Sides {
  const size = magnitude([...sides.before, ...sides.after]);
  const shrink = (point: Point): Point => ({ day: point.day, value: point.value / size });
  return { before: sides.before.map(shrink), after: sides.after.map(shrink) };
}

export function sumOfSquares(values: readonly number[]): number {
  return sum(values.map((value) => value * value));
}

export function fitLevel(points: readonly Point[]): Fit {
  const level = mean(points.map((point) => point.value));
  const meanDay = mean(points.map((point) => point.day));
  return {
    count: points.length,
    level,
    meanDay,
    slope: 0,
    daySpread: sumOfSquares(points.map((point) => point.day - meanDay)),
    residuals: points.map((point) => point.value - level),
    freedom: points.length - 1,
  };
}

export function fitLine(points: readonly Point[]): Fit {
  const flat = fitLevel(points);
  const centred = points.map((point): [number, number] => [point.day - flat.meanDay, point.value - flat.level]);
  const slope = linearRegression(centred).m;
  return { ...flat, slope, residuals: centred.map(([day, value]) => value - slope * day), freedom: flat.freedom - 1 };
}

/** The pooled variance of rescaled readings around their fits. Never zero, so exact series need no special case. */
export function noiseVariance(...fits: readonly Fit[]): number {
  const squares = sumOfSquares(fits.flatMap((fit) => fit.residuals));
  return Math.max(squares / sum(fits.map((fit) => fit.freedom)), RESOLUTION ** 2);
}

/** The variance of a fitted line's height on a day, as a multiple of the noise variance. */
export function leverage(line: Fit, day: number): number {
  return 1 / line.count + (day - line.meanDay) ** 2 / line.daySpread;
}

/** The two-sided p-value of a t statistic for the two fits. */
export function chance(t: number, before: Fit, after: Fit): number {
  return 2 * tCdf(-Math.abs(t), before.freedom + after.freedom);
}
