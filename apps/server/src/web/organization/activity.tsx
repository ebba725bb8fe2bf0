import { requireAdmin } from '@onrecord/domain/call';
import { cut } from '@onrecord/domain/quote';
import { latestEvents, type StoredEvent } from '@onrecord/store/events';
import { listMembers } from '@onrecord/store/members';
import { listNumbers } from '@onrecord/store/numbers';
import { findRecords } from '@onrecord/store/records';
import type { Child } from 'hono/jsx';
import { More, Section } from '../kit/parts.tsx';
import type { Visit } from '../kit/visit.ts';
import { Deed } from '../records/history.tsx';
import { showOrganization } from './frame.tsx';

const PAGE_SIZE = 50;
const TELLING = ['role', 'email', 'name', 'time_zone', 'value', 'verdict'];

/** The few arguments that say what an event came to, such as the new role, after what they replaced. */
function particulars({ args, detail }: StoredEvent): string {
  return TELLING.flatMap((name) => {
    const [now, was] = [args?.[name], Reflect.get(Object(detail?.was), name)];
    if (now === undefined || now === null) return [];
    return was === undefined || was === now ? `${now}` : `${was} → ${now}`;
  }).join(', ');
}

export async function activityPage(c: Visit): Promise<Response> {
  const { caller, scope } = c.var.call;
  requireAdmin(caller, 'read the activity log');
  const before = /^\d{1,9}$/.exec(c.req.query('before') ?? '')?.[0];
  const found = await latestEvents(scope, { before: before ? Number(before) : undefined, limit: PAGE_SIZE + 1 });
  const events = found.slice(0, PAGE_SIZE);
  const [records, numbers, members] = await Promise.all([
    findRecords(
      scope,
      events.flatMap(({ subject, other }) => [subject, other ?? subject]),
    ),
    listNumbers(scope),
    listMembers(scope),
  ]);
  const names = new Map<string, Child>([
    ...records.map(({ id, summary }) => [id, <a href={`/records/${id}`}>{cut(summary, 90)}</a>] as const),
    ...numbers.map(({ id, name }) => [id, <a href={`/numbers/${id}`}>{name}</a>] as const),
    ...members.map(({ id, name }) => [id, name] as const),
  ]);

  return showOrganization(
    c,
    'Activity',
    <Section title="Activity" lead="Every change, newest first.">
      <ol class="history">
        {events.map((event) => (
          <li>
            <Deed
              event={event}
              timeZone={caller.timeZone}
              name={(id) => names.get(id)}
              particulars={particulars(event)}
            />
          </li>
        ))}
      </ol>
      <More href={found.length > PAGE_SIZE && `/organization/activity?before=${events.at(-1)?.seq}`}>
        Older activity
      </More>
    </Section>,
  );
}
