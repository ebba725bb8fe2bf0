import { foldForm, foldSpacing } from './likeness/fold.ts';

/** Reads `decision` once, and returns the test of whether a proposal has nearly the same words. */
export function likeness(decision: string): (proposal: string) => boolean {
  const key = sameSummaryKey(decision);
  return (proposal: string): boolean => sameSummaryKey(proposal) === key;
}

/** True only when reporting `decision` should close the open proposal `proposal`. */
export function nearlySame(proposal: string, decision: string): boolean {
  return likeness(decision)(proposal);
}

/** Equal for two summaries that differ only in case, Unicode form, spacing, style of quotes or a closing full stop. */
export function sameSummaryKey(summary: string): string {
  return foldSpacing(foldForm(summary)).replace(/ ?[.。]$/, '');
}
