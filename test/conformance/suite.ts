import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer, request } from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

const PROGRAM = 'node_modules/@modelcontextprotocol/conformance/dist/index.js';

/** Runs the official suite and returns its checks. `onLine` hears what it prints. */
export async function runSuite(args, onLine = (_line) => {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'onrecord-conformance-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  const preload = new URL('node-20.mjs', import.meta.url).href;
  const child = spawn(process.execPath, ['--import', preload, PROGRAM, ...args, '--output-dir', folder], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill());
  const closed = once(child, 'close');
  for await (const line of createInterface(child.stdout)) await onLine(line);
  await closed;
  return fs
    .readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('checks.json'))
    .flatMap((file) => JSON.parse(fs.readFileSync(path.join(folder, file), 'utf8')));
}

/** The suite can't send a token. This listener adds one, and passes all else on as it came, Host and Origin too. */
export async function signedInDoor(url, token) {
  const door = createServer((incoming, outgoing) => {
    const headers = [...incoming.rawHeaders, 'authorization', `Bearer ${token}`];
    const passed = request(new URL(incoming.url, url), { method: incoming.method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.rawHeaders));
    });
    incoming.pipe(passed.on('error', () => outgoing.destroy()));
  });
  await once(door.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    door.close();
    door.closeAllConnections();
  });
  return `http://127.0.0.1:${door.address().port}/mcp`;
}
