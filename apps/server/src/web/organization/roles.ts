import { Refusal } from '@onrecord/domain/refusal';
import { ROLES, type Role } from '@onrecord/store/schema/organizations';
import type { Typed } from '../kit/visit.ts';

export function roleIn(typed: Typed): Role {
  const role = ROLES.find((known) => known === typed.role);
  if (!role) throw new Refusal('invalid', 'Choose a role: member or admin.');
  return role;
}
