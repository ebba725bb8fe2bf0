import { Hono } from 'hono';
import { cors } from 'hono/cors';

export const READ = 'record:read';
export const WRITE = 'record:write';

export function mcpUrl(publicUrl: string): string {
  return `${publicUrl}/mcp`;
}

/** Clients look for a document both at the root and with the MCP path appended. */
export function wellKnown(name: string): string[] {
  return [`/.well-known/${name}`, `/.well-known/${name}/mcp`];
}

/** For endpoints that read no cookie, so that any page may call them. */
export const anyOrigin = cors({ origin: '*', exposeHeaders: ['WWW-Authenticate', 'Retry-After'], maxAge: 7200 });

/** RFC 9728: tells a client where to sign in. */
export function resourceMetadata(publicUrl: string, issuer: () => Promise<string>): Hono {
  return new Hono().on(['GET', 'OPTIONS'], wellKnown('oauth-protected-resource'), anyOrigin, async (c) =>
    c.json({
      resource: mcpUrl(publicUrl),
      resource_name: 'OnRecord',
      authorization_servers: [await issuer()],
      scopes_supported: [READ, WRITE],
      bearer_methods_supported: ['header'],
    }),
  );
}
