import { and, eq, gt, lt, notExists } from 'drizzle-orm';
import {
  issuerSessions,
  oauthClient,
  oauthClientAssertion,
  oauthConsent,
  oauthRefreshToken,
  session,
  user,
  verification,
} from './schema/sign-in.ts';
import type { Db } from './scope.ts';

export type OAuthClient = typeof oauthClient.$inferSelect;
export type RefreshToken = typeof oauthRefreshToken.$inferSelect;
export type IssuerSession = typeof issuerSessions.$inferSelect;

export async function anyAccountExists(signIn: Db): Promise<boolean> {
  return (await signIn.select({ id: user.id }).from(user).limit(1)).length > 0;
}

export async function findClient(signIn: Db, clientId: string): Promise<OAuthClient | undefined> {
  return (await signIn.select().from(oauthClient).where(eq(oauthClient.clientId, clientId)))[0];
}

export async function findRefreshToken(signIn: Db, hash: string): Promise<RefreshToken | undefined> {
  return (await signIn.select().from(oauthRefreshToken).where(eq(oauthRefreshToken.token, hash)))[0];
}

export async function insertIssuerSession(signIn: Db, row: IssuerSession): Promise<void> {
  await signIn.insert(issuerSessions).values(row);
}

export async function findIssuerSession(signIn: Db, secretHash: string, now: Date): Promise<IssuerSession | undefined> {
  const current = and(eq(issuerSessions.secretHash, secretHash), gt(issuerSessions.expiresAt, now));
  return (await signIn.select().from(issuerSessions).where(current))[0];
}

export async function deleteIssuerSession(signIn: Db, secretHash: string): Promise<void> {
  await signIn.delete(issuerSessions).where(eq(issuerSessions.secretHash, secretHash));
}

/** Deletes what has expired, and clients that registered before `unusedSince` and that nobody ever allowed. */
export async function deleteExpired(signIn: Db, now: Date, unusedSince: Date): Promise<void> {
  for (const table of [oauthRefreshToken, oauthClientAssertion, verification, session, issuerSessions]) {
    await signIn.delete(table).where(lt(table.expiresAt, now));
  }
  const consents = signIn.select().from(oauthConsent).where(eq(oauthConsent.clientId, oauthClient.clientId));
  await signIn.delete(oauthClient).where(and(lt(oauthClient.updatedAt, unusedSince), notExists(consents)));
}
