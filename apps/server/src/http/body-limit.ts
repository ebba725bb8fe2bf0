import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';

export function atMost(bytes: number): MiddlewareHandler {
  const refuse = (): never => {
    throw new HTTPException(413, {
      message: `The request is larger than the limit of ${bytes / 1024 / 1024} MB. Send less at once.`,
    });
  };
  const whileReading = bodyLimit({ maxSize: bytes, onError: refuse });
  // Hono's check opens the body as a web stream first, which costs more than the rest of a small call.
  return (c, next) => {
    if (c.req.header('transfer-encoding')) return whileReading(c, next);
    return Number(c.req.header('content-length')) > bytes ? refuse() : next();
  };
}
