import fs from 'node:fs';
import { build } from 'esbuild';

// Bundles the workspace's own code into dist. Third-party packages stay outside it, as the root package's dependencies.

const { dependencies } = JSON.parse(fs.readFileSync('package.json', 'utf8'));

fs.rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: { onrecord: 'apps/cli/src/main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: Object.keys(dependencies),
  logLevel: 'warning',
});
fs.chmodSync('dist/onrecord.js', 0o755);
