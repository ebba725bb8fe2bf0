import type { Reading } from '@onrecord/domain/evidence/compare';
import type { Evidence } from '@onrecord/domain/evidence/gather';
import { cut } from '@onrecord/domain/quote';
import { goalText } from '@onrecord/domain/records/view';
import { gatherReview } from '@onrecord/domain/review';
import { seriesOf } from '@onrecord/store/numbers';
import type { StoredRecord } from '@onrecord/store/records';
import { MOST_COUNTED, type Queue } from '@onrecord/store/review';
import { Hono } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Form } from '../kit/forms.tsx';
import { show } from '../kit/layout.tsx';
import { Day, Empty, Heading, Section, Tabs } from '../kit/parts.tsx';
import type { SignedIn, Visit } from '../kit/visit.ts';
import { Suggestions } from '../proposals/suggestions.tsx';
import { ActionLinks } from '../records/actions.tsx';
import { EvidencePanel } from '../records/evidence.tsx';
import { VerdictFields } from '../records/fields.tsx';
import { RecordLink, RecordList } from '../records/list.tsx';
import { TrackRecord } from './track-record.tsx';

const MOST_SHOWN = 20;
const TABS = [
  ['/review', 'Yours'],
  ['/review/everyone', 'Everyone’s'],
] as const;

interface DueProps {
  decision: StoredRecord;
  evidence?: Evidence;
  series: readonly Reading[];
  /** This page, to come back to. */
  next: string;
}

function Due({ decision, evidence, series, next }: DueProps): JSX.Element {
  const { id, by, on, judgeBy } = decision;
  const goal = goalText(decision);
  return (
    <article class="card stack due-decision">
      <div>
        <h3>
          <RecordLink {...decision} />
        </h3>
        {goal && (
          <p class="gist" dir="auto">
            <strong>Goal: </strong>
            {cut(goal, 400)}
          </p>
        )}
        <p class="meta">
          <span class="badge due">
            Due <Day on={judgeBy ?? on} />
          </span>
          <span>{by}</span>
          <Day on={on} />
        </p>
      </div>
      {evidence && <EvidencePanel decision={decision} evidence={evidence} series={series} />}
      <hr />
      <Form action={`/records/${id}/judge`}>
        <input type="hidden" name="next" value={next} />
        <VerdictFields {...decision} />
        <div class="buttons">
          <button type="submit">Record the verdict</button>
          <a class="button quiet" href={`/records/${id}/postpone`}>
            Look again later
          </a>
        </div>
      </Form>
    </article>
  );
}

async function reviewPage(c: Visit, everyone: boolean): Promise<Response> {
  const { call, caller } = c.var;
  const { queues, evidence, trackRecord } = await gatherReview(call, everyone, MOST_SHOWN);
  const metrics = [...new Set([...evidence.values()].map(({ metric }) => metric))];
  const series = await Promise.all(metrics.map((metric) => seriesOf(call.scope, metric)));
  const [here] = TABS[everyone ? 1 : 0];

  const partOf = (queue: Queue): string | false => {
    const { records, total } = queues[queue];
    return (
      total > records.length && `The first ${records.length} of ${total}${total === MOST_COUNTED ? ' or more' : ''}.`
    );
  };
  const list = (queue: Queue, title: string, more: (record: StoredRecord) => Child): Child =>
    queues[queue].total > 0 && (
      <Section title={title} lead={partOf(queue)}>
        <RecordList records={queues[queue].records} today={call.today} more={more} />
      </Section>
    );

  return show(
    c,
    { title: 'Review', area: '/review' },
    <>
      <Heading title="Review" lead="Decisions come back on their day, with the evidence, for you to judge." />
      <Tabs label="Whose review" tabs={TABS} current={here} />
      <div class="columns">
        <div>
          <Section title="Due" lead={partOf('due')}>
            {queues.due.records.map((decision) => (
              <Due
                decision={decision}
                evidence={evidence.get(decision.id)}
                series={series[metrics.indexOf(decision.metric ?? '')] ?? []}
                next={here}
              />
            ))}
            {queues.due.total === 0 && (
              <Empty title="Nothing is due">
                Give a decision a goal and a day to judge by, and it comes back here.
              </Empty>
            )}
          </Section>
          {list('to_decide', everyone ? 'To decide' : 'For you to decide', (record) => (
            <ActionLinks record={record} caller={caller} names={['decide', 'set-aside']} />
          ))}
          <Suggestions records={queues.suggestions.records} today={call.today} />
          {list('waiting_for_number', 'Waiting for a number', (record) => (
            <p class="muted">
              “{record.unknownMetric}” has no readings.{' '}
              <a href={`/numbers?${new URLSearchParams({ metric: record.unknownMetric ?? '' })}`}>Record one</a>, or{' '}
              <a href={`/records/${record.id}/link`}>link another number</a>.
            </p>
          ))}
          {list('upcoming', 'Coming up', ({ id, judgeBy, on }) => (
            <p class="muted">
              To judge on <Day on={judgeBy ?? on} /> · <a href={`/records/${id}/judging-day.ics`}>Add to calendar</a>
            </p>
          ))}
        </div>
        <TrackRecord counts={trackRecord} />
      </div>
    </>,
  );
}

export const reviewPages = new Hono<SignedIn>()
  .get('/', (c) => reviewPage(c, false))
  .get('/everyone', (c) => reviewPage(c, true));
