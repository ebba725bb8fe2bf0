import type { StoredNumber } from '@onrecord/store/numbers';
import { closeNames, nameKey } from '@onrecord/text/names';
import { mention } from '../quote.ts';

export function namesOf({ name, aliases }: StoredNumber): string[] {
  return [name, ...aliases];
}

/** By name or alias, ignoring case, spacing, `_` and `-`. */
export function numberNamed(name: string, numbers: readonly StoredNumber[]): StoredNumber | undefined {
  const key = nameKey(name);
  return numbers.find((number) => namesOf(number).some((known) => nameKey(known) === key));
}

/** The known numbers whose names are close, ready for a sentence. Empty if there are none. */
export function closeNumbers(name: string, numbers: readonly StoredNumber[]): string {
  const close = closeNames(name, numbers.flatMap(namesOf)).map((known) => numberNamed(known, numbers)?.name ?? known);
  return [...new Set(close)].map(mention).join(' or ');
}
