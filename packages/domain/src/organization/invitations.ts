import {
  closeInvitation,
  type Invitation,
  insertInvitation,
  invitationBySecret,
  openInvitations,
} from '@onrecord/store/invitations';
import { standingOfPerson } from '@onrecord/store/members';
import { findOrganization } from '@onrecord/store/organizations';
import type { Role } from '@onrecord/store/schema/organizations';
import type { Scope } from '@onrecord/store/scope';
import { type Caller, type Context, recordEvents, requireAdmin, writing } from '../call.ts';
import { hashOf, newId, newSecret, organizationOfSecret } from '../ids.ts';
import { Refusal } from '../refusal.ts';
import { admit, type Person } from './members.ts';

const VALID_FOR_MS = 7 * 24 * 60 * 60 * 1000;
const ASK_AGAIN = 'Ask an admin of the organization for a new one.';

/** Returns the link, which is shown once: only its hash is kept. */
export async function invite(context: Context, caller: Caller, role: Role, email?: string): Promise<string> {
  requireAdmin(caller, 'invite people');
  const secret = newSecret(caller.orgId);
  await writing(context, caller, async (call) => {
    const id = newId('invitation');
    await insertInvitation(call.scope, {
      id,
      secretHash: hashOf(secret),
      role,
      email: email ?? null,
      invitedBy: caller.memberId,
      expiresAt: new Date(call.now.getTime() + VALID_FOR_MS),
      status: 'open',
    });
    await recordEvents(call, [{ subject: id, action: 'invited', args: { role, email } }]);
  });
  return `${context.publicUrl}/invite/${secret}`;
}

export async function revokeInvitation(context: Context, caller: Caller, id: string): Promise<void> {
  requireAdmin(caller, 'revoke an invitation');
  await writing(context, caller, async (call) => {
    if (!(await openInvitations(call.scope, call.now)).some((open) => open.id === id)) {
      throw new Refusal('not_found', 'That invitation is no longer open.');
    }
    await closeInvitation(call.scope, id, 'revoked');
    await recordEvents(call, [{ subject: id, action: 'invitation_revoked' }]);
  });
}

async function usable(scope: Scope, secret: string, now: Date): Promise<Invitation> {
  const invitation = await invitationBySecret(scope, hashOf(secret));
  if (!invitation)
    throw new Refusal('not_found', `This is not an invitation link, or not the whole of one. ${ASK_AGAIN}`);
  if (invitation.status !== 'open')
    throw new Refusal('conflict', `This invitation has been ${invitation.status}. ${ASK_AGAIN}`);
  if (invitation.expiresAt <= now) throw new Refusal('conflict', `This invitation has expired. ${ASK_AGAIN}`);
  return invitation;
}

/** What the link offers. Refuses one that can't be used. */
export async function readInvitation(
  context: Context,
  secret: string,
): Promise<{ orgId: string; orgName: string; role: Role }> {
  const scope = context.store.read(organizationOfSecret(secret) ?? '');
  const [{ role }, organization] = await Promise.all([usable(scope, secret, context.now()), findOrganization(scope)]);
  return { orgId: scope.orgId, orgName: organization?.name ?? '', role };
}

/** Returns the organization's id. Someone who is a member already keeps their role, and doesn't use the link up. */
export function acceptInvitation(context: Context, person: Person, secret: string): Promise<string> {
  return context.store.write(organizationOfSecret(secret) ?? '', async (scope) => {
    const now = context.now();
    if (await standingOfPerson(scope, person.id)) return scope.orgId;
    const invitation = await usable(scope, secret, now);
    await closeInvitation(scope, invitation.id, 'used');
    await admit(scope, person, invitation.role, now, invitation.id);
    return scope.orgId;
  });
}
