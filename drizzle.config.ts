import { defineConfig } from 'drizzle-kit';

export default defineConfig({
  dialect: 'postgresql',
  schema: './packages/store/src/schema',
  out: './drizzle',
  schemaFilter: ['public', 'signin'],
});
