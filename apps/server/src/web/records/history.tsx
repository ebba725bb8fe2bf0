import { WEB_CLIENT } from '@onrecord/domain/organization/members';
import type { StoredEvent } from '@onrecord/store/events';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { DateTime } from 'luxon';
import { labelOf, Reworded } from '../kit/wording.tsx';

/** What follows the actor's name. "%" stands for the event's subject, and "@" for the other thing involved. */
const DEEDS: Record<string, string> = {
  reported: 'reported %',
  proposed: 'proposed %',
  added: 'added to %',
  repeated: 'sent other values for %, which were not kept',
  corrected: 'corrected %',
  decided: 'decided %, in @',
  dropped: 'set % aside',
  reopened: 'reopened %',
  replaced: 'replaced % with @',
  restored: 'made % stand again',
  relinked: 'changed what % replaces, or is replaced by',
  untied: 'untied % from its proposal',
  retracted: 'retracted %',
  linked: 'linked % to its number',
  judged: 'judged %',
  rescheduled: 'moved the day for judging %',
  suggested: 'suggested %',
  accepted: 'accepted %',
  dismissed: 'dismissed %',
  erased: 'erased text from %',
  imported: 'imported %',
  reimported: 'imported % again',
  export_restored: 'restored an export',
  author_matched: 'matched a restored author to %',
  number_created: 'started the number %',
  number_changed: 'changed the number %',
  reading_recorded: 'recorded a reading of @',
  reading_corrected: 'corrected a reading of @',
  reading_retracted: 'retracted a reading',
  joined: 'joined',
  left: 'left',
  removed: 'removed %',
  role_changed: 'changed the role of %',
  invited: 'made an invitation',
  invitation_revoked: 'revoked an invitation',
  client_connected: 'connected a client',
  token_created: 'created an API token',
  connection_revoked: 'revoked a connection',
  organization_changed: 'changed the organization’s settings',
};

interface Telling {
  event: StoredEvent;
  timeZone: string;
  /** How to name the thing with this id. */
  name(id: string): Child;
  particulars?: string;
}

/** Who did what, when, and through which client. */
export function Deed({ event, timeZone, name, particulars }: Telling): JSX.Element {
  const { action, by, client, subject, other, at } = event;
  const phrase = Object.hasOwn(DEEDS, action) ? DEEDS[action] : undefined;
  const words = (phrase ?? `${action.replaceAll('_', ' ')} %`).split(/([%@])/);
  const when = DateTime.fromJSDate(at, { zone: timeZone }).toFormat('d LLL yyyy, HH:mm', { locale: 'en-US' });
  return (
    <p>
      <strong>{by ?? client}</strong>{' '}
      {words.map((word) => (word === '%' ? name(subject) : word === '@' ? name(other ?? '') : word))}
      {particulars && ` (${particulars})`}
      <small>
        <time datetime={at.toISOString()}>{when}</time>
        {by && (client === WEB_CLIENT ? ' · on the web' : ` · through ${client}`)}
      </small>
    </p>
  );
}

function labelled(fields: unknown): [string, string][] {
  return Object.entries(fields ?? {}).flatMap(([name, value]): [string, string][] => {
    const label = labelOf(name);
    const text = Array.isArray(value) ? value.join('\n') : typeof value === 'object' ? '' : String(value);
    return label && text.trim() !== '' ? [[label, text]] : [];
  });
}

/** What the event's call sent, and what that overwrote. */
function Changes({ event: { args, detail }, first }: { event: StoredEvent; first: boolean }): JSX.Element | null {
  // What the first call sent stands in the record itself, or under a later "was".
  const sent = first ? [] : labelled(args);
  const was = labelled(detail?.was);
  const evidence: unknown = Reflect.get(Object(detail?.evidence), 'sentence');
  if (sent.length + was.length === 0) return null;
  return (
    <ul class="changes">
      {sent.map(([label, text]) => (
        <li>
          <b>{label}:</b> <span class="prose">{text}</span>
        </li>
      ))}
      {was.map(([label, text]) => (
        <li>
          <b>{label} was:</b> <span class="prose">{text}</span>
        </li>
      ))}
      {typeof evidence === 'string' && (
        <li>
          <b>Evidence then:</b> <Reworded text={evidence} />
        </li>
      )}
    </ul>
  );
}

export function History({ events, timeZone }: { events: StoredEvent[]; timeZone: string }): JSX.Element {
  const name = (id: string): Child =>
    id === events[0]?.subject ? 'this' : id ? <a href={`/records/${id}`}>a decision</a> : 'a decision';
  return (
    <ol class="history">
      {events.map((event, i) => (
        <li>
          <Deed event={event} timeZone={timeZone} name={name} />
          <Changes event={event} first={i === 0} />
        </li>
      ))}
    </ol>
  );
}
