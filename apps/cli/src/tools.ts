import { ask, send } from './client.ts';
import { CommandFailure, EXIT } from './failure.ts';
import { workingRepo } from './git.ts';
import { asJson, textOf } from './http.ts';
import { print } from './output.ts';

/** Prints what an agent would get: the structured reply, or else the text. */
async function run(tool: string, args: unknown, json?: boolean): Promise<void> {
  const [path, body] = [`tools/${encodeURIComponent(tool)}`, asJson(args)];
  if (json) return print(await ask(path, { body }), json, []);
  print({}, json, (await textOf(await send(path, { query: { format: 'text' }, body }))).split('\n'));
}

export async function callTool(tool: string, typed: string, { json }: { json?: boolean }): Promise<void> {
  const text = typed === '-' ? await textOf(process.stdin) : typed;
  let args: unknown;
  try {
    args = JSON.parse(text.trim());
  } catch (error) {
    const example = `'{"subject": "pricing"}'`;
    throw new CommandFailure(`The arguments must be JSON, such as ${example}: ${(error as Error).message}`, EXIT.usage);
  }
  await run(tool, args, json);
}

export async function recall(
  words: string[],
  { repo, json, ...filters }: { repo?: string; space?: string; limit?: string; json?: boolean },
): Promise<void> {
  await run('recall', { query: words.join(' '), repo: workingRepo(repo), ...filters }, json);
}
