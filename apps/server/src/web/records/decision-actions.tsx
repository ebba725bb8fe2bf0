import { mayAlter } from '@onrecord/domain/records/lookup';
import { judgeDecision } from '@onrecord/domain/tools/judge-decision';
import { reportDecision } from '@onrecord/domain/tools/report-decision';
import type { StoredRecord } from '@onrecord/store/records';
import { spellDay } from '@onrecord/text/days';
import { Field, Select } from '../kit/forms.tsx';
import { toRecord, write } from '../kit/tools.ts';
import { LABELS } from '../kit/wording.tsx';
import type { Action } from './action.ts';
import { DECISION_FIELDS, type DecisionField, DecisionFields, VerdictFields } from './fields.tsx';

function valuesOf(record: StoredRecord): Record<DecisionField, string | null> {
  const { summary, why, words, goal, direction } = record;
  return {
    ...{ summary, why, words, goal, direction },
    metric: record.metric ?? record.unknownMetric,
    judge_by: record.judgeBy ?? record.waitingJudgeBy ?? record.judgeByAsTyped,
    decided_by: record.decider,
    decided_on: record.on,
  };
}

/** A number or a date that only stands in the goal's text still counts as lacking. */
function settledIn(record: StoredRecord): DecisionField[] {
  const values = { ...valuesOf(record), metric: record.metric, judge_by: record.judgeBy };
  return DECISION_FIELDS.filter((name) => values[name] !== null);
}

function isLive({ status, erased }: StoredRecord): boolean {
  return (status === 'active' || status === 'replaced') && !erased;
}

export const judge: Action = {
  label: 'Judge',
  title: 'Judge this decision',
  lead: 'The verdict is yours. A later one supersedes it, and both stay in the history.',
  withEvidence: true,
  offered: isLive,
  fields: (record) => <VerdictFields {...record} />,
  run: async (c, { id }, typed) => toRecord(await write(c, judgeDecision, { ...typed, id }), 'Verdict recorded.'),
};

export const postpone: Action = {
  label: 'Look again later',
  title: 'Look again later',
  lead: 'Too early to tell? It will come back for review on the day you name.',
  withEvidence: true,
  offered: ({ status, judgeBy, verdict }) => status === 'active' && Boolean(judgeBy || verdict),
  fields: () => <Field label={LABELS.judge_by} name="judge_by" required hint="A date, or “in 4 weeks”." />,
  run: async (c, { id }, typed) => {
    const written = await write(c, judgeDecision, { ...typed, id });
    return toRecord(written, `It comes back on ${spellDay(written.record.judge_by ?? '')}.`);
  },
};

export const link: Action = {
  label: 'Link a number',
  title: 'Link a number',
  lead: 'Choose the number that this decision meant. If it isn’t listed, record its first reading under Numbers.',
  offered: (record) => isLive(record) && record.unknownMetric !== null,
  fields: (_record, numbers) => (
    <Select
      label={LABELS.metric}
      name="metric"
      required
      options={[['', 'Choose a number'], ...numbers.map(({ name }) => [name, name] as const)]}
    />
  ),
  run: async (c, { id }, typed) => {
    const written = await write(c, reportDecision, { ...typed, id });
    return toRecord(written, written.record.metric ? 'Number linked.' : 'Saved.');
  },
};

export const add: Action = {
  label: 'Add details',
  title: 'Add to this decision',
  lead: 'Fill in whatever it lacks. What it already says stays as it is.',
  offered: (record) => isLive(record) && settledIn(record).length < DECISION_FIELDS.length,
  fields: (record, numbers) => <DecisionFields numbers={numbers} without={settledIn(record)} />,
  run: async (c, { id }, typed) => toRecord(await write(c, reportDecision, { ...typed, id }), 'Added.'),
};

export const correct: Action = {
  label: 'Correct',
  title: 'Correct this decision',
  lead: 'For something misheard or mistyped. The history keeps the old values. For a change of mind, replace it.',
  offered: (record, caller) => isLive(record) && mayAlter(caller, record),
  fields: (record, numbers) => <DecisionFields numbers={numbers} values={valuesOf(record)} />,
  run: async (c, record, typed) => {
    const stored = valuesOf(record);
    const changed = DECISION_FIELDS.filter(
      (name) => (typed[name] ?? null) !== (stored[name]?.replaceAll('\r\n', '\n') ?? null),
    );
    const fields = Object.fromEntries(changed.map((name) => [name, typed[name]]));
    const written = await write(c, reportDecision, { ...fields, id: record.id, correct: true });
    const emptied = changed
      .filter((name) => !typed[name])
      .map((name) => `\`${name}\` can be changed but not emptied, so it was kept.`);
    return toRecord({ ...written, notes: [...emptied, ...(written.notes ?? [])] }, 'Corrected.');
  },
};

export const replace: Action = {
  label: 'Replace',
  title: 'Replace this decision',
  lead: 'Report the decision that overturns it. The old one stays on record, marked as replaced.',
  offered: ({ status }) => status === 'active',
  fields: (_record, numbers) => <DecisionFields numbers={numbers} />,
  run: async (c, { id }, typed) =>
    toRecord(await write(c, reportDecision, { ...typed, replaces: id }), 'Recorded. It replaces the earlier decision.'),
};
