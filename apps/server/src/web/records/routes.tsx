import { evidenceOf } from '@onrecord/domain/evidence/gather';
import { goalText, recordUrl } from '@onrecord/domain/records/view';
import { Refusal } from '@onrecord/domain/refusal';
import { reportDecision } from '@onrecord/domain/tools/report-decision';
import { judgingDayEvent } from '@onrecord/formats/calendar';
import { listNumbers, seriesOf } from '@onrecord/store/numbers';
import { findRecord, type StoredRecord } from '@onrecord/store/records';
import { Hono } from 'hono';
import { safeNext } from '../../auth/next.ts';
import { Form } from '../kit/forms.tsx';
import { show } from '../kit/layout.tsx';
import { Heading, Submit } from '../kit/parts.tsx';
import { type Done, posted, submit } from '../kit/submit.ts';
import { filled, toRecord, write } from '../kit/tools.ts';
import { idIn, lookElsewhere, type SignedIn, type Typed, type Visit } from '../kit/visit.ts';
import type { Action } from './action.ts';
import { ACTIONS } from './actions.tsx';
import { EvidencePanel } from './evidence.tsx';
import { DecisionFields } from './fields.tsx';
import { RecordList } from './list.tsx';
import { recordPage } from './record-page.tsx';

async function withRecord(c: Visit, use: (record: StoredRecord) => Response | Promise<Response>): Promise<Response> {
  const record = await findRecord(c.var.call.scope, idIn(c));
  return record ? use(record) : lookElsewhere(c, (scope) => findRecord(scope, idIn(c)));
}

async function reportPage(c: Visit): Promise<Response> {
  const numbers = await listNumbers(c.var.call.scope);
  return show(
    c,
    { title: 'Report a decision', area: '/' },
    <>
      <Heading title="Report a decision" lead="Only the summary is needed. Anything else can be added later." />
      <Form action="/records/new" class="card">
        <DecisionFields numbers={numbers} />
        <Submit cancel="/">Record the decision</Submit>
      </Form>
    </>,
  );
}

async function report(c: Visit, typed: Typed): Promise<Done> {
  const written = await write(c, reportDecision, filled(typed));
  const { proposal } = written.record;
  const notes = written.notes ?? [];
  if (proposal)
    notes.unshift(`It decides the proposal ${proposal}, which has nearly the same words. If not, reopen that.`);
  return toRecord({ ...written, notes }, 'Decision recorded.');
}

async function actionPage(c: Visit, record: StoredRecord, action: Action): Promise<Response> {
  const { call } = c.var;
  const [numbers, evidence] = await Promise.all([
    listNumbers(call.scope),
    action.withEvidence ? evidenceOf(call, record) : undefined,
  ]);
  const series = evidence ? await seriesOf(call.scope, evidence.metric) : [];
  return show(
    c,
    { title: action.title, area: record.kind === 'decision' ? '/' : '/proposals' },
    <div class="single">
      <Heading title={action.title} lead={action.lead} />
      <RecordList records={[record]} today={call.today} />
      <Form action={c.req.path} class="card">
        {evidence && <EvidencePanel decision={record} evidence={evidence} series={series} />}
        {action.fields(record, numbers)}
        <Submit cancel={`/records/${record.id}`} danger={action.grave}>
          {action.label}
        </Submit>
      </Form>
    </div>,
  );
}

function act(c: Visit, record: StoredRecord, action: Action): Promise<Response> {
  return submit(
    c,
    async ({ next, ...typed }) => {
      const done = await action.run(c, record, filled(typed));
      return { ...done, to: safeNext(next) ?? done.to };
    },
    () => actionPage(c, record, action),
  );
}

function calendarEvent(c: Visit, record: StoredRecord): Response {
  const { id, summary, judgeBy } = record;
  if (!judgeBy) throw new Refusal('not_found', 'This record has no judging day.');
  const url = recordUrl(c.var.call.publicUrl, id);
  return c.body(judgingDayEvent({ id, summary, judgeBy, url, goal: goalText(record) ?? undefined }), 200, {
    'content-type': 'text/calendar; charset=utf-8',
    'content-disposition': `attachment; filename="judge-${judgeBy}.ics"`,
  });
}

export const recordPages = new Hono<SignedIn>()
  .get('/new', reportPage)
  .post('/new', posted(report, reportPage))
  .get('/:id', recordPage)
  .get('/:id/judging-day.ics', (c) => withRecord(c, (record) => calendarEvent(c, record)));

for (const [name, action] of ACTIONS) {
  recordPages.get(`/:id/${name}`, (c) => withRecord(c, (record) => actionPage(c, record, action)));
  recordPages.post(`/:id/${name}`, (c) => withRecord(c, (record) => act(c, record, action)));
}
