import { createApiToken, revokeConnection } from '@onrecord/domain/organization/connections';
import { connectionsOf } from '@onrecord/store/connections';
import type { Connection } from '@onrecord/store/members';
import { dayIn, spellDay } from '@onrecord/text/days';
import { Hono } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Choices, Field, Form } from '../kit/forms.tsx';
import { show } from '../kit/layout.tsx';
import { Empty, Heading, Section, ShownOnce } from '../kit/parts.tsx';
import { type Done, posted } from '../kit/submit.ts';
import { idIn, type SignedIn, type Typed, type Visit } from '../kit/visit.ts';
import { Instructions } from './instructions.tsx';

const ACCESS = { write: 'Read and write', read: 'Read only' };

function Connections({ connections, timeZone }: { connections: Connection[]; timeZone: string }): JSX.Element {
  const day = (moment: Date): string => spellDay(dayIn(moment, timeZone));
  return (
    <ul class="rows">
      {connections.map(({ id, name, canWrite, createdAt, lastUsedAt }) => (
        <li>
          <div>
            <strong>{name}</strong>
            <small>
              {canWrite ? ACCESS.write : ACCESS.read} · since {day(createdAt)} ·{' '}
              {lastUsedAt ? `last used ${day(lastUsedAt)}` : 'never used'}
            </small>
          </div>
          <Form action={`/account/connections/${id}/revoke`}>
            <button type="submit" class="danger small">
              Revoke<span class="unseen"> {name}</span>
            </button>
          </Form>
        </li>
      ))}
    </ul>
  );
}

/** `news` stands at the top: a token that can be shown only once. */
async function accountPage(c: Visit, news?: Child): Promise<Response> {
  const { call, caller, person, builtIn } = c.var;
  const connections = await connectionsOf(call.scope, caller.memberId);
  const clients = connections.filter(({ clientId }) => clientId !== null);
  const tokens = connections.filter(({ clientId }) => clientId === null);
  return show(
    c,
    { title: 'Account', area: '/account' },
    <div class="single">
      {news}
      <Heading title="Account" lead={[caller.name, person.email].filter(Boolean).join(' · ')}>
        {builtIn && (
          <a class="button secondary" href="/account/password">
            Change password
          </a>
        )}
      </Heading>
      <Instructions publicUrl={call.publicUrl} />
      <Section title="Connected clients" lead={`They act as you in ${caller.orgName}. Revoking one stops it at once.`}>
        {clients.length > 0 ? (
          <Connections connections={clients} timeZone={caller.timeZone} />
        ) : (
          <Empty title="None here">
            {builtIn
              ? 'A client shows here once you have allowed it.'
              : 'Your identity provider keeps the list of your clients.'}
          </Empty>
        )}
      </Section>
      <Section title="API tokens" lead={`For scripts and headless agents, which act as you in ${caller.orgName}.`}>
        {tokens.length > 0 && <Connections connections={tokens} timeZone={caller.timeZone} />}
        <Form action="/account/tokens" class="card">
          <Field
            label="Name"
            name="name"
            required
            autocomplete="off"
            hint="The history shows it beside what the token writes."
          />
          <Choices label="Access" name="access" value="write" options={Object.entries(ACCESS)} />
          <button type="submit">Create a token</button>
        </Form>
      </Section>
    </div>,
  );
}

async function createToken(c: Visit, { name = '', access }: Typed): Promise<Response> {
  const token = await createApiToken(c.var.service, c.var.caller, { name, canWrite: access === 'write' });
  return accountPage(
    c,
    <ShownOnce title="Copy your token now." secret={token}>
      It can’t be shown again. Send it as <code>Authorization: Bearer …</code>, or set <code>ONRECORD_TOKEN</code>.
    </ShownOnce>,
  );
}

async function revoke(c: Visit): Promise<Done> {
  await revokeConnection(c.var.service, c.var.caller, idIn(c));
  return { to: '/account', message: 'Revoked. Its next call is refused.' };
}

export const accountPages = new Hono<SignedIn>()
  .get('/', (c) => accountPage(c))
  .post('/tokens', posted(createToken, accountPage))
  .post('/connections/:id/revoke', posted(revoke, accountPage));
