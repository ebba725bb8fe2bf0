#!/usr/bin/env node
import { VERSION } from '@onrecord/server/installation';
import { Command } from 'commander';

// Each command loads its own code, so that the small ones start without the server's.

const program = new Command('onrecord')
  .description('A decision record for teams that work with AI agents.')
  .version(VERSION);

program
  .command('serve')
  .description('run the service, with settings from the environment')
  .action(async () => (await import('./serve.ts')).serve());

try {
  await program.parseAsync();
} catch (error) {
  const { StartFailure } = await import('@onrecord/store/errors');
  if (!(error instanceof StartFailure)) throw error;
  console.error(error.message);
  process.exit(1);
}
