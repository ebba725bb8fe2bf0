import { Hono, type MiddlewareHandler } from 'hono';
import { routePath } from 'hono/route';
import { collectDefaultMetrics, Histogram, Registry } from 'prom-client';

export interface Metrics {
  /** Reads what handlers note for the request log. */
  measure: MiddlewareHandler;
  /** Serves `/metrics`, on a port of its own so that a proxy for the site never exposes it. */
  app: Hono;
}

const buckets = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 20];

/** Every label's values are ours: none comes from a request, and none tells of an organization. */
export function createMetrics(): Metrics {
  const register = new Registry();
  collectDefaultMetrics({ register });
  const requests = new Histogram({
    name: 'onrecord_request_duration_seconds',
    help: 'Time until the answer began, by route pattern and HTTP status.',
    labelNames: ['route', 'status'],
    buckets,
    registers: [register],
  });
  const toolCalls = new Histogram({
    name: 'onrecord_tool_call_duration_seconds',
    help: 'Time of tool calls over MCP and the HTTP API, by tool and outcome.',
    labelNames: ['tool', 'outcome'],
    buckets,
    registers: [register],
  });

  return {
    measure: async (c, next) => {
      const stopTimer = requests.startTimer();
      await next();
      const seconds = stopTimer({ route: routePath(c), status: c.res.status });
      const { tool, outcome = 'ok' } = c.get('logged');
      if (tool) toolCalls.observe({ tool, outcome }, seconds);
    },
    app: new Hono().get('/metrics', async (c) =>
      c.body(await register.metrics(), 200, { 'content-type': register.contentType }),
    ),
  };
}
