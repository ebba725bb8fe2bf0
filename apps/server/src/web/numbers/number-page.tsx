import type { Caller } from '@onrecord/domain/call';
import { mayAlter } from '@onrecord/domain/records/lookup';
import { latestReadings, type StoredNumber, type StoredReading, seriesOf } from '@onrecord/store/numbers';
import { listRecords } from '@onrecord/store/records';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Field, Form } from '../kit/forms.tsx';
import { show } from '../kit/layout.tsx';
import { Day, Empty, Heading, Section } from '../kit/parts.tsx';
import type { Visit } from '../kit/visit.ts';
import { LABELS } from '../kit/wording.tsx';
import { RecordList } from '../records/list.tsx';
import { amount, Chart } from './chart.tsx';
import { ReadingFields } from './reading-form.tsx';

const MOST_DECISIONS = 50;
const MOST_MARKED = 8;
const FEW_READINGS = 10;
const MOST_READINGS = 1000;

interface ReadingsProps {
  number: StoredNumber;
  readings: StoredReading[];
  caller: Caller;
}

function Readings({ number, readings, caller }: ReadingsProps): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          <th>Day</th>
          <th>Value</th>
          <th>Recorded by</th>
          <th>
            <span class="unseen">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {readings.map((reading) => {
          const { id, on, status, by, note, reason } = reading;
          const value = amount(reading.value, number.unit);
          return (
            <tr>
              <td>
                <Day on={on} />
              </td>
              <td class="value">{status === 'current' ? value : <s>{value}</s>}</td>
              <td>
                {by}
                {[note, status !== 'current' && [status, reason].filter(Boolean).join(': ')].map(
                  (remark) => remark && <small class="prose">{remark}</small>,
                )}
              </td>
              <td class="end">
                {status === 'current' && mayAlter(caller, reading) && (
                  <a href={`/numbers/${number.id}/readings/${id}`}>Retract</a>
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export async function numberPage(c: Visit, number: StoredNumber): Promise<Response> {
  const { scope, today, caller } = c.var.call;
  const { id, name, unit, aliases } = number;
  const shown = c.req.query('readings') ? MOST_READINGS : FEW_READINGS;
  const [series, readings, decisions] = await Promise.all([
    seriesOf(scope, name),
    latestReadings(scope, name, shown + 1),
    listRecords(scope, { metric: name }, { limit: MOST_DECISIONS }),
  ]);
  const marked = decisions.slice(0, MOST_MARKED).toReversed();
  const letter = (i: number): string => String.fromCharCode(65 + i);

  return show(
    c,
    { title: name, area: '/numbers' },
    <>
      <Heading title={name} lead={aliases.length > 0 && `Also called ${aliases.join(', ')}.`} />
      <div class="columns">
        <div>
          {series.length > 0 ? (
            <div class="card">
              <Chart
                name={name}
                unit={unit}
                series={series}
                marks={marked.map(({ on }, i) => ({ on, label: letter(i), kind: 'decided' }))}
              />
            </div>
          ) : (
            <Empty title="No readings">Every reading was retracted.</Empty>
          )}
          <Section title="Decisions" lead={decisions.length === 0 && 'No decision names this number yet.'}>
            {decisions.length > 0 && (
              <RecordList
                records={decisions}
                today={today}
                more={(record) =>
                  marked.includes(record) && <small>Marked {letter(marked.indexOf(record))} on the chart</small>
                }
              />
            )}
          </Section>
          <Section title="Readings">
            <Readings number={number} readings={readings.slice(0, shown)} caller={caller} />
            {readings.length > shown && (
              <p class="muted">
                {shown === FEW_READINGS ? (
                  <a href={`/numbers/${id}?readings=more`}>Show earlier readings</a>
                ) : (
                  'An export has the earlier ones.'
                )}
              </p>
            )}
          </Section>
        </div>
        <div>
          <Form action={`/numbers/${id}/readings`} class="card side">
            <h2>Add a reading</h2>
            <ReadingFields today={today} />
          </Form>
          <Form action={`/numbers/${id}`} class="card side">
            <h2>Describe it</h2>
            <Field label={LABELS.unit} name="unit" value={unit} hint="Readings are not converted." />
            <Field
              label="Another name"
              name="alias"
              autocomplete="off"
              hint="Links the decisions that use that name."
            />
            <button type="submit" class="secondary">
              Save
            </button>
          </Form>
        </div>
      </div>
    </>,
  );
}
