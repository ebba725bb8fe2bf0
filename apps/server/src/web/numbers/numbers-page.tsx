import { latestReadings, listNumbers } from '@onrecord/store/numbers';
import { listQueue } from '@onrecord/store/review';
import { Field, Form } from '../kit/forms.tsx';
import { show } from '../kit/layout.tsx';
import { Day, Empty, Heading, Section } from '../kit/parts.tsx';
import type { Visit } from '../kit/visit.ts';
import { LABELS } from '../kit/wording.tsx';
import { NumberNames } from '../records/fields.tsx';
import { RecordList } from '../records/list.tsx';
import { amount, Sparkline } from './chart.tsx';
import { ReadingFields } from './reading-form.tsx';

const RECENT_READINGS = 30;
const MOST_WAITING = 20;

export async function numbersPage(c: Visit): Promise<Response> {
  const { scope, today } = c.var.call;
  const [numbers, waiting] = await Promise.all([
    listNumbers(scope),
    listQueue(scope, 'waiting_for_number', {}, today, MOST_WAITING),
  ]);
  const recent = await Promise.all(numbers.map(({ name }) => latestReadings(scope, name, RECENT_READINGS)));

  return show(
    c,
    { title: 'Numbers', area: '/numbers' },
    <>
      <Heading title="Numbers" lead="What the team measures, to see whether its decisions moved anything." />
      <div class="columns">
        <div>
          {numbers.length === 0 ? (
            <Empty title="No numbers yet">
              Record a first reading here, tell your agent one, or <a href="/data">upload a CSV file</a>. Readings from
              before a decision matter as much as later ones.
            </Empty>
          ) : (
            <ul class="numbers">
              {numbers.map(({ id, name, unit }, i) => {
                const series = (recent[i] ?? []).filter(({ status }) => status === 'current').toReversed();
                const latest = series.at(-1);
                return (
                  <li class="card">
                    <a href={`/numbers/${id}`}>{name}</a>
                    <strong>{latest ? amount(latest.value, unit) : '–'}</strong>
                    <small>{latest ? <Day on={latest.on} /> : 'No readings'}</small>
                    {series.length > 1 && <Sparkline series={series} />}
                  </li>
                );
              })}
            </ul>
          )}
          {waiting.length > 0 && (
            <Section title="Waiting for a number" lead="A first reading under the same name links the decision.">
              <RecordList
                records={waiting}
                today={today}
                more={({ id, unknownMetric }) => (
                  <p class="muted">
                    Waits for “{unknownMetric}”. <a href={`/records/${id}/link`}>Link a number you have</a>
                  </p>
                )}
              />
            </Section>
          )}
        </div>
        <Form action="/numbers" class="card side">
          <h2>Add a reading</h2>
          <Field
            label={LABELS.metric}
            name="metric"
            value={c.req.query('metric')}
            list="numbers"
            required
            autocomplete="off"
            hint="A new name starts a new number."
          />
          <NumberNames numbers={numbers} />
          <ReadingFields today={today} />
        </Form>
      </div>
    </>,
  );
}
