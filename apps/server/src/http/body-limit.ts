import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';

export function tooLarge(limit: number): HTTPException {
  const size = limit < 1024 ** 3 ? `${limit / 1024 ** 2} MB` : `${limit / 1024 ** 3} GB`;
  return new HTTPException(413, { message: `The request is larger than the limit of ${size}. Send less at once.` });
}

export function atMost(bytes: number): MiddlewareHandler {
  const refuse = (): never => {
    throw tooLarge(bytes);
  };
  const whileReading = bodyLimit({ maxSize: bytes, onError: refuse });
  // Hono's check opens the body as a web stream first, which costs more than the rest of a small call.
  return (c, next) => {
    if (c.req.header('transfer-encoding')) return whileReading(c, next);
    return Number(c.req.header('content-length')) > bytes ? refuse() : next();
  };
}
