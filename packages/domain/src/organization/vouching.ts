import { createHash } from 'node:crypto';
import { appendEvents } from '@onrecord/store/events';
import { revokeInvitationsOf } from '@onrecord/store/invitations';
import {
  insertMember,
  type Member,
  memberOfPerson,
  type Standing,
  standingOfPerson,
  updateMember,
} from '@onrecord/store/members';
import { findOrganization, insertOrganization } from '@onrecord/store/organizations';
import type { Role } from '@onrecord/store/schema/organizations';
import type { Scope } from '@onrecord/store/scope';
import type { Context } from '../call.ts';
import { newId } from '../ids.ts';
import { Refusal } from '../refusal.ts';
import { INDEX_VERSION } from '../search/indexing.ts';

/** What an outside issuer says of a person in one organization. What it leaves out stays as stored. */
export interface Vouched {
  personId: string;
  orgId: string;
  /** Used only when the organization is new. */
  orgName: string;
  name?: string;
  /** The name of a newcomer who comes without one. */
  fallbackName: string;
  email?: string;
  role?: Role;
  /** Whether the issuer is in charge of the role. */
  roleFromIssuer?: boolean;
}

/** Kept to the hour, so that a call isn't also a write. */
const VOUCH_AGAIN_MS = 60 * 60 * 1000;
const VOUCHED_FOR_MS = 30 * 24 * VOUCH_AGAIN_MS;
const CLIENT = 'identity provider';

/** The same issuer and value always give the same id, in a shape that no built-in id has. */
export function issuedId(kind: 'org' | 'person', issuer: string, value: string): string {
  const hash = createHash('sha256').update(JSON.stringify([kind, issuer, value]));
  return `${kind}_${hash.digest('hex').slice(0, 32)}`;
}

/** An outside issuer never tells us that someone has left, so their other ways in lapse when it stops vouching. */
export function hasLapsed({ vouchedAt }: Standing, now: Date): boolean {
  return vouchedAt !== null && now.getTime() - vouchedAt.getTime() > VOUCHED_FOR_MS;
}

function changesTo(member: Member, vouched: Vouched): Partial<Member> {
  const stated = (['name', 'email', 'role', 'roleFromIssuer'] as const).filter(
    (field) => vouched[field] !== undefined && vouched[field] !== member[field],
  );
  return Object.fromEntries(stated.map((field) => [field, vouched[field]]));
}

function refuseRemoved(member: Member | undefined): void {
  if (!member?.removedAt) return;
  throw new Refusal('forbidden', 'You were removed from this organization. One of its admins can invite you back.');
}

async function welcome(scope: Scope, vouched: Vouched, now: Date): Promise<void> {
  const organization = await findOrganization(scope);
  if (organization?.deletedAt) throw new Refusal('forbidden', 'Your organization has been deleted from OnRecord.');
  if (!organization) {
    await insertOrganization(scope, { name: vouched.orgName, indexVersion: INDEX_VERSION, createdAt: now });
  }
  const id = newId('member');
  const { personId, name = vouched.fallbackName, email, role = 'member', roleFromIssuer } = vouched;
  await insertMember(scope, { id, personId, name, email, role, roleFromIssuer, vouchedAt: now, joinedAt: now });
  await appendEvents(scope, [{ at: now, memberId: id, client: CLIENT, subject: id, action: 'joined', args: { role } }]);
}

async function bringUpToDate(scope: Scope, member: Member, vouched: Vouched, now: Date): Promise<void> {
  const changes = changesTo(member, vouched);
  await updateMember(scope, member.id, { ...changes, vouchedAt: now });
  if (!changes.role) return;
  await Promise.all([
    revokeInvitationsOf(scope, member.id),
    appendEvents(scope, [
      {
        at: now,
        memberId: null,
        client: CLIENT,
        subject: member.id,
        action: 'role_changed',
        args: { role: changes.role },
        detail: { was: { role: member.role } },
      },
    ]),
  ]);
}

/** Creates the person and the organization at first sight. Refuses a removed member and a deleted organization. */
export async function standingOfVouched(context: Context, vouched: Vouched): Promise<Standing> {
  const { orgId, personId } = vouched;
  const now = context.now();
  const reading = context.store.read(orgId);
  const [known, standing] = await Promise.all([memberOfPerson(reading, personId), standingOfPerson(reading, personId)]);
  refuseRemoved(known);
  const recent = now.getTime() - (known?.vouchedAt?.getTime() ?? 0) < VOUCH_AGAIN_MS;
  if (known && standing && recent && Object.keys(changesTo(known, vouched)).length === 0) return standing;

  return context.store.write(orgId, async (scope) => {
    const member = await memberOfPerson(scope, personId);
    refuseRemoved(member);
    await (member ? bringUpToDate(scope, member, vouched, now) : welcome(scope, vouched, now));
    return (await standingOfPerson(scope, personId)) as Standing;
  });
}
