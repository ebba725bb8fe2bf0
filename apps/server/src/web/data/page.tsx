import { isCurrent } from '@onrecord/domain/organization/members';
import { listMembers, type Member } from '@onrecord/store/members';
import { type RestoredAuthor, restoredAuthors } from '@onrecord/store/transfer/authors';
import { isEmpty } from '@onrecord/store/transfer/everything';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Checkbox, Field, Form, type Options, Select } from '../kit/forms.tsx';
import { show } from '../kit/layout.tsx';
import { Heading, Section } from '../kit/parts.tsx';
import type { Visit } from '../kit/visit.ts';

const WHOLE_FOLDER = { webkitdirectory: true };
const DATE_ORDERS: Options = [
  ['', 'As the file shows'],
  ['dmy', 'Day first (dmy)'],
  ['mdy', 'Month first (mdy)'],
];
const DECIMAL_MARKS: Options = [
  ['', 'As the file shows'],
  ['point', 'Point: 1,234.5'],
  ['comma', 'Comma: 1.234,5'],
];

function ImportAdrs(): JSX.Element {
  return (
    <Section
      title="Import decision records"
      lead="Each Markdown file (ADR) becomes a record. Import a folder again to take up what changed."
    >
      <Form action="/data/import" upload class="card">
        <Field
          label="Where they come from"
          name="folder"
          required
          placeholder="billing-service"
          hint="Any name for this folder. Use the same one next time, and another for another folder."
        />
        <Field label="A folder" name="files" type="file" {...WHOLE_FOLDER} hint="Up to 20 MB in all." />
        <Field label="Or single files" name="files" type="file" multiple accept=".md,.markdown,.mdx" />
        <Checkbox label="Only show what would happen" name="dry_run" />
        <button type="submit">Import records</button>
      </Form>
    </Section>
  );
}

function ImportReadings(): JSX.Element {
  return (
    <Section title="Import readings" lead="A CSV file with a column of dates, as a spreadsheet or dashboard saves it.">
      <Form action="/data/numbers" upload class="card">
        <Field label="CSV file" name="file" type="file" required accept=".csv,.tsv,.txt" />
        <Field label="Number" name="metric" hint="Only if the file doesn't name it, or to pick one of several." />
        <Select label="Date order" name="date_order" options={DATE_ORDERS} />
        <Select label="Decimal mark" name="decimal" options={DECIMAL_MARKS} />
        <button type="submit">Import readings</button>
      </Form>
    </Section>
  );
}

function Downloads({ orgId }: { orgId: string }): JSX.Element {
  const link = (format: string): string => `/data/export?${new URLSearchParams({ format, org: orgId })}`;
  return (
    <Section
      title="Export"
      lead="JSON has everything, history included, and can be restored. Markdown and CSV have the records, for reading."
    >
      <p class="buttons">
        <a class="button" href={link('json')}>
          Download JSON
        </a>
        <a class="button secondary" href={link('markdown')}>
          Download Markdown
        </a>
        <a class="button secondary" href={link('csv')}>
          Download CSV
        </a>
      </p>
    </Section>
  );
}

function Restore({ possible }: { possible: boolean }): JSX.Element {
  const lead = possible
    ? 'Brings a JSON export back with the same ids, authors and days. Nobody gains access.'
    : 'A JSON export restores only into an organization with no records or numbers. Create a new one for it.';
  return (
    <Section title="Restore" lead={lead}>
      {possible && (
        <Form action="/data/restore" upload class="card">
          <Field
            label="JSON export"
            name="file"
            type="file"
            required
            accept=".json"
            hint="Up to 20 MB. The onrecord command restores larger ones."
          />
          <button type="submit">Restore</button>
        </Form>
      )}
    </Section>
  );
}

function fullName({ name, email }: Pick<Member, 'name' | 'email'>): string {
  return email ? `${name} (${email})` : name;
}

function Authors({ authors, members }: { authors: RestoredAuthor[]; members: Member[] }): JSX.Element {
  const choices = (people: RestoredAuthor[]): Options => [
    ['', 'Choose…'],
    ...people.map((person) => [person.id, fullName(person)] as const),
  ];
  return (
    <Section
      title="Restored authors"
      lead="Say which member each one is, and their records and readings become that member's own. This can't be undone."
    >
      <Form action="/data/authors" class="card">
        <Select label="Restored author" name="author" required options={choices(authors)} />
        <Select label="Is this member" name="member" required options={choices(members)} />
        <button type="submit">Match author</button>
      </Form>
    </Section>
  );
}

async function forAdmins({ var: { call, caller } }: Visit): Promise<JSX.Element[]> {
  const { scope } = call;
  const [empty, members] = await Promise.all([isEmpty(scope), listMembers(scope)]);
  const authors = members.some(({ personId }) => personId === null) ? await restoredAuthors(scope) : [];
  return [
    <Downloads orgId={caller.orgId} />,
    authors.length > 0 ? (
      <Authors authors={authors} members={members.filter(isCurrent)} />
    ) : (
      <Restore possible={empty} />
    ),
  ];
}

export async function dataPage(c: Visit): Promise<Response> {
  const rest = c.var.caller.role === 'admin' ? await forAdmins(c) : undefined;
  return show(
    c,
    { title: 'Data', area: '/data' },
    <>
      <Heading title="Data" lead="Bring in what your team already has, and take everything out again." />
      <ImportAdrs />
      <ImportReadings />
      {rest ?? <Section title="Export and restore" lead="These are for admins." />}
    </>,
  );
}
