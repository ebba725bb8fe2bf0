import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { fetchClientDocument } from '../../src/auth/built-in/client-metadata.ts';
import { useServer } from '../harness.ts';
import { type Browser, signUp } from './browser.ts';
import { allow, authorization, callTool, post, refresh, register } from './oauth-client.ts';

const PUBLISHER = 'https://agent.example.com';
const documents = new Map();
let connections = 0;
const site = createServer((request, response) => {
  response.writeHead(documents.has(request.url) ? 200 : 404, { 'content-type': 'application/json' });
  response.end(JSON.stringify(documents.get(request.url)));
}).on('connection', () => connections++);
await once(site.listen(0, '127.0.0.1'), 'listening');
afterAll(() => site.close());
const { port } = site.address();

// The library's transport reaches public addresses only. So this one made-up site is served from loopback instead,
// and every other address goes through the real transport.
vi.mock('@better-auth/cimd/node', async (original) => {
  const { fetchClientMetadataResource: real } = await original();
  return {
    fetchClientMetadataResource: (address, init) => {
      const { origin, pathname } = new URL(address);
      return origin === PUBLISHER ? fetch(`http://127.0.0.1:${port}${pathname}`, init) : real(address, init);
    },
  };
});

const server = useServer();
let browser: Browser;
beforeAll(async () => {
  ({ browser } = await signUp(server.url));
});

function publish(metadata = {}) {
  const path = `/${randomUUID()}.json`;
  const client_id = PUBLISHER + path;
  const usual = { client_name: 'Published Agent', redirect_uris: ['http://127.0.0.1/callback'] };
  documents.set(path, { client_id, ...usual, token_endpoint_auth_method: 'none', ...metadata });
  return client_id;
}

const open = (client_id) => browser.open(authorization(server.url, { client_id }).address);

test.each([{}, { application_type: 'web', scope: 'openid other', client_name: 'Published\0 Agent' }])(
  'a client known by its metadata document (%o) connects and refreshes',
  async (metadata) => {
    const client_id = publish(metadata);
    expect((await open(client_id)).text).toMatch(/Connect Published Agent\?.*described by agent\.example\.com/);
    const tokens = await post(server.url, 'token', await allow(server.url, browser, { client_id }));
    const { access_token } = await refresh(server.url, { ...tokens, client_id });
    expect((await callTool(server.url, access_token)).status).toBe(200);
  },
);

test('such a client can prove itself with the keys at its jwks_uri', async () => {
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  documents.set('/keys', { keys: [{ ...(await exportJWK(publicKey)), kid: 'one', alg: 'ES256' }] });
  const client_id = publish({ token_endpoint_auth_method: 'private_key_jwt', jwks_uri: `${PUBLISHER}/keys` });
  const form = await allow(server.url, browser, { client_id });
  expect((await post(server.url, 'token', form)).error).toBe('invalid_client');
  const tokens = await post(server.url, 'token', {
    ...form,
    client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
    client_assertion: await new SignJWT({ iss: client_id, sub: client_id, aud: server.url, jti: randomUUID() })
      .setProtectedHeader({ alg: 'ES256', kid: 'one' })
      .setIssuedAt()
      .setExpirationTime('1m')
      .sign(privateKey),
  });
  expect((await callTool(server.url, tokens.access_token)).status).toBe(200);
});

test('a document that is missing, too large or about another client is refused', async () => {
  const faults = [{ client_id: `${PUBLISHER}/other.json` }, { logo_uri: 'x'.repeat(100_000) }];
  for (const client_id of [`${PUBLISHER}/missing.json`, ...faults.map(publish)]) {
    expect(await open(client_id)).toMatchObject({
      status: 400,
      text: expect.stringContaining("can't read its description"),
    });
  }
});

test.each(['127.0.0.1', 'localhost'])('nothing is fetched from the private address %s', async (host) => {
  const address = `https://${host}:${port}/client.json`;
  const before = connections;
  expect((await open(address)).status).toBe(400);
  const keys = { token_endpoint_auth_method: 'private_key_jwt', jwks_uri: address };
  expect((await register(server.url, keys)).error).toBe('invalid_client_metadata');
  // The last guard, which a public name that resolves to a private address would meet.
  await expect(fetchClientDocument(address)).rejects.toThrow('public-routable');
  expect(connections).toBe(before);
});
