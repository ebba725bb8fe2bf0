import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { Caller, Context } from '@onrecord/domain/call';
import { createApiToken } from '@onrecord/domain/organization/connections';
import { acceptInvitation, invite } from '@onrecord/domain/organization/invitations';
import { callerOnWeb } from '@onrecord/domain/organization/members';
import { createOrganization } from '@onrecord/domain/organization/organizations';

// Members with real MCP clients, for tests, measurements and benchmarks alike. Nothing here needs the test runner.

/** A tool's structured content, with its text beside it. */
// biome-ignore lint/suspicious/noExplicitAny: callers reach into replies of every shape
export type Reply = Record<string, any> & { text: string; isError: boolean };

export interface Agent {
  client: Client;
  /** Throws if the call is refused. */
  call(tool: string, args?: Record<string, unknown>): Promise<Reply>;
  /** Returns a refusal like any other reply. */
  attempt(tool: string, args?: Record<string, unknown>): Promise<Reply>;
  /** The text of the refusal. Throws if the call succeeds. */
  refused(tool: string, args?: Record<string, unknown>): Promise<string>;
}

export interface Teammate extends Agent {
  caller: Caller;
  token: string;
  invite(name: string, role?: 'admin' | 'member'): Promise<Teammate>;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export async function connectAgent(url: string, token: string): Promise<Agent> {
  const client = new Client({ name: 'test agent', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));

  const attempt: Agent['attempt'] = async (name, args = {}) => {
    const { content, structuredContent, isError = false } = await client.callTool({ name, arguments: args });
    const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('\n');
    return { ...(structuredContent as object), text, isError };
  };
  return {
    client,
    attempt,
    call: async (name, args) => {
      const reply = await attempt(name, args);
      if (reply.isError) throw new Error(`${name} was refused: ${reply.text}`);
      return reply;
    },
    refused: async (name, args) => {
      const reply = await attempt(name, args);
      if (!reply.isError) throw new Error(`${name} was not refused: ${reply.text}`);
      return reply.text;
    },
  };
}

function someone(name: string): { id: string; name: string; email: string } {
  return { id: randomUUID(), name, email: `${name.toLowerCase().replace(/\W+/g, '.')}@example.test` };
}

async function teammate(context: Context, personId: string, orgId: string): Promise<Teammate> {
  const caller = (await callerOnWeb(context, personId, orgId)) as Caller;
  const token = await createApiToken(context, caller, { name: 'test agent', canWrite: true });
  return {
    ...(await connectAgent(context.publicUrl, token)),
    caller,
    token,
    invite: async (name, role = 'member') => {
      const person = someone(name);
      const link = await invite(context, caller, role);
      await acceptInvitation(context, person, link.slice(link.lastIndexOf('/') + 1));
      return teammate(context, person.id, orgId);
    },
  };
}

/** A new organization, and its admin connected through an API token to the server at `context.publicUrl`. */
export async function foundOrganization(context: Context, admin = 'Ada Admin', name = 'Example Co'): Promise<Teammate> {
  const person = someone(admin);
  return teammate(context, person.id, await createOrganization(context, person, name));
}
