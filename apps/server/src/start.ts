import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { refreshIndexes } from '@onrecord/domain/search/indexing';
import { StartFailure } from '@onrecord/store/errors';
import { openStore } from '@onrecord/store/store';
import type { Logger } from 'pino';
import { createApp } from './app.ts';
import { shipped } from './installation.ts';
import { createLog } from './log.ts';
import type { Service } from './service.ts';
import type { Settings } from './settings.ts';

export interface Running {
  service: Service;
  /** Lets calls in flight finish, then closes the database. */
  stop(): Promise<void>;
}

interface Surroundings {
  now?: () => Date;
  log?: Logger;
}

const DRAIN_MS = 8000;

/** Opens and migrates the database. */
export async function openService(
  settings: Settings,
  { now = () => new Date(), log = createLog(settings.LOG_LEVEL) }: Surroundings = {},
): Promise<Service> {
  const { DATABASE_URL: url, DATABASE_POOL_SIZE: poolSize, DATA_DIR: dataDir } = settings;
  const store = await openStore({
    database: url ? { url, poolSize } : { dataDir },
    migrations: shipped('drizzle'),
    onError: (err) => log.error({ err }, 'database upkeep failed'),
  });
  return { settings, store, log, now, publicUrl: settings.PUBLIC_URL };
}

export async function startServer(settings: Settings, surroundings?: Surroundings): Promise<Running> {
  const service = await openService(settings, surroundings);
  try {
    await refreshIndexes(service.store);
    const app = await createApp(service);
    const server = await listen(createServer(getRequestListener(app.fetch)), settings.HOST, settings.PORT, 'PORT');
    const stop = async (): Promise<void> => {
      await drain(server);
      await service.store.close();
    };
    return { service, stop };
  } catch (error) {
    await service.store.close();
    throw error;
  }
}

async function listen(server: Server, host: string, port: number, setting: string): Promise<Server> {
  // Longer than the idle time of common proxies, which would otherwise reuse a connection just as we close it.
  server.keepAliveTimeout = 65_000;
  try {
    await once(server.listen(port, host), 'listening');
    return server;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE')
      throw new StartFailure(`${setting} ${port} is in use by another program: choose another.`);
    throw new StartFailure(`HOST ${host} and ${setting} ${port} can't be listened on (${code}).`);
  }
}

async function drain(server: Server): Promise<void> {
  // A kept-alive connection would go on bringing calls, so each is told to close with its next answer.
  server.prependListener('request', (_request, response) => response.setHeader('connection', 'close'));
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(deadline);
}
