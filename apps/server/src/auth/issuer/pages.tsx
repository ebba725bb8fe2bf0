import { acceptInvitation, readInvitation } from '@onrecord/domain/organization/invitations';
import { standingOfVouched } from '@onrecord/domain/organization/vouching';
import { Refusal } from '@onrecord/domain/refusal';
import { memberOfPerson } from '@onrecord/store/members';
import { type Context, Hono } from 'hono';
import type { Service } from '../../service.ts';
import { Problem } from '../../web/kit/forms.tsx';
import { Page } from '../../web/kit/page.tsx';
import { formPage, GET_OR_POST, type Show } from '../forms.tsx';
import { InvitationPage, JoinForm, SignedInAs } from '../invitation.tsx';
import { limitOf } from '../limits.ts';
import { organizationUrl, safeNext, signInUrl } from '../next.ts';
import { mcpUrl } from '../resource.ts';
import { sweeping } from '../sweep.ts';
import { personIn, vouchedIn } from './claims.ts';
import { CALLBACK_PATH, type Checks, type CodeFlow } from './code-flow.ts';
import { type Sessions, signedCookie } from './sessions.ts';

export function issuerPages(service: Service, flow: CodeFlow, sessions: Sessions): Hono {
  const { settings } = service;
  const pending = signedCookie(service, 'onrecord.signing-in', 30 * 60);
  const attempts = limitOf(service, 120, 1, 'attempts to sign in from your address');
  const pages = new Hono();

  /** Returns where to go on to. */
  async function finish(c: Context): Promise<string> {
    attempts(c);
    const kept = await pending.read(c);
    if (!kept) throw new Refusal('invalid', 'This sign-in took too long, or was begun in another browser.');
    pending.clear(c);
    const { checks, next } = JSON.parse(kept) as { checks: Checks; next?: string };
    const claims = await flow.finish(new URL(c.req.url).search, checks);
    const person = personIn(claims, settings);
    if (!person) throw new Refusal('invalid', 'Your identity provider did not say who you are.');
    await sessions.start(c, person);
    const vouched = vouchedIn(claims, settings);
    if (!vouched) return next ?? '/';
    await standingOfVouched(service, vouched).catch((error: unknown) => {
      // A removed member may be on the way to an invitation to come back.
      if (!(error instanceof Refusal && next?.startsWith('/invite/'))) throw error;
    });
    return next ?? organizationUrl(vouched.orgId);
  }

  pages.get('/sign-in', async (c) => {
    if (!settings.OIDC_CLIENT_ID) {
      return c.html(
        <Page title="Signing in to the site is not set up">
          <p>
            Agents can connect at <code>{mcpUrl(service.publicUrl)}</code>. To open the site as well, its operator sets
            OIDC_CLIENT_ID and OIDC_CLIENT_SECRET.
          </p>
        </Page>,
      );
    }
    const { address, checks } = await flow.begin();
    await pending.set(c, JSON.stringify({ checks, next: safeNext(c.req.query('next')) }));
    if (!c.req.header('referer')?.startsWith(`${service.publicUrl}/`)) return c.redirect(address);
    // A form of ours may have led here, and `form-action` lets no redirect from it leave the site.
    c.header('refresh', `0; url=${address}`);
    return c.html(
      <Page title="Sign in">
        <p>
          <a href={address}>Continue to your identity provider</a>
        </p>
      </Page>,
    );
  });

  pages.get(CALLBACK_PATH, sweeping(service), async (c) => {
    try {
      return c.redirect(await finish(c), 303);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return c.html(
        <Page title="That didn't work">
          <Problem message={error.message} />
          <p>
            <a href="/sign-in">Sign in again</a>
          </p>
        </Page>,
        error.code === 'forbidden' ? 403 : 400,
      );
    }
  });

  pages.get('/sign-up', (c) => c.redirect(signInUrl(safeNext(c.req.query('next')))));

  // It stops at a page: a redirect to sign-in would go on to the issuer, which would sign the person straight back in.
  pages.post('/sign-out', async (c) => {
    await sessions.end(c);
    return c.html(
      <Page title="You are signed out">
        <p>You may still be signed in at your identity provider. To use another account, sign out there too.</p>
        <p>
          <a href={signInUrl(safeNext(c.req.query('next')))}>Sign in again</a>
        </p>
      </Page>,
    );
  });

  pages.get('/organizations/new', async (c) => {
    const person = await sessions.person(c);
    if (!person) return c.redirect(signInUrl());
    return c.html(
      <Page title="Organizations come from your identity provider">
        <p>
          You join the one that it names in the <code>{settings.OIDC_ORG_CLAIM}</code> claim, when you sign in here or
          connect an agent at <code>{mcpUrl(service.publicUrl)}</code>.
        </p>
        <SignedInAs person={person} path="/" />
      </Page>,
    );
  });

  const showInvitation: Show = async (c, { problem }) => {
    const offer = await readInvitation(service, c.req.param('token') ?? '');
    const person = await sessions.person(c);
    if (!person) return c.redirect(signInUrl(c.req.path), 303);
    return (
      <InvitationPage offer={offer} problem={problem}>
        <JoinForm person={person} path={c.req.path} />
      </InvitationPage>
    );
  };

  const rejoin = formPage(service, showInvitation, async (c) => {
    const secret = c.req.param('token') ?? '';
    const { orgId } = await readInvitation(service, secret);
    const person = await sessions.person(c);
    if (!person) return c.redirect(signInUrl(c.req.path), 303);
    if (!(await memberOfPerson(service.store.read(orgId), person.id))) {
      throw new Refusal('forbidden', 'Your identity provider has not named you as part of this organization.');
    }
    return c.redirect(organizationUrl(await acceptInvitation(service, person, secret)), 303);
  });

  return pages.on(GET_OR_POST, '/invite/:token', rejoin);
}
