import type { Reading, Signal } from '@onrecord/domain/evidence/compare';
import type { Evidence } from '@onrecord/domain/evidence/gather';
import type { StoredRecord } from '@onrecord/store/records';
import { spellDay } from '@onrecord/text/days';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Reworded } from '../kit/wording.tsx';
import { amount, Chart, type Mark } from '../numbers/chart.tsx';

const SIGNALS: Record<Signal, string> = {
  up: '↑ Moved up',
  down: '↓ Moved down',
  flat: 'No clear move',
  too_few: 'Too few readings',
};

interface EvidenceProps {
  decision: StoredRecord;
  evidence: Evidence;
  /** All of the number's readings. */
  series: readonly Reading[];
}

/** What a decision's number did: the figures, the chart of the readings compared, and the sentence. */
export function EvidencePanel({ decision, evidence, series }: EvidenceProps): JSX.Element {
  const { on, judgeBy, direction } = decision;
  const { metric, unit, signal, before, after, from = '', to = '', overlaps } = evidence;
  const compared = series.filter((reading) => reading.on >= from && reading.on <= to);
  const marks: Mark[] = [{ on, label: `Decided ${spellDay(on)}`, kind: 'decided' }];
  if (judgeBy) marks.push({ on: judgeBy, label: `Judge ${spellDay(judgeBy)}`, kind: 'judging' });
  const moved = signal === 'up' || signal === 'down';
  const asHoped = moved && direction ? signal === direction : undefined;
  return (
    <div class="stack">
      <dl class="figures">
        {Object.entries({ 'Average before': before, 'Average after': after }).map(([label, value]) => (
          <div>
            <dt>{label}</dt>
            <dd>{value === undefined ? '–' : amount(value, unit)}</dd>
          </div>
        ))}
        <div>
          <dt class="unseen">Signal</dt>
          <dd class={`badge ${asHoped === undefined ? 'unclear' : asHoped ? 'worked' : 'failed'}`}>
            {SIGNALS[signal]}
            {asHoped !== undefined && (asHoped ? ', as hoped' : ', the wrong way')}
          </dd>
        </div>
      </dl>
      {compared.length > 0 && (
        <Chart name={metric} unit={unit} series={compared} marks={marks} around={{ ...evidence, on }} />
      )}
      <p class="muted">
        <Reworded text={evidence.sentence} names={overlaps} />
      </p>
    </div>
  );
}
