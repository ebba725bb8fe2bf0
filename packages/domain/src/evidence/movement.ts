import { mean, sum } from 'simple-statistics';
import {
  chance,
  type Fit,
  fitLevel,
  fitLine,
  leverage,
  noiseVariance,
  type Point,
  RESOLUTION,
  rescale,
  type Sides,
  sumOfSquares,
} from './fit.ts';

/** A line through fewer readings leaves nothing to measure the noise with. */
export const MIN_READINGS = 3;

const MOVE_CHANCE = 0.05;
const CLEAR_TREND_CHANCE = 0.005;
/** How much better, in squared standard errors, a doubtful trend must fit than a step to explain a move away. */
const BETTER_FIT = 3;
/** A slope is carried this many times its own span ahead. Further than that, the readings after must keep it up. */
const REACH = 10;
const MAX_CORRELATION = 0.9;

export type Pattern =
  'within_variation' | 'shifted' | 'trend_continued' | 'trend_exceeded' | 'trend_slowed' | 'trend_reversed';

export interface Movement {
  signal: 'up' | 'down' | 'flat';
  pattern: Pattern;
  /** Where the number was heading before the decision, when that decided the pattern. */
  trend?: 'rising' | 'falling';
}

/** Judges at least `MIN_READINGS` readings a side. The signal is never against the change in the averages. */
export function findMovement(readings: Sides): Movement {
  const sides = rescale(readings);
  const before = fitLine(sides.before);
  const after = fitLine(sides.after);
  const change = after.level - before.level;
  const direction = change > 0 ? 'up' : 'down';
  const trend = before.slope > 0 ? 'rising' : 'falling';
  const slope = slopeScore(before, before, after);
  const departure = departureScore(before, after);
  const span = (sides.before.at(-1)?.day ?? 0) - (sides.before[0]?.day ?? 0);
  const carries = after.meanDay <= REACH * span || after.slope / before.slope > 0.5;

  if (carries && compounds(sides, before, after)) return { signal: 'flat', pattern: 'trend_continued', trend };
  if (carries && chance(slope, before, after) < CLEAR_TREND_CHANCE) {
    if (chance(departure, before, after) >= MOVE_CHANCE) return { signal: 'flat', pattern: 'trend_continued', trend };
    if (departure * slope > 0) return { signal: direction, pattern: 'trend_exceeded', trend };
    if (change * slope < 0 && Math.abs(change) > RESOLUTION) {
      return { signal: direction, pattern: 'trend_reversed', trend };
    }
    return { signal: 'flat', pattern: turnedBack(before, after) ? 'trend_reversed' : 'trend_slowed', trend };
  }

  // `after` keeps its slope, so that a gradual climb since the decision isn't counted as noise.
  if (!levelsDiffer(fitLevel(sides.before), after)) {
    return { signal: 'flat', pattern: 'within_variation' };
  }
  // The two scores are the misfits of "a step, with no trend" and of "a trend, with no step".
  if (carries && change * slope > 0 && slope ** 2 - departure ** 2 > BETTER_FIT) {
    return { signal: 'flat', pattern: 'trend_continued', trend };
  }
  return { signal: direction, pattern: 'shifted' };
}

/** One side's slope in standard errors. */
function slopeScore(side: Fit, before: Fit, after: Fit): number {
  const variance = noiseVariance(before, after) * persistence(before, after);
  return side.slope / Math.sqrt(variance / side.daySpread);
}

/** How far the average after lies from the earlier line carried forward, in standard errors. */
function departureScore(before: Fit, after: Fit): number {
  const expected = before.level + before.slope * (after.meanDay - before.meanDay);
  return (after.level - expected) / standardError(before, after, leverage(before, after.meanDay));
}

function levelsDiffer(before: Fit, after: Fit): boolean {
  const score = (after.level - before.level) / standardError(before, after, 1 / before.count);
  return chance(score, before, after) < MOVE_CHANCE;
}

/** The error of "after, less what before predicts": the larger of the pooled and the side-by-side estimate. */
function standardError(before: Fit, after: Fit, beforeWeight: number): number {
  const pooled = noiseVariance(before, after) * (beforeWeight + 1 / after.count);
  const separate = noiseVariance(before) * beforeWeight + noiseVariance(after) / after.count;
  return Math.sqrt(Math.max(pooled, separate) * persistence(before, after));
}

/** Readings that follow their neighbours say less than independent ones: the variance factor of an AR(1) series. */
function persistence(...fits: readonly Fit[]): number {
  const residuals = fits.flatMap((fit) => fit.residuals);
  if (noiseVariance(...fits) <= RESOLUTION ** 2) return 1;
  const products = fits.flatMap((fit) => fit.residuals.map((value, index) => value * (fit.residuals[index - 1] ?? 0)));
  const correlation = Math.min(Math.max(sum(products) / sumOfSquares(residuals), 0), MAX_CORRELATION);
  return (1 + correlation) / (1 - correlation);
}

/** Whether the number goes by a steady percentage and has kept to it. Such growth outruns any straight line. */
function compounds(sides: Sides, before: Fit, after: Fit): boolean {
  const points = [...sides.before, ...sides.after];
  if (!points.every((point) => point.value * Math.sign(before.level) > 0)) return false;
  const logarithm = (point: Point): Point => ({ day: point.day, value: Math.log(Math.abs(point.value)) });
  const logBefore = fitLine(sides.before.map(logarithm));
  const logAfter = fitLine(sides.after.map(logarithm));
  // The geometric mean puts the two misfits on one scale, as in a Box-Cox comparison.
  const typical = Math.exp(mean(points.map((point) => logarithm(point).value)));
  const fitsBetter = noiseVariance(logBefore, logAfter) * typical ** 2 < noiseVariance(before, after);
  const clear = chance(slopeScore(logBefore, logBefore, logAfter), logBefore, logAfter) < CLEAR_TREND_CHANCE;
  return fitsBetter && clear && chance(departureScore(logBefore, logAfter), logBefore, logAfter) >= MOVE_CHANCE;
}

/** Whether the number has since headed the other way, or sits clearly short of where the trend had brought it. */
function turnedBack(before: Fit, after: Fit): boolean {
  const reached = before.level - before.slope * before.meanDay;
  const retreat = (after.level - reached) / standardError(before, after, leverage(before, 0));
  const heading = slopeScore(after, before, after);
  return [retreat, heading].some((score) => score * before.slope < 0 && chance(score, before, after) < MOVE_CHANCE);
}
