import type { Caller } from '@onrecord/domain/call';
import { isCurrent } from '@onrecord/domain/organization/members';
import { cut } from '@onrecord/domain/quote';
import { findRecordsFor } from '@onrecord/domain/records/finding';
import { propose } from '@onrecord/domain/tools/propose';
import { listMembers } from '@onrecord/store/members';
import type { StoredRecord } from '@onrecord/store/records';
import { listQueue } from '@onrecord/store/review';
import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Field, Form, TextArea } from '../kit/forms.tsx';
import { show } from '../kit/layout.tsx';
import { Empty, Heading, More, Submit, Tabs } from '../kit/parts.tsx';
import { type Done, posted } from '../kit/submit.ts';
import { filled, toRecord, write } from '../kit/tools.ts';
import type { SignedIn, Typed, Visit } from '../kit/visit.ts';
import { LABELS } from '../kit/wording.tsx';
import { ActionLinks } from '../records/actions.tsx';
import { RecordList } from '../records/list.tsx';
import { PAGE_SIZE } from '../records/timeline.tsx';
import { Suggestions } from './suggestions.tsx';

const TABS = [
  {
    status: 'open',
    href: '/proposals',
    label: 'Open',
    none: 'No open proposals',
    how: 'An idea that isn’t settled waits here until someone decides it or sets it aside.',
  },
  {
    status: 'decided',
    href: '/proposals/decided',
    label: 'Decided',
    none: 'None decided yet',
    how: 'A proposal that gets a yes moves here, with a link to its decision.',
  },
  {
    status: 'dropped',
    href: '/proposals/not-chosen',
    label: 'Not chosen',
    none: 'None set aside',
    how: 'A proposal that gets a no stays here with the reason, so that nobody has to weigh it twice.',
  },
] as const;

function Options({ record, caller }: { record: StoredRecord; caller: Caller }): JSX.Element {
  return (
    <>
      {record.alternatives && (
        <ul class="alternatives" aria-label="Alternatives">
          {record.alternatives.map((option) => (
            <li dir="auto">{cut(option, 200)}</li>
          ))}
        </ul>
      )}
      <ActionLinks record={record} caller={caller} names={['decide', 'set-aside']} />
    </>
  );
}

async function listPage(c: Visit, tab: (typeof TABS)[number]): Promise<Response> {
  const { call, caller } = c.var;
  const [{ records, cursorAfter }, suggestions] = await Promise.all([
    findRecordsFor(call, { status: tab.status, limit: PAGE_SIZE, cursor: c.req.query('cursor') }),
    tab.status === 'open' ? listQueue(call.scope, 'suggestions', {}, call.today, PAGE_SIZE) : [],
  ]);
  const cursor = cursorAfter(records.length);
  return show(
    c,
    { title: `Proposals: ${tab.label.toLowerCase()}`, area: '/proposals' },
    <>
      <Heading title="Proposals" lead="Ideas and options, kept apart from what is settled.">
        <a class="button" href="/proposals/new">
          Propose
        </a>
      </Heading>
      <Tabs label="Proposals" tabs={TABS.map(({ href, label }) => [href, label])} current={tab.href} />
      {records.length > 0 ? (
        <RecordList
          records={records}
          today={call.today}
          more={(record) => <Options record={record} caller={caller} />}
        />
      ) : (
        <Empty title={tab.none}>{tab.how}</Empty>
      )}
      <More href={cursor && `${tab.href}?${new URLSearchParams({ cursor })}`}>Older proposals</More>
      <Suggestions records={suggestions} today={call.today} />
    </>,
  );
}

async function proposePage(c: Visit): Promise<Response> {
  const members = (await listMembers(c.var.call.scope)).filter(isCurrent);
  return show(
    c,
    { title: 'Propose', area: '/proposals' },
    <>
      <Heading title="Propose" lead="It stays open until someone decides it or sets it aside." />
      <Form action="/proposals/new" class="card">
        <TextArea
          label={LABELS.summary}
          name="summary"
          rows={2}
          required
          hint="What you propose, in one plain sentence."
        />
        <TextArea label={LABELS.why} name="why" />
        <TextArea label={LABELS.goal} name="goal" rows={2} hint="What it should achieve." />
        <TextArea label={LABELS.alternatives} name="alternatives" hint="The other options weighed, one to a line." />
        <Field
          label="Who should decide"
          name="decided_by"
          list="members"
          autocomplete="off"
          hint="It shows in their review."
        />
        <datalist id="members">
          {members.map(({ name }) => (
            <option value={name} />
          ))}
        </datalist>
        <Submit cancel="/proposals">Record the proposal</Submit>
      </Form>
    </>,
  );
}

async function recordProposal(c: Visit, typed: Typed): Promise<Done> {
  const { alternatives, ...fields } = filled(typed);
  const options = alternatives?.split('\n').filter((line) => line.trim() !== '');
  return toRecord(await write(c, propose, { ...fields, alternatives: options }), 'Proposal recorded.');
}

export const proposalPages = new Hono<SignedIn>()
  .get('/new', proposePage)
  .post('/new', posted(recordProposal, proposePage));

for (const tab of TABS) proposalPages.get(tab.href.replace('/proposals', ''), (c) => listPage(c, tab));
