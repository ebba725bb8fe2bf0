import { chance, type Fit, fitLine, leverage, noiseVariance, type Point, rescale, type Sides } from './fit.ts';
import { MIN_READINGS } from './movement.ts';

/** How often a well-behaved series may lose a reading to this test. */
const OUTLIER_CHANCE = 0.002;

/**
 * The one reading, if any, that lies far off the line through the rest of its side: the largest studentized
 * residual, with Bonferroni's correction for having looked at every reading.
 */
export function findOutlier(sides: Sides): Point | undefined {
  const scaled = rescale(sides);
  const suspects = (['before', 'after'] as const)
    .filter((side) => scaled[side].length > MIN_READINGS)
    .flatMap((side) => {
      const line = fitLine(scaled[side]);
      return scaled[side].map((point, index) => ({ point, side, index, distance: distance(line, point) }));
    });
  const [worst] = suspects.sort((a, b) => b.distance - a.distance);
  if (!worst) return undefined;

  const rest = without(scaled, worst.point);
  const before = fitLine(rest.before);
  const after = fitLine(rest.after);
  // A side that swings more than the other is measured against its own swings.
  const variance = Math.max(noiseVariance(before, after), noiseVariance({ before, after }[worst.side]));
  const likelihood = chance(worst.distance / Math.sqrt(variance), before, after) * suspects.length;
  return likelihood < OUTLIER_CHANCE ? sides[worst.side][worst.index] : undefined;
}

export function without(sides: Sides, outlier: Point | undefined): Sides {
  const keep = (point: Point): boolean => point !== outlier;
  return { before: sides.before.filter(keep), after: sides.after.filter(keep) };
}

/** A residual, enlarged by how far the reading has pulled the line toward itself. */
function distance(line: Fit, point: Point): number {
  const residual = point.value - line.level - line.slope * (point.day - line.meanDay);
  return Math.abs(residual) / Math.sqrt(Math.max(1 - leverage(line, point.day), Number.EPSILON));
}
