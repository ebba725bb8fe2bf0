import { acceptInvitation, readInvitation } from '@onrecord/domain/organization/invitations';
import { tidyName } from '@onrecord/domain/organization/names';
import { createOrganization } from '@onrecord/domain/organization/organizations';
import { Refusal } from '@onrecord/domain/refusal';
import { membershipsOf } from '@onrecord/store/organizations';
import { anyAccountExists } from '@onrecord/store/sign-in';
import { type Context, Hono } from 'hono';
import type { Service } from '../../../service.ts';
import { Problem } from '../../../web/kit/forms.tsx';
import { Page } from '../../../web/kit/page.tsx';
import { formPage, GET_OR_POST, type Show } from '../../forms.tsx';
import { InvitationPage, JoinForm } from '../../invitation.tsx';
import { limitOf } from '../../limits.ts';
import { organizationUrl, safeNext, signInUrl } from '../../next.ts';
import type { Accounts } from '../accounts.ts';
import { createAccount, signedInPerson } from '../people.ts';
import { AccountFields, OrganizationField } from './fields.tsx';

const CLOSED = 'Accounts on this server are by invitation. Ask an admin of your organization for a link.';

export async function signUpIsOpen({ settings, store }: Service): Promise<boolean> {
  return settings.SIGNUP === 'open' || !(await anyAccountExists(store.signIn));
}

/** The three ways into an organization: with a new account, by founding another, and by invitation. */
export function signUpPages(service: Service, accounts: Accounts): Hono {
  const signUps = limitOf(service, 20, 1, 'sign-ups from your address');
  const foundings = limitOf(service, 20, 60, 'new organizations');
  const nextOf = (c: Context): string | undefined => safeNext(c.req.query('next'));
  const secretOf = (c: Context): string => c.req.param('token') ?? '';
  const toSignIn = (c: Context): Response => c.redirect(signInUrl(c.req.path + new URL(c.req.url).search), 303);

  const showSignUp: Show = async (c, { typed, problem }) => (
    <Page title="Create your account">
      {(await signUpIsOpen(service)) ? (
        <>
          <Problem message={problem} />
          <form method="post">
            <AccountFields typed={typed} />
            <OrganizationField typed={typed} />
            <button type="submit">Create account</button>
          </form>
        </>
      ) : (
        <p>{CLOSED}</p>
      )}
      <p>
        Have an account? <a href={signInUrl(nextOf(c))}>Sign in</a>
      </p>
    </Page>
  );

  const signUp = formPage(service, showSignUp, async (c, typed) => {
    signUps(c);
    if (!(await signUpIsOpen(service))) throw new Refusal('forbidden', CLOSED);
    const name = tidyName(typed.organization ?? '', "The organization's name");
    const orgId = await createOrganization(service, await createAccount(accounts, c, typed), name);
    return c.redirect(nextOf(c) ?? organizationUrl(orgId), 303);
  });

  const showFounding: Show = async (c, { typed, problem }) => {
    const person = await signedInPerson(accounts, c);
    if (!person) return toSignIn(c);
    const memberships = await membershipsOf(service.store.signIn, person.id);
    return (
      <Page title="New organization">
        <Problem message={problem} />
        <form method="post">
          <OrganizationField typed={typed} />
          <button type="submit">Create organization</button>
        </form>
        {memberships.length > 0 ? (
          <p>
            <a href="/">Back to the record</a>
          </p>
        ) : (
          <form method="post" action="/sign-out">
            <button type="submit" class="secondary">
              Sign out
            </button>
          </form>
        )}
      </Page>
    );
  };

  const found = formPage(service, showFounding, async (c, typed) => {
    const person = await signedInPerson(accounts, c);
    if (!person) return toSignIn(c);
    foundings(c, person.id);
    const orgId = await createOrganization(service, person, typed.organization ?? '');
    return c.redirect(nextOf(c) ?? organizationUrl(orgId), 303);
  });

  const showInvitation: Show = async (c, { typed, problem }) => {
    const person = await signedInPerson(accounts, c);
    return (
      <InvitationPage offer={await readInvitation(service, secretOf(c))} problem={problem}>
        {person ? (
          <JoinForm person={person} path={c.req.path} />
        ) : (
          <>
            <form method="post">
              <AccountFields typed={typed} />
              <button type="submit">Create account and join</button>
            </form>
            <p>
              Have an account? <a href={signInUrl(c.req.path)}>Sign in</a>
            </p>
          </>
        )}
      </InvitationPage>
    );
  };

  const join = formPage(service, showInvitation, async (c, typed) => {
    let person = await signedInPerson(accounts, c);
    if (!person) {
      signUps(c);
      await readInvitation(service, secretOf(c));
      person = await createAccount(accounts, c, typed);
    }
    return c.redirect(organizationUrl(await acceptInvitation(service, person, secretOf(c))), 303);
  });

  return new Hono()
    .on(GET_OR_POST, '/sign-up', signUp)
    .on(GET_OR_POST, '/organizations/new', found)
    .on(GET_OR_POST, '/invite/:token', join);
}
