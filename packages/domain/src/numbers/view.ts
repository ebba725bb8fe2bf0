import type { StoredNumber, StoredReading } from '@onrecord/store/numbers';
import { cut, quote } from '../quote.ts';
import { withoutAbsent } from '../records/view.ts';

export interface NumberView {
  id: string;
  name: string;
  unit?: string;
  aliases: string[];
  url: string;
}

export interface ReadingView extends Pick<StoredReading, 'id' | 'status' | 'metric' | 'on' | 'value'> {
  kind: 'reading';
  by?: string;
  note?: string;
  reason?: string;
}

export function numberView({ id, name, unit, aliases }: StoredNumber, publicUrl: string): NumberView {
  return withoutAbsent<NumberView>({ id, name, unit, aliases, url: `${publicUrl}/numbers/${id}` });
}

export function readingView(
  { id, status, metric, on, value, by, note, reason }: StoredReading,
  characters = Infinity,
): ReadingView {
  const short = (text: string | null): string | null => text && cut(text, characters);
  return withoutAbsent<ReadingView>({
    id,
    kind: 'reading',
    status,
    metric: cut(metric, characters),
    on,
    value,
    by: short(by),
    note: short(note),
    reason: short(reason),
  });
}

export function numberLine({ name, unit, aliases, url }: NumberView): string {
  const facts = [
    `Number ${quote(name)}`,
    unit && `unit ${quote(unit)}`,
    aliases.length > 0 && `also called ${aliases.map(quote).join(', ')}`,
    url,
  ];
  return facts.filter(Boolean).join(' | ');
}

export function readingLine({ id, status, on, value, by, note, reason }: ReadingView): string {
  const facts = [
    `${id}${status === 'current' ? '' : ` [${status.toUpperCase()}]`} ${value} on ${on}`,
    by && `by ${quote(by)}`,
    note && `note: ${quote(note)}`,
    reason && `reason: ${quote(reason)}`,
  ];
  return facts.filter(Boolean).join(' | ');
}
