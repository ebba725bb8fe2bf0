import { doubtAbout, type Findings, findRecordsFor, type Question } from '@onrecord/domain/records/finding';
import { Refusal } from '@onrecord/domain/refusal';
import { listMembers, type Member } from '@onrecord/store/members';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Field, Problem, Select } from '../kit/forms.tsx';
import { show } from '../kit/layout.tsx';
import { Empty, Heading, More } from '../kit/parts.tsx';
import { filled } from '../kit/tools.ts';
import type { Typed, Visit } from '../kit/visit.ts';
import { Reworded } from '../kit/wording.tsx';
import { RecordList } from './list.tsx';
import { Welcome } from './welcome.tsx';

export const PAGE_SIZE = 25;

const VIEWS: { value: string; label: string; filter: Pick<Question, 'kind' | 'status'> }[] = [
  { value: '', label: 'Everything', filter: {} },
  { value: 'decisions', label: 'All decisions', filter: { kind: 'decision' } },
  { value: 'active', label: 'Decisions that stand', filter: { status: 'active' } },
  { value: 'replaced', label: 'Replaced decisions', filter: { status: 'replaced' } },
  { value: 'open', label: 'Open proposals', filter: { status: 'open' } },
  { value: 'dropped', label: 'Not chosen', filter: { status: 'dropped' } },
];

function SearchForm({ asked, members }: { asked: Typed; members: Member[] }): JSX.Element {
  const names = [...new Set(members.map(({ name }) => name))].sort((a, b) => a.localeCompare(b));
  return (
    <search>
      <form method="get" action="/" class="search">
        <div class="query">
          <input
            type="search"
            name="q"
            value={asked.q}
            aria-label="Search the record"
            placeholder="A question or a few words"
          />
          <button type="submit" class="secondary">
            Search
          </button>
        </div>
        <details class="fold" open={Boolean(asked.show || asked.by || asked.since || asked.until)}>
          <summary>Filters</summary>
          <div class="fields">
            <Select label="Show" name="show" value={asked.show} options={VIEWS.map((v) => [v.value, v.label])} />
            <Select
              label="By"
              name="by"
              value={asked.by}
              options={[['', 'Anyone'], ...names.map((name) => [name, name] as const)]}
            />
            <Field label="From" name="since" type="date" value={asked.since} />
            <Field label="To" name="until" type="date" value={asked.until} />
            <div class="buttons">
              <button type="submit" class="secondary">
                Apply
              </button>
              <a class="button quiet" href="/">
                Clear
              </a>
            </div>
          </div>
        </details>
      </form>
    </search>
  );
}

function Results({ findings, asked, today }: { findings: Findings; asked: Typed; today: string }): JSX.Element {
  const { records, notes } = findings;
  const doubt = doubtAbout(findings);
  if (records.length === 0) {
    return (
      <Empty title="Nothing found">
        {doubt && <Reworded text={doubt} />} Try other words or fewer filters, or <a href="/">see everything</a>.
      </Empty>
    );
  }
  const cursor = findings.cursorAfter(records.length);
  return (
    <>
      {[...notes, ...(doubt ? [doubt] : [])].map((note) => (
        <p class="muted">
          <Reworded text={note} />
        </p>
      ))}
      <RecordList records={records} today={today} />
      <More href={cursor && `/?${new URLSearchParams({ ...asked, cursor })}`}>
        {findings.searched ? 'More results' : 'Older records'}
      </More>
    </>
  );
}

export async function timelinePage(c: Visit): Promise<Response> {
  const { call } = c.var;
  const names = ['q', 'show', 'by', 'since', 'until', 'cursor'];
  const asked = filled(Object.fromEntries(names.map((name) => [name, c.req.query(name)?.replaceAll('\0', '') ?? ''])));
  const { q: query, show: view, ...rest } = asked;
  const filter = VIEWS.find(({ value }) => value === view)?.filter;
  const [members, findings] = await Promise.all([
    listMembers(call.scope),
    findRecordsFor(call, { query, ...filter, ...rest, limit: PAGE_SIZE }).catch((error: unknown) => {
      if (error instanceof Refusal) return error;
      throw error;
    }),
  ]);
  const place = { title: query ? `Search: ${query}` : 'Record', area: '/' } as const;
  if (findings instanceof Refusal) c.status(400);
  else if (findings.records.length === 0 && Object.keys(asked).length === 0) {
    return show(c, place, <Welcome {...c.var} />);
  }

  return show(
    c,
    place,
    <>
      <Heading title="Record" lead="What the team has decided, proposed and set aside.">
        <a class="button secondary" href="/proposals/new">
          Propose
        </a>
        <a class="button" href="/records/new">
          Report a decision
        </a>
      </Heading>
      <SearchForm asked={asked} members={members} />
      {findings instanceof Refusal ? (
        <Problem message={<Reworded text={findings.message} />} />
      ) : (
        <Results findings={findings} asked={asked} today={call.today} />
      )}
    </>,
  );
}
