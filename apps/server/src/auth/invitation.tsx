import type { Person } from '@onrecord/domain/organization/members';
import type { Role } from '@onrecord/store/schema/organizations';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Problem } from '../web/kit/forms.tsx';
import { Page } from '../web/kit/page.tsx';
import { withNext } from './next.ts';

interface InvitationProps {
  offer: { orgName: string; role: Role };
  problem?: string;
  children: Child;
}

export function InvitationPage({ offer, problem, children }: InvitationProps): JSX.Element {
  return (
    <Page title={`Join ${offer.orgName}`}>
      <p>You are invited to its decision record, as {offer.role === 'admin' ? 'an admin' : 'a member'}.</p>
      <Problem message={problem} />
      {children}
    </Page>
  );
}

export function JoinForm({ person, path }: { person: Person; path: string }): JSX.Element {
  return (
    <>
      <form method="post">
        <button type="submit">Join</button>
      </form>
      <SignedInAs person={person} path={path} />
    </>
  );
}

/** Names the account in use, and offers to come back to `path` with another. */
export function SignedInAs({ person, path }: { person: Person; path: string }): JSX.Element {
  return (
    <form method="post" action={withNext('/sign-out', path)}>
      <p>You are signed in as {person.email ?? person.name}.</p>
      <button type="submit" class="secondary">
        Use another account
      </button>
    </form>
  );
}
