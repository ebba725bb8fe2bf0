import { connectionsOf, insertConnection, updateConnection } from '@onrecord/store/connections';
import { standingOfConnection } from '@onrecord/store/members';
import { type Caller, type Context, recordEvents, writing } from '../call.ts';
import { hashOf, newId, newSecret, organizationOfSecret } from '../ids.ts';
import { Refusal } from '../refusal.ts';
import { tidyName } from './names.ts';
import { hasLapsed } from './vouching.ts';

export const API_TOKEN_PREFIX = 'onr_';

const HOUR_MS = 60 * 60 * 1000;

/** Returns the token, which is shown once: only its hash is kept. */
export async function createApiToken(
  context: Context,
  caller: Caller,
  typed: { name: string; canWrite: boolean },
): Promise<string> {
  const name = tidyName(typed.name, "The token's name");
  const secret = newSecret(caller.orgId);
  await writing(context, caller, async (call) => {
    const id = newId('connection');
    const { canWrite } = typed;
    await insertConnection(call.scope, {
      id,
      memberId: caller.memberId,
      name,
      secretHash: hashOf(secret),
      canWrite,
      createdAt: call.now,
    });
    await recordEvents(call, [{ subject: id, action: 'token_created', args: { name, can_write: canWrite } }]);
  });
  return API_TOKEN_PREFIX + secret;
}

/** Records the caller's consent to an OAuth client. Its tokens name this connection, and work as long as it does. */
export function connectClient(
  context: Context,
  caller: Caller,
  client: { id: string; clientId: string; name: string; canWrite: boolean },
): Promise<void> {
  return writing(context, caller, async (call) => {
    const { id, name, canWrite } = client;
    await insertConnection(call.scope, { ...client, memberId: caller.memberId, createdAt: call.now });
    await recordEvents(call, [{ subject: id, action: 'client_connected', args: { name, can_write: canWrite } }]);
  });
}

/** Revokes one of the caller's own clients or API tokens. Its very next call is refused. */
export function revokeConnection(context: Context, caller: Caller, id: string): Promise<void> {
  return writing(context, caller, async (call) => {
    const connection = (await connectionsOf(call.scope, caller.memberId)).find((own) => own.id === id);
    if (!connection) throw new Refusal('not_found', 'That connection is not yours, or is revoked already.');
    await updateConnection(call.scope, id, { revokedAt: call.now });
    await recordEvents(call, [{ subject: id, action: 'connection_revoked', args: { name: connection.name } }]);
  });
}

/** Whoever calls through this connection, or nothing once it is revoked or its member is gone. */
export async function callerOfConnection(
  context: Context,
  orgId: string,
  by: { id: string } | { secretHash: string },
): Promise<Caller | undefined> {
  const scope = context.store.read(orgId);
  const found = await standingOfConnection(scope, by);
  if (!found) return undefined;
  const { connectionId, lastUsedAt, ...standing } = found;
  const now = context.now();
  if (hasLapsed(standing, now)) return undefined;
  // Kept to the hour, so that a call isn't also a write.
  if (!lastUsedAt || now.getTime() - lastUsedAt.getTime() > HOUR_MS) {
    await updateConnection(scope, connectionId, { lastUsedAt: now });
  }
  return { ...standing, orgId };
}

export async function callerOfApiToken(context: Context, token: string): Promise<Caller | undefined> {
  const secret = token.slice(API_TOKEN_PREFIX.length);
  const orgId = organizationOfSecret(secret);
  return orgId ? callerOfConnection(context, orgId, { secretHash: hashOf(secret) }) : undefined;
}
