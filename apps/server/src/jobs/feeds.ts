import { type Caller, readOnlyCall, rehearsing, requireAdmin, writing } from '@onrecord/domain/call';
import { addFeed, logFailure, type NewFeed, requireFeed, saveRun } from '@onrecord/domain/feeds/feeds';
import { dueFeed, failUnattended } from '@onrecord/domain/feeds/schedule';
import { Refusal } from '@onrecord/domain/refusal';
import { type ImportedReadings, type ReadFile, seriesIn } from '@onrecord/domain/transfer/readings';
import { phraseOf } from '@onrecord/domain/wording/messages';
import { forPeople } from '@onrecord/domain/wording/phrase';
import { type FeedOptions, readFeed } from '@onrecord/formats/feed';
import { callOut, OutboundFailure } from '../outbound.ts';
import { seal } from '../sealing.ts';
import type { Service } from '../service.ts';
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

async function fetchReadings(service: Service, caller: Caller, source: Source): Promise<ReadFile> {
  const { url, headers, ...options } = source;
  const { status, text, tooLarge } = await callOut(service.settings, url, { ...LIMITS, headers });
  const hint = status === 401 || status === 403 ? ' Check its key, or that the data is published.' : '';
  if (status !== 200) throw new OutboundFailure(`It answered ${status}.${hint}`);
  if (tooLarge) throw new OutboundFailure('It returned more than the limit of 5 MB. Ask it for fewer days.');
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
  const [read, sealed] = await Promise.all([
    fetchReadings(service, caller, source),
    seal(source, service.settings.SECRET),
  ]);
  return (dryRun ? rehearsing : writing)(service, caller, (call) => addFeed(call, { ...feed, sealed }, read));
}

/** A run that fails is logged, and then refused with the same reason. */
export async function runFeed(service: Service, caller: Caller, id: string): Promise<ImportedReadings> {
  const { sealed } = await requireFeed(readOnlyCall(service, caller), id);
  try {
    const read = await fetchReadings(service, caller, await unsealed<Source>(service, sealed));
    return await writing(service, caller, (call) => saveRun(call, id, read));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await writing(service, caller, async (call) =>
      logFailure(call, await requireFeed(call, id), forPeople(phraseOf(error.reason))),
    );
    throw error;
  }
}

export async function runScheduledFeed(service: Service, orgId: string, id: string): Promise<void> {
  const due = await dueFeed(service, orgId, id);
  if (!due) return;
  if (!due.maker) return failUnattended(service, orgId, id);
  await runFeed(service, due.maker, id).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
}
