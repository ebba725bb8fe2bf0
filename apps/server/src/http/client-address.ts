import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context } from 'hono';
import ipaddr from 'ipaddr.js';
import type { Settings } from '../settings.ts';

/**
 * Whom to count a request against. Each trusted proxy appends the address it saw to X-Forwarded-For; whatever stands
 * before those entries came from the client, and may be made up. One IPv6 subscriber has a whole /64.
 */
export function clientAddress(c: Context, { TRUSTED_PROXIES }: Settings): string {
  const forwarded = c.req.header('x-forwarded-for')?.split(',') ?? [];
  const hops = [...forwarded, getConnInfo(c).remote.address ?? ''];
  const hop = (hops[Math.max(0, hops.length - 1 - TRUSTED_PROXIES)] ?? '').trim();
  // Some proxies add the port.
  const bare = hop.replace(/^\[(.*)\](:\d+)?$/, '$1').replace(/^([\d.]+):\d+$/, '$1');
  if (!ipaddr.isValid(bare)) return bare;
  const address = ipaddr.process(bare);
  return 'parts' in address ? address.parts.slice(0, 4).join(':') : address.toString();
}
