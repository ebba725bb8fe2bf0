#!/usr/bin/env node
import { VERSION } from '@onrecord/server/installation';
import { Command, Option } from 'commander';
import { exportAll } from './export.ts';
import { asFailure, EXIT } from './failure.ts';
import { importFolder } from './import.ts';
import { importNumbers } from './numbers.ts';
import { tell } from './output.ts';
import { restoreFile } from './restore.ts';

const EPILOGUE = `
The data commands talk to a running server:
  ONRECORD_URL     its address (default http://localhost:3000)
  ONRECORD_TOKEN   an API token from your account page

Exit codes: 0 done, 1 refused or failed, 2 wrong usage, 3 server unavailable.`;

const program = new Command('onrecord')
  .description('A decision record for teams that work with AI agents.')
  .version(VERSION)
  .option('--json', "print a data command's result as JSON")
  .configureHelp({ showGlobalOptions: true })
  .addHelpText('after', EPILOGUE)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));

// The server's code is loaded on demand, so that the data commands start without it.
program
  .command('serve')
  .description('run the service, with settings from the environment')
  .action(async () => {
    const { serve, explain } = await import('./operating.ts');
    await serve().catch(explain);
  });

program
  .command('reset-password')
  .description("print a link that sets a new password; run it with the server's settings")
  .argument('<email>', "the account's address")
  .action(async (email) => {
    const { resetPassword, explain } = await import('./operating.ts');
    await resetPassword(email).catch(explain);
  });

program
  .command('import')
  .description('import decision records (ADRs) written in Markdown')
  .argument('<dir>', 'a folder, read with its subfolders, or one file')
  .option('--dry-run', 'show what would happen, and write nothing')
  .option('--name <name>', 'what tells this folder from others when importing again (default: its full path)')
  .action((dir, _, command) => importFolder(dir, command.optsWithGlobals()));

program
  .command('numbers')
  .description('import readings from CSV')
  .argument('<file>', 'a CSV file with a column of dates')
  .option('--metric <name>', 'name the number of a file that has one, or pick one of several')
  .addOption(new Option('--date-order <order>', 'settle dates such as 03/04/2027').choices(['dmy', 'mdy']))
  .addOption(new Option('--decimal <mark>', 'settle values such as 1.234').choices(['point', 'comma']))
  .action((file, _, command) => importNumbers(file, command.optsWithGlobals()));

program
  .command('export')
  .description('export the whole organization (admins)')
  .addOption(new Option('--format <format>', 'only JSON restores').choices(['json', 'markdown', 'csv']).default('json'))
  .option('--out <path>', 'a file, or for Markdown a folder (default: standard output)')
  .action((_, command) => exportAll(command.optsWithGlobals()));

program
  .command('restore')
  .description('restore a JSON export into an empty organization (admins)')
  .argument('<file>', 'the export')
  .action((file, _, command) => restoreFile(file, command.optsWithGlobals()));

try {
  await program.parseAsync();
} catch (error) {
  const failure = asFailure(error);
  if (!failure) throw error;
  tell(failure.message);
  // An upload that the server refused early would otherwise keep the process alive.
  process.exit(failure.exitCode);
}
