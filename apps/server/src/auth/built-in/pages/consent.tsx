import { verifyOAuthQueryParams } from '@better-auth/oauth-provider';
import { newId } from '@onrecord/domain/ids';
import { LIMITS } from '@onrecord/domain/limits';
import { connectClient } from '@onrecord/domain/organization/connections';
import { callerOnWeb } from '@onrecord/domain/organization/members';
import { Refusal } from '@onrecord/domain/refusal';
import { membershipsOf } from '@onrecord/store/organizations';
import { findClient } from '@onrecord/store/sign-in';
import { type Context, Hono } from 'hono';
import type { Service } from '../../../service.ts';
import { isLoopback } from '../../../settings.ts';
import { Choices, Problem } from '../../../web/kit/forms.tsx';
import { Page } from '../../../web/kit/page.tsx';
import { formPage, GET_OR_POST, type Show } from '../../forms.tsx';
import { SignedInAs } from '../../invitation.tsx';
import { signInUrl, withNext } from '../../next.ts';
import { READ, WRITE } from '../../resource.ts';
import type { Accounts } from '../accounts.ts';
import { chosenGrant, grantOf } from '../grants.ts';
import { cookieOf, inOurWords, signedInPerson } from '../people.ts';

const START_AGAIN = 'Go back to your agent client and connect again.';
const UNKNOWN_CLIENT =
  "This server doesn't know the client, or can't read its description. Remove OnRecord from your agent client and add it again.";
/** Anyone can link to this page, so it shows none of the link's own text. */
const FAILURES = new Map([
  ['invalid_client', UNKNOWN_CLIENT],
  ['invalid_redirect', `The client asked to return to an address that it has not registered. ${START_AGAIN}`],
]);

interface Asked {
  /** Signed by better-auth when it sent the person here. */
  query: string;
  clientId: string;
  name: string;
  /** The site that publishes the client's description. A registered client has only its own word. */
  publisher?: string;
  redirect: URL;
  canWrite: boolean;
}

async function readRequest({ settings, store }: Service, c: Context): Promise<Asked> {
  const params = new URL(c.req.url).searchParams;
  const clientId = params.get('client_id') ?? '';
  const signed = await verifyOAuthQueryParams(params.toString(), settings.SECRET);
  const client = signed ? await findClient(store.signIn, clientId) : undefined;
  if (!client) throw new Refusal('invalid', `This request to connect has expired or is incomplete. ${START_AGAIN}`);
  const name = client.name?.replace(/[\s\p{C}]+/gu, ' ').trim() || 'Unnamed client';
  return {
    query: params.toString(),
    clientId,
    name: [...name].slice(0, LIMITS.name).join(''),
    publisher: client.clientDiscoveryId ? new URL(clientId).host : undefined,
    redirect: new URL(params.get('redirect_uri') ?? ''),
    canWrite: params.get('scope')?.split(' ').includes(WRITE) ?? false,
  };
}

function destination({ protocol, host, hostname }: URL): string {
  const onThisComputer = isLoopback(hostname) || !protocol.startsWith('http');
  return `${protocol}${host && `//${host}`}${onThisComputer ? ' (a program on this computer)' : ''}`;
}

export function consentPages(service: Service, accounts: Accounts): Hono {
  const here = (c: Context): string => `/consent${new URL(c.req.url).search}`;

  const show: Show = async (c, { typed, problem }) => {
    const asked = await readRequest(service, c);
    const person = await signedInPerson(accounts, c);
    if (!person) return c.redirect(signInUrl(here(c)), 303);
    const memberships = await membershipsOf(service.store.signIn, person.id);
    if (memberships.length === 0) return c.redirect(withNext('/organizations/new', here(c)), 303);
    c.set('formLeavesSite', true);
    return (
      <Page title={`Connect ${asked.name}?`}>
        <Problem message={problem} />
        <p>It asks to act in your name, and to:</p>
        <ul>
          <li>
            read your organization's decisions, proposals and numbers (<code>{READ}</code>)
          </li>
          {asked.canWrite && (
            <li>
              record and change them (<code>{WRITE}</code>)
            </li>
          )}
        </ul>
        <p>
          You will be sent back to <strong>{destination(asked.redirect)}</strong>.{' '}
          {asked.publisher ? `The client is described by ${asked.publisher}.` : 'The client chose its own name.'} Allow
          it only if you have just asked to connect.
        </p>
        <form method="post">
          <Choices
            label="Organization"
            name="organization"
            options={memberships.map(({ orgId, orgName }) => [orgId, orgName] as const)}
            value={typed.organization ?? memberships[0]?.orgId}
          />
          <div class="buttons">
            <button type="submit" name="answer" value="allow">
              Allow
            </button>
            <button type="submit" name="answer" value="deny" class="secondary">
              Deny
            </button>
          </div>
        </form>
        <SignedInAs person={person} path={here(c)} />
      </Page>
    );
  };

  const consent = formPage(service, show, async (c, typed) => {
    const { query, clientId, name, canWrite } = await readRequest(service, c);
    const person = await signedInPerson(accounts, c);
    if (!person) return c.redirect(signInUrl(here(c)), 303);
    const answer = async (accept: boolean): Promise<string> => {
      const body = { accept, oauth_query: query };
      return (await accounts.api.oauth2Consent({ body, headers: cookieOf(c) }).catch(inOurWords)).url;
    };
    if (typed.answer !== 'allow') return c.redirect(await answer(false), 303);

    const caller = await callerOnWeb(service, person.id, typed.organization ?? '');
    if (!caller) throw new Refusal('invalid', 'Choose one of your organizations.');
    const id = newId('connection');
    const url = await chosenGrant.run(grantOf(caller.orgId, id), () => answer(true));
    if (new URL(url, service.publicUrl).searchParams.has('code')) {
      await connectClient(service, caller, { id, clientId, name, canWrite });
    }
    return c.redirect(url, 303);
  });

  return new Hono().on(GET_OR_POST, '/consent', consent).get('/sign-in/failed', (c) => {
    const message = FAILURES.get(c.req.query('error') ?? '') ?? `The client's request is not valid. ${START_AGAIN}`;
    return c.html(
      <Page title="The client can't connect">
        <Problem message={message} />
      </Page>,
      400,
    );
  });
}
