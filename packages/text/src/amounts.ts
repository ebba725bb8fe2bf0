export type DecimalMark = 'point' | 'comma';
export type Amount = { value: number; unit?: string };
export type AmountReading = Amount | { problem: 'ambiguous' | 'not_a_number' };

const LONGEST_AMOUNT = 100;
const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));
const UNIT_SIGN = /^(?:[A-Z]{0,3}\p{Sc}|%|‰|kr\.?|zł|Kč|Ft|Fr\.|Rs\.?|円|元)$/u;
const ALWAYS_WITH_POINT = new Set(['$', 'USD', '£', 'GBP']);
const MEASURED =
  /^(.*\d) ?(ms|s|h|x|×|bps|pp|[KMGT]i?B|kg|km|(?:sec(?:ond)?|min(?:ute)?|hr|hour|day|week|month|year|point|pt)s?)$/;
const ACCOUNTING_ZERO = /^(?:(\p{Sc}) ?-|- ?(\p{Sc}))$/u;
const SCALES = new Map(Object.entries({ k: 3, K: 3, thousand: 3, M: 6, mn: 6, million: 6, B: 9, bn: 9, billion: 9 }));

/** What stands before the digits, the digits with their marks, an exponent, and what follows. */
const LAYOUT =
  /^(?<before>\D*?)(?<digits>(?<!\p{L})[.,]\d+|\d(?:[\d.,' ]*\d)?)(?:[eE](?<exponent>[+-]?\d{1,3}))?(?<after>\D*)$/u;
const SCALE = /^(k|K|thousand|M|m|mn|million|B|bn|billion)(?!\p{L}) ?/u;

// Groups are of three digits, or of two before the last as in India.
const DIGITS: Record<DecimalMark, RegExp> = {
  point: /^(?<whole>\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(?<fraction>\d+))?$/,
  comma: /^(?<whole>\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(?<fraction>\d+))?$/,
};

/** Reads a number as people type one. Where either decimal mark fits, as in "1,200" and "1.234", it is the point. */
export function readAmount(text: string): AmountReading {
  const withPoint = readAmountWith(text, 'point');
  return 'value' in withPoint || withPoint.problem === 'ambiguous' ? withPoint : readAmountWith(text, 'comma');
}

/**
 * For a number with no others to compare. It may end in a measure, as in "250 ms". "1.200 €" and "1,234 %" are
 * ambiguous, because those who write a decimal comma mean something else by them.
 */
export function readLoneAmount(text: string): AmountReading {
  const [, measured, measure] = MEASURED.exec(fold(text)) ?? [];
  const amount = readAmount(measured ?? text);
  if (!('value' in amount)) return amount;
  if (measure) return amount.unit ? { problem: 'not_a_number' } : { ...amount, unit: measure };
  if (!amount.unit || ALWAYS_WITH_POINT.has(amount.unit)) return amount;
  const withComma = readAmountWith(text, 'comma');
  // Money rarely has three decimals, and a percentage is rarely in the thousands.
  const ratio = 'value' in withComma ? withComma.value / amount.value : 1;
  return (/[%‰]/.test(amount.unit) ? ratio < 1 : ratio > 1) ? { problem: 'ambiguous' } : amount;
}

/** Reads a number whose decimal mark is known. */
export function readAmountWith(text: string, mark: DecimalMark): AmountReading {
  const { before = '', digits, exponent = '0', after = '' } = LAYOUT.exec(fold(text))?.groups ?? {};
  const number = digits === undefined ? undefined : DIGITS[mark].exec(digits)?.groups;
  if (!number) return { problem: 'not_a_number' };

  const [scaleText = '', scale = ''] = SCALE.exec(after.trim()) ?? [];
  const surroundings = readSurroundings(before, after.trim().slice(scaleText.length));
  if (!surroundings) return { problem: 'not_a_number' };
  const { negative, unit } = surroundings;
  // "$5m" is millions; a bare "5m" could as well be minutes or metres, and "512 B" bytes.
  if (!unit && (scale === 'm' || (scale === 'B' && !number.fraction))) return { problem: 'ambiguous' };

  // Scaling in the exponent keeps 1.1k at exactly 1100, which multiplying would not.
  const power = Number(exponent) + (SCALES.get(scale === 'm' ? 'M' : scale) ?? 0);
  const size = Number(`${number.whole?.replace(/\D/g, '')}.${number.fraction ?? 0}e${power}`);
  if (!Number.isFinite(size)) return { problem: 'not_a_number' };
  const value = negative && size !== 0 ? -size : size;
  return unit ? { value, unit } : { value };
}

function fold(text: string): string {
  const trimmed = text.trim();
  // Compatibility folding would turn 10² into 102.
  if (trimmed.length > LONGEST_AMOUNT || /\p{No}/u.test(trimmed)) return '';
  return trimmed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/[’‘ʼ]/g, "'")
    .replace(/\s+/g, ' ')
    .replace(ACCOUNTING_ZERO, '$1$2 0');
}

/** At most one sign and one unit may surround the digits. Accountants' brackets and a trailing minus are signs. */
function readSurroundings(before: string, after: string): { negative: boolean; unit?: string } | undefined {
  const signs = `${before}0${after}`.replace(/[^-+()0]/g, '');
  if (!['0', '+0', '-0', '0-', '(0)'].includes(signs) || /^[.,]-/.test(after)) return undefined;
  const negative = /[-(]/.test(signs);

  const [written, ...more] = `${before} ${after}`.split(/[-+() ]/).filter(Boolean);
  if (written === undefined) return { negative };
  const unit = more.length === 0 ? unitOf(written) : undefined;
  return unit ? { negative, unit } : undefined;
}

function unitOf(written: string): string | undefined {
  if (UNIT_SIGN.test(written)) return written;
  if (/^(?:percent|pct)$/i.test(written)) return '%';
  return CURRENCY_CODES.has(written.toUpperCase()) ? written.toUpperCase() : undefined;
}
