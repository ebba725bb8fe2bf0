import type { StoredNumber } from '@onrecord/store/numbers';
import type { StoredRecord } from '@onrecord/store/records';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Choices, Field, Select, TextArea } from '../kit/forms.tsx';
import { LABELS } from '../kit/wording.tsx';
import { VERDICT_NAMES } from './list.tsx';

export const DECISION_FIELDS = [
  'summary',
  'why',
  'words',
  'goal',
  'metric',
  'direction',
  'judge_by',
  'decided_by',
  'decided_on',
] as const;

export type DecisionField = (typeof DECISION_FIELDS)[number];

interface DecisionFieldsProps {
  numbers: readonly StoredNumber[];
  values?: Partial<Record<DecisionField, string | null>>;
  without?: readonly DecisionField[];
}

const DIRECTIONS = [
  ['', 'Not said'],
  ['up', 'Should go up'],
  ['down', 'Should go down'],
] as const;

export function NumberNames({ numbers }: { numbers: readonly StoredNumber[] }): JSX.Element {
  return (
    <datalist id="numbers">
      {numbers.map(({ name }) => (
        <option value={name} />
      ))}
    </datalist>
  );
}

/** The inputs of `report_decision`, for reporting, adding, correcting, deciding and replacing alike. */
export function DecisionFields({ numbers, values = {}, without = [] }: DecisionFieldsProps): JSX.Element {
  const of = (name: DecisionField) => ({ name, label: LABELS[name], value: values[name] });
  const controls: Record<DecisionField, Child> = {
    summary: <TextArea {...of('summary')} rows={2} required hint="What was decided, in one plain sentence." />,
    why: <TextArea {...of('why')} />,
    words: <TextArea {...of('words')} rows={2} hint="What was actually said, if you have it." />,
    goal: <TextArea {...of('goal')} rows={2} hint="What it should achieve." />,
    metric: <Field {...of('metric')} list="numbers" autocomplete="off" hint="The one that should move." />,
    direction: <Select {...of('direction')} options={DIRECTIONS} />,
    judge_by: <Field {...of('judge_by')} hint="A date, or “in 3 months”." />,
    decided_by: <Field {...of('decided_by')} hint="If it was someone else." />,
    decided_on: <Field {...of('decided_on')} type="date" hint="If it was before today." />,
  };
  const some = (...names: DecisionField[]): Child[] =>
    names.filter((name) => !without.includes(name)).map((name) => controls[name]);
  const row = (fields: Child[]): Child => fields.length > 0 && <div class="fields">{fields}</div>;
  return (
    <>
      {some('summary', 'why', 'goal')}
      {row(some('metric', 'direction', 'judge_by'))}
      {some('words')}
      {row(some('decided_by', 'decided_on'))}
      <NumberNames numbers={numbers} />
    </>
  );
}

export function VerdictFields({ id, unknownMetric }: StoredRecord): JSX.Element {
  return (
    <>
      {unknownMetric && (
        <p class="muted">
          Until you <a href={`/records/${id}/link`}>link a number</a> for “{unknownMetric}”, it can only be judged
          unclear.
        </p>
      )}
      <Choices label="How did it turn out?" name="verdict" required options={Object.entries(VERDICT_NAMES)} />
      <TextArea label={LABELS.lesson} name="lesson" rows={2} hint="For whoever considers this next." />
    </>
  );
}

export function ReasonField({ hint, required = true }: { hint: string; required?: boolean }): JSX.Element {
  return <TextArea label={LABELS.reason} name="reason" required={required} hint={hint} />;
}
