import { revokeConnectionsOf } from '@onrecord/store/connections';
import { appendEvents } from '@onrecord/store/events';
import { revokeInvitationsOf } from '@onrecord/store/invitations';
import {
  insertMember,
  listMembers,
  type Member,
  memberOfPerson,
  standingOfPerson,
  updateMember,
} from '@onrecord/store/members';
import type { Role } from '@onrecord/store/schema/organizations';
import type { Scope } from '@onrecord/store/scope';
import { type Call, type Caller, type Context, recordEvents, requireAdmin, writing } from '../call.ts';
import { newId } from '../ids.ts';
import { Refusal } from '../refusal.ts';
import { hasLapsed } from './vouching.ts';

/** Someone who has signed in, whatever organizations they belong to. */
export interface Person {
  id: string;
  name: string;
  email: string | null;
}

export const WEB_CLIENT = 'web';

export function isCurrent(member: Member): boolean {
  return member.personId !== null && member.removedAt === null;
}

/** The person as a caller in that organization, or nothing if they aren't a member of it now. */
export async function callerOnWeb(context: Context, personId: string, orgId: string): Promise<Caller | undefined> {
  const standing = await standingOfPerson(context.store.read(orgId), personId);
  if (!standing || hasLapsed(standing, context.now())) return undefined;
  return { ...standing, orgId, client: WEB_CLIENT, canWrite: true };
}

/** Makes the person a member. One who comes back is the author of their earlier records again. */
export async function admit(scope: Scope, person: Person, role: Role, now: Date, invitationId?: string): Promise<void> {
  const earlier = await memberOfPerson(scope, person.id);
  const id = earlier?.id ?? newId('member');
  const vouchedAt = earlier?.vouchedAt ? now : null;
  const fields = { name: person.name, email: person.email, role, joinedAt: now, removedAt: null, vouchedAt };
  await (earlier ? updateMember(scope, id, fields) : insertMember(scope, { id, personId: person.id, ...fields }));
  await appendEvents(scope, [
    { at: now, memberId: id, client: WEB_CLIENT, subject: id, action: 'joined', other: invitationId, args: { role } },
  ]);
}

/** Read inside the write, so that two admins can't step down, or remove each other, at the same moment. */
async function currentMembers(
  call: Call,
  memberId: string,
): Promise<{ actor: Member; member: Member; lastAdmin: boolean }> {
  const current = (await listMembers(call.scope)).filter(isCurrent);
  const actor = current.find(({ id }) => id === call.caller.memberId);
  const member = current.find(({ id }) => id === memberId);
  if (!actor || !member) throw new Refusal('not_found', 'That person is not a member of this organization.');
  const lastAdmin = member.role === 'admin' && !current.some(({ id, role }) => role === 'admin' && id !== memberId);
  return { actor, member, lastAdmin };
}

export function changeRole(context: Context, caller: Caller, memberId: string, role: Role): Promise<void> {
  return writing(context, caller, async (call) => {
    const { actor, member, lastAdmin } = await currentMembers(call, memberId);
    requireAdmin(actor, 'change roles');
    if (member.role === role) return;
    if (member.roleFromIssuer) {
      throw new Refusal('conflict', `${member.name}'s role is set by your identity provider. Change it there.`);
    }
    if (lastAdmin) throw new Refusal('conflict', 'An organization needs an admin. Make someone else an admin first.');
    await updateMember(call.scope, memberId, { role });
    await revokeInvitationsOf(call.scope, memberId);
    await recordEvents(call, [
      { subject: memberId, action: 'role_changed', args: { role }, detail: { was: { role: member.role } } },
    ]);
  });
}

/** An admin removes anyone, and anyone may remove themselves. Their records stay; their ways in stop at once. */
export function removeMember(context: Context, caller: Caller, memberId: string): Promise<void> {
  return writing(context, caller, async (call) => {
    const { actor, lastAdmin } = await currentMembers(call, memberId);
    const leaving = memberId === caller.memberId;
    if (!leaving) requireAdmin(actor, 'remove a member');
    if (lastAdmin) {
      throw new Refusal(
        'conflict',
        "The last admin can't leave. Make someone else an admin first, or delete the organization.",
      );
    }
    await Promise.all([
      updateMember(call.scope, memberId, { removedAt: call.now }),
      revokeConnectionsOf(call.scope, memberId, call.now),
      revokeInvitationsOf(call.scope, memberId),
      recordEvents(call, [{ subject: memberId, action: leaving ? 'left' : 'removed' }]),
    ]);
  });
}
