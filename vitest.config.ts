import { defineConfig } from 'vitest/config';

const slow = { testTimeout: 60_000, hookTimeout: 120_000 };
const withServers = { ...slow, globalSetup: 'apps/server/test/global-setup.ts' };

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'rules', include: ['packages/**/*.test.ts'], ...slow } },
      { test: { name: 'service', include: ['apps/**/*.test.ts', 'eval/**/*.test.ts'], ...withServers } },
      { test: { name: 'browser', include: ['test/browser/**/*.test.ts'], ...withServers } },
      { test: { name: 'faults', include: ['test/faults/**/*.test.ts'], ...withServers, testTimeout: 180_000 } },
      { test: { name: 'conformance', include: ['test/conformance/**/*.test.ts'], ...withServers } },
    ],
  },
});
