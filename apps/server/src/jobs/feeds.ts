import { type Caller, readOnlyCall, rehearsing, requireAdmin, writing } from '@onrecord/domain/call';
import { addFeed, logFailure, type NewFeed, requireFeed, saveRun } from '@onrecord/domain/feeds/feeds';
import { dueFeed, failUnattended } from '@onrecord/domain/feeds/schedule';
import { Refusal } from '@onrecord/domain/refusal';
import { type ImportedReadings, type ReadFile, seriesIn } from '@onrecord/domain/transfer/readings';
import { phraseOf } from '@onrecord/domain/wording/messages';
import { forPeople } from '@onrecord/domain/wording/phrase';
import { type FeedOptions, readFeed } from '@onrecord/formats/feed';
import type { FetchedFeed } from '../heavy/tasks.ts';
import { callOut, OutboundFailure } from '../outbound.ts';
import { seal } from '../sealing.ts';
import type { MainService, Service } from '../service.ts';
import { withoutSecrets } from './echoed-secrets.ts';
import { unsealed } from './senders.ts';

/** Where a feed's readings are, and how to read them. All of it is kept encrypted. */
export interface Source extends Omit<FeedOptions, 'today' | 'timeZone'> {
  url: string;
  headers?: Record<string, string>;
}

const LIMITS = { seconds: 20, largest: 5 * 1024 * 1024, followsRedirects: true };
const HEADER = {
  name: /^(?!(?:host|connection|content-length|transfer-encoding|upgrade)$)[\w!#$%&'*+.^`|~-]+$/i,
  value: /^[\t\x20-\x7e]*$/,
};

async function fetchText(service: Service, { url, headers }: Source): Promise<string> {
  const { status, text, tooLarge } = await callOut(service.settings, url, { ...LIMITS, headers });
  const hint = status === 401 || status === 403 ? ' Check its key, or that the data is published.' : '';
  if (status !== 200) throw new OutboundFailure(`It answered ${status}.${hint}`);
  if (tooLarge) throw new OutboundFailure('It returned more than the limit of 5 MB. Ask it for fewer days.');
  return text;
}

function readingsIn(service: Service, caller: Caller, source: Source, text: string): ReadFile {
  const { url: _url, headers: _headers, ...options } = source;
  const read = readFeed(text, { ...options, today: readOnlyCall(service, caller).today, timeZone: caller.timeZone });
  return seriesIn(withoutSecrets(read, source));
}

/** Fetches it, and saves it with its readings. A dry run saves neither. */
export async function connectFeed(
  service: Service,
  caller: Caller,
  typed: Source,
  { dryRun, ...feed }: Omit<NewFeed, 'sealed'> & { dryRun: boolean },
): Promise<ImportedReadings & { id: string }> {
  requireAdmin(caller, 'manage feeds');
  const source = { ...typed, url: typed.url.trim() };
  if (!URL.canParse(source.url)) throw new Refusal('invalid', 'That is no web address. It should start with https://.');
  if (
    Object.entries(source.headers ?? {}).some(([name, value]) => !HEADER.name.test(name) || !HEADER.value.test(value))
  )
    throw new Refusal(
      'invalid',
      'A header needs a name such as Authorization, and a value of plain characters on one line.',
    );
  const [text, sealed] = await Promise.all([fetchText(service, source), seal(source, service.settings.SECRET)]);
  const read = readingsIn(service, caller, source, text);
  return (dryRun ? rehearsing : writing)(service, caller, (call) => addFeed(call, { ...feed, sealed }, read));
}

/** A run that fails is logged, and then refused with the same reason. */
async function logging<T>(
  service: Service,
  caller: Caller,
  id: string,
  run: (source: Source) => Promise<T>,
): Promise<T> {
  const { sealed } = await requireFeed(readOnlyCall(service, caller), id);
  try {
    return await run(await unsealed<Source>(service, sealed));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await writing(service, caller, async (call) =>
      logFailure(call, await requireFeed(call, id), forPeople(phraseOf(error.reason))),
    );
    throw error;
  }
}

export function runFeed(service: Service, caller: Caller, id: string, fetched?: string): Promise<ImportedReadings> {
  return logging(service, caller, id, async (source) => {
    const read = readingsIn(service, caller, source, fetched ?? (await fetchText(service, source)));
    return writing(service, caller, (call) => saveRun(call, id, read));
  });
}

/** The feed's log has it already, and trying again wouldn't help. */
function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}

export async function saveFetched(service: Service, { caller, id, text }: FetchedFeed): Promise<void> {
  await runFeed(service, caller, id, text).catch(ignoreRefusal);
}

/** It is fetched before it takes a thread, so that a slow address holds up nobody. */
export async function runScheduledFeed(service: MainService, orgId: string, id: string): Promise<void> {
  const due = await dueFeed(service, orgId, id);
  if (!due) return;
  const caller = due.maker;
  if (!caller) return failUnattended(service, orgId, id);
  const text = await logging(service, caller, id, (source) => fetchText(service, source)).catch(ignoreRefusal);
  if (text !== undefined) await service.heavy('feed', { caller, id, text }, { key: orgId });
}
