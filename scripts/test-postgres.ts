import { spawn } from 'node:child_process';
import { once } from 'node:events';

// Runs `npm test` on TEST_DATABASE_URL, or else on a Postgres container of its own.

async function testOn(url: string): Promise<number> {
  const env = { ...process.env, TEST_DATABASE_URL: url };
  const tests = spawn(process.execPath, [process.env.npm_execpath ?? 'npm', 'test', '--', ...process.argv.slice(2)], {
    env,
    stdio: 'inherit',
  });
  const [code] = await once(tests, 'exit');
  return code ?? 1;
}

async function testOnContainer(): Promise<number> {
  const { GenericContainer, Wait } = await import('testcontainers');
  const container = await new GenericContainer('postgres:17-alpine')
    .withEnvironment({ POSTGRES_PASSWORD: 'test' })
    .withExposedPorts(5432)
    // The image starts Postgres twice: once to set it up, and then for good.
    .withWaitStrategy(Wait.forLogMessage(/ready to accept connections/, 2))
    .start()
    .catch((error: Error) => {
      console.error(`No Postgres to test on: set TEST_DATABASE_URL, or start Docker. (${error.message})`);
      process.exit(1);
    });
  try {
    return await testOn(`postgres://postgres:test@${container.getHost()}:${container.getMappedPort(5432)}/postgres`);
  } finally {
    await container.stop();
  }
}

const url = process.env.TEST_DATABASE_URL;
process.exitCode = await (url ? testOn(url) : testOnContainer());
