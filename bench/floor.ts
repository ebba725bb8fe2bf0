import { serve } from '@hono/node-server';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';
import { Hono } from 'hono';
import postgres from 'postgres';

// The least that a write can cost on this stack: an MCP call that checks a token in memory and makes one INSERT.

const { DATABASE_URL = '', PORT, SECRET } = process.env;
const sql = postgres(DATABASE_URL);
await sql`create table floor (id bigserial primary key, summary text, why text)`;

const mcp = createMcpHandler(() => {
  const server = new Server({ name: 'floor', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({ tools: [{ name: 'insert', inputSchema: { type: 'object' } }] }));
  server.setRequestHandler('tools/call', async ({ params }) => {
    await sql`insert into floor (summary, why) values (${String(params.arguments?.summary)}, ${String(params.arguments?.why)})`;
    return { content: [{ type: 'text', text: 'Inserted.' }] };
  });
  return server;
});

const app = new Hono();
app.get('/healthz', (c) => c.text('ok'));
app.all('/mcp', async (c) =>
  c.req.header('authorization') === `Bearer ${SECRET}`
    ? mcp.fetch(c.req.raw, { parsedBody: await c.req.json() })
    : c.body(null, 401),
);
serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(PORT) });
