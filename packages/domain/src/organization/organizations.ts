import { deleteEverything } from '@onrecord/store/deletion';
import { insertOrganization, updateOrganization } from '@onrecord/store/organizations';
import { isTimeZone } from '@onrecord/text/days';
import { type Caller, type Context, recordEvents, requireAdmin, writing } from '../call.ts';
import { newId } from '../ids.ts';
import { mention } from '../quote.ts';
import { Refusal } from '../refusal.ts';
import { INDEX_VERSION } from '../search/indexing.ts';
import { admit, type Person } from './members.ts';
import { tidyName } from './names.ts';

/** Its creator is its admin. Returns its id. */
export async function createOrganization(context: Context, person: Person, typedName: string): Promise<string> {
  const name = tidyName(typedName, "The organization's name");
  const orgId = newId('organization');
  const now = context.now();
  await context.store.write(orgId, async (scope) => {
    await insertOrganization(scope, { name, indexVersion: INDEX_VERSION, createdAt: now });
    await admit(scope, person, 'admin', now);
  });
  return orgId;
}

export async function changeOrganization(
  context: Context,
  caller: Caller,
  typed: { name: string; timeZone: string },
): Promise<void> {
  requireAdmin(caller, 'change the organization');
  const name = tidyName(typed.name, "The organization's name");
  const timeZone = typed.timeZone.trim();
  if (!isTimeZone(timeZone)) {
    throw new Refusal('invalid', `${mention(timeZone)} is not a time zone. Use a name such as Europe/Berlin.`);
  }
  if (name === caller.orgName && timeZone === caller.timeZone) return;
  await writing(context, caller, async (call) => {
    const was = { name: caller.orgName, time_zone: caller.timeZone };
    await updateOrganization(call.scope, { name, timeZone });
    await recordEvents(call, [
      { subject: caller.orgId, action: 'organization_changed', args: { name, time_zone: timeZone }, detail: { was } },
    ]);
  });
}

/** For good. `confirmation` is the organization's name, typed by the admin. */
export async function deleteOrganization(context: Context, caller: Caller, confirmation: string): Promise<void> {
  requireAdmin(caller, 'delete the organization');
  if (confirmation.trim() !== caller.orgName) {
    throw new Refusal('invalid', `Nothing was deleted. To confirm, type the organization's name: ${caller.orgName}`);
  }
  await writing(context, caller, ({ scope, now }) => deleteEverything(scope, now));
}
