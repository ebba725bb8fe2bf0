import { cut, mention, quote } from '../quote.ts';
import type { Comparison } from './compare.ts';
import { MIN_READINGS } from './movement.ts';

const MAX_LISTED = 5;
const LONGEST_UNIT = 40;
const PLAIN = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 15 });
const LIST = new Intl.ListFormat('en-GB');

/** The evidence as one sentence. It says what the number did, and never why. */
export function evidenceSentence(
  comparison: Comparison,
  number: { name: string; unit?: string },
  overlapping: readonly string[],
): string {
  const unit = cut(number.unit?.trim() ?? '', LONGEST_UNIT);
  const { outlier } = comparison;
  const aside = outlier ? `; one unusual reading (${amount(outlier.value, unit)} on ${outlier.on}) is left out` : '';
  return `${mention(number.name)} ${figures(comparison, unit)}${finding(comparison)}${aside}${overlaps(overlapping)}.`;
}

function figures(comparison: Comparison, unit: string): string {
  const { before, after, before_count, after_count } = comparison;
  const side = (value: number, count: number, when: string): string =>
    `${count === 1 ? 'was' : 'averaged'} ${amount(value, unit)} ${when} (${readings(count)})`;
  if (before === undefined) {
    return after === undefined
      ? 'has no readings yet'
      : `${side(after, after_count, 'after the decision')} but has no readings from before it`;
  }
  const baseline = side(before, before_count, 'before the decision');
  if (after === undefined) return `${baseline} and has no readings since`;
  return `${baseline} and ${amount(after, unit)} after (${readings(after_count)}), ${difference(comparison, unit)}`;
}

function difference({ change, change_percent }: Comparison, unit: string): string {
  if (!change) return 'no change';
  const way = change > 0 ? 'up' : 'down';
  const size = Math.abs(change);
  // "Up 10%" of a percentage could mean either thing.
  if (/^(%|percent|per cent|pct)$/i.test(unit))
    return `${way} ${figure(size)} percentage point${size === 1 ? '' : 's'}`;
  return `${way} ${amount(size, unit)}${change_percent ? ` (${figure(Math.abs(change_percent))}%)` : ''}`;
}

function finding({ pattern, signal, trend, change }: Comparison): string {
  const [move, back] = trend === 'rising' ? ['risen', 'fallen back'] : ['fallen', 'climbed back'];
  switch (pattern) {
    case 'shifted':
      return ', which is more than its usual variation';
    case 'within_variation':
      return change ? ", which can't be told from its usual variation" : '';
    case 'trend_continued':
      return `, but it was already ${trend} and this is in line with that earlier trend`;
    case 'trend_exceeded':
      return `; it was already ${trend}, but this is clearly more than that earlier trend would give`;
    case 'trend_slowed':
      return `; it was already ${trend}, and overall has since ${move} more slowly or not at all`;
    case 'trend_reversed':
      return signal === 'flat'
        ? `; it had been ${trend} and has since ${back}, though on average not past its earlier level`
        : `; it had been ${trend}, so this is a clear break from its earlier trend`;
    case undefined:
      return change === undefined
        ? ", so a move can't be told from noise"
        : `, but with too few readings (it takes ${MIN_READINGS} on each side) this can't be told from noise`;
  }
}

function overlaps(ids: readonly string[]): string {
  if (ids.length === 0) return '';
  const rest = ids.length - MAX_LISTED;
  const listed = LIST.format(rest > 0 ? [...ids.slice(0, MAX_LISTED), `${rest} more`] : ids);
  return `; ${listed} also ${ids.length === 1 ? 'bears' : 'bear'} on this number in the same period`;
}

function readings(count: number): string {
  return `${count} reading${count === 1 ? '' : 's'}`;
}

/** Only a symbol or one short word stands bare; any other unit is quoted, so it can't pass for our own words. */
function amount(value: number, unit: string): string {
  if (unit === '' || unit === '%') return `${figure(value)}${unit}`;
  if (/^\p{Sc}$/u.test(unit)) return `${value < 0 ? '-' : ''}${unit}${figure(Math.abs(value))}`;
  return `${figure(value)} ${/^[\p{L}\p{Sc}°/]{1,16}$/u.test(unit) ? unit : quote(unit)}`;
}

function figure(value: number): string {
  const size = Math.abs(value);
  return size !== 0 && (size < 1e-6 || size >= 1e15) ? value.toExponential() : PLAIN.format(value || 0);
}
