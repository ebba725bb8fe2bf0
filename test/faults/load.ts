import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, vi } from 'vitest';
import { signUp } from '../../apps/server/test/auth/browser.ts';
import { callTool, connect } from '../../apps/server/test/auth/oauth-client.ts';
import { type ServerProcess, startProcess } from '../../apps/server/test/processes.ts';

export const SECRET = 'a secret that only these tests know';
const AGENTS_PER_TEAM = 4;
/** What the official MCP clients wait for an answer. Anything longer is a hang. */
const CLIENT_PATIENCE_MS = 60_000;

export interface Team {
  orgId: string;
  token(): Promise<string>;
}

export interface Acknowledged {
  orgId: string;
  id: string;
  summary: string;
}

export interface Load {
  acknowledged: Acknowledged[];
  /** `retryable` is a clear error that says to try again, and `cut` a connection that was refused or broke. */
  setbacks: { retryable: number; cut: number };
  /** Waits until so many more writes have been acknowledged. */
  progress(writes?: number): Promise<void>;
  /** Lets each agent finish its write. Fails if any got an answer other than success or a setback. */
  finish(): Promise<void>;
}

export async function serve(settings: Record<string, string>): Promise<ServerProcess> {
  const server = await startProcess({ LOG_LEVEL: 'warn', ...settings });
  onTestFinished(async () => {
    await server.stop('SIGKILL');
  });
  return server;
}

/** Two organizations, each signed in through OAuth. */
export function signUpTeams(url: string): Promise<Team[]> {
  const team = async () => {
    const { browser, orgId } = await signUp(url);
    const { access_token } = await connect(url, browser);
    return { orgId, token: async () => access_token };
  };
  return Promise.all([team(), team()]);
}

export async function readiness(url: string): Promise<number> {
  return (await fetch(`${url}/readyz`)).status;
}

/** Agents that propose and decide without pause, taking the servers in turn and repeating a call until it succeeds. */
export function startLoad(urls: string[], teams: Team[]): Load {
  const acknowledged: Acknowledged[] = [];
  const setbacks = { retryable: 0, cut: 0 };
  const surprises: unknown[] = [];
  let calls = 0;
  let running = true;
  let abandoned = false;
  onTestFinished(() => {
    abandoned = true;
  });

  async function write(team: Team, tool: string, args: object): Promise<string> {
    while (!abandoned) {
      const began = Date.now();
      const answer = await callTool(urls[calls++ % urls.length], await team.token(), tool, args).catch(() => undefined);
      if (Date.now() - began > CLIENT_PATIENCE_MS) throw new Error(`${tool} hung for ${Date.now() - began} ms.`);
      const { record, error, message } = answer?.result?.structuredContent ?? answer ?? {};
      if (record) {
        acknowledged.push({ orgId: team.orgId, id: record.id, summary: record.summary });
        return record.id;
      }
      if (!answer) setbacks.cut++;
      else if (error === 'unavailable' && message.includes('Try again')) setbacks.retryable++;
      else throw new Error(`${tool} was answered with ${JSON.stringify(answer)}`);
      await sleep(100);
    }
    throw new Error('The test has ended.');
  }

  let serial = 10_000;
  async function agent(team: Team): Promise<void> {
    while (running) {
      const proposal = await write(team, 'propose', { summary: `Open shop ${serial++} on Sundays` });
      // Deciding changes two records, their events and the index in one transaction.
      await write(team, 'report_decision', { proposal, why: 'Footfall peaks at weekends' });
    }
  }
  const agents = teams.flatMap((team) =>
    Array.from({ length: AGENTS_PER_TEAM }, () => agent(team).catch((error) => surprises.push(error))),
  );

  return {
    acknowledged,
    setbacks,
    progress: async (writes = 30) => {
      const goal = acknowledged.length + writes;
      await vi.waitUntil(() => acknowledged.length >= goal || surprises.length > 0, { timeout: 60_000, interval: 7 });
      expect(surprises).toEqual([]);
    },
    finish: async () => {
      running = false;
      await Promise.all(agents);
      expect(surprises).toEqual([]);
    },
  };
}
