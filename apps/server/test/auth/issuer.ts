import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { exportJWK, generateKeyPair, type JWTPayload, SignJWT } from 'jose';

/** A small outside issuer on loopback: a discovery document, keys, and whatever tokens it is asked for. */
export interface TestIssuer {
  url: string;
  /** Good for an hour, unless the claims say otherwise. They should hold `aud`, `sub` and `org_id`. */
  token(claims: JWTPayload): Promise<string>;
  /** Signs with a new key, and withdraws the old one. */
  rotate(): Promise<void>;
  /** Takes requests and never answers them, until `resume`. */
  hang(): void;
  stop(): Promise<void>;
  resume(): Promise<void>;
}

async function newKey(): Promise<{ kid: string; privateKey: Parameters<SignJWT['sign']>[0]; jwk: object }> {
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  const kid = randomUUID();
  return { kid, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

export async function startIssuer(): Promise<TestIssuer> {
  let key = await newKey();
  let hanging = false;
  const server = createServer((request, response) => {
    if (hanging) return;
    const document = request.url === '/keys' ? { keys: [key.jwk] } : { issuer: url, jwks_uri: `${url}/keys` };
    response.setHeader('content-type', 'application/json').end(JSON.stringify(document));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    token: (claims) =>
      new SignJWT({ iss: url, exp: Math.floor(Date.now() / 1000) + 3600, ...claims })
        .setProtectedHeader({ alg: 'ES256', kid: key.kid })
        .sign(key.privateKey),
    rotate: async () => {
      key = await newKey();
    },
    hang: () => {
      hanging = true;
    },
    stop: async () => {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
    resume: async () => {
      hanging = false;
      if (!server.listening) await once(server.listen(port, '127.0.0.1'), 'listening');
    },
  };
}
