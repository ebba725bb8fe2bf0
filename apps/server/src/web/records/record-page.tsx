import { type Dossier, gatherRecord } from '@onrecord/domain/briefings/record';
import type { Call } from '@onrecord/domain/call';
import { isDue } from '@onrecord/domain/records/changes';
import { mayAlter } from '@onrecord/domain/records/lookup';
import { goalText } from '@onrecord/domain/records/view';
import { listNumbers, seriesOf } from '@onrecord/store/numbers';
import { findRecord } from '@onrecord/store/records';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { show } from '../kit/layout.tsx';
import { Day, Section } from '../kit/parts.tsx';
import { idIn, lookElsewhere, type Visit } from '../kit/visit.ts';
import { ACTIONS } from './actions.tsx';
import { EvidencePanel } from './evidence.tsx';
import { History } from './history.tsx';
import { Badges, RecordLink, RecordList, VERDICT_NAMES } from './list.tsx';

function Passage({ label, text }: { label: string; text: string | null }): JSX.Element | null {
  return text ? (
    <div class="passage">
      <h2>{label}</h2>
      <p class="prose">{text}</p>
    </div>
  ) : null;
}

/** How it ended, which a reader has to see before anything else. */
function Outcome({ record, chain, counterpart }: Dossier): JSX.Element {
  const { status, reason, verdict, lesson } = record;
  const successor = chain.find(({ id }) => id === record.replacedBy) ?? (status === 'decided' && counterpart);
  const latest = chain.at(-1);
  const retracted = record.authorId ? 'Retracted, as recorded in error' : 'Withdrawn by OnRecord';
  const ending = { dropped: 'Not chosen', dismissed: 'Dismissed', retracted };
  return (
    <>
      {successor && (
        <div class="outcome">
          <strong>{status === 'decided' ? 'Decided as' : 'Replaced by'}</strong>
          <RecordLink {...successor} />
          {latest && latest !== successor && (
            <small>
              That was replaced in turn. See <a href={`/records/${latest.id}`}>the latest decision</a>.
            </small>
          )}
        </div>
      )}
      {status in ending && (
        <div class="outcome">
          <strong>{ending[status as keyof typeof ending]}</strong>
          {reason && <p class="prose">{reason}</p>}
        </div>
      )}
      {verdict && (
        <div class={`outcome ${verdict}`}>
          <strong>Verdict: {VERDICT_NAMES[verdict].toLowerCase()}</strong>
          {lesson && <p class="prose">{lesson}</p>}
        </div>
      )}
    </>
  );
}

function Facts({ record, counterpart, numberId }: Dossier & { numberId?: string }): JSX.Element {
  const { id, kind, decider, metric, unknownMetric, direction, judgeBy, suggestedFor } = record;
  const facts: Record<string, Child> = {
    [kind === 'decision' ? 'Said to be decided by' : 'Who should decide']: decider,
    Number: metric && <a href={`/numbers/${numberId}`}>{metric}</a>,
    'Waiting for the number': unknownMetric,
    'Should go': direction,
    'Judging day': judgeBy && (
      <>
        <Day on={judgeBy} /> · <a href={`/records/${id}/judging-day.ics`}>Add to calendar</a>
      </>
    ),
    'Decides the proposal': kind === 'decision' && counterpart && (
      <a href={`/records/${counterpart.id}`}>{counterpart.summary}</a>
    ),
    'Suggested by OnRecord': suggestedFor && <a href={`/records/${suggestedFor}`}>See the decision behind it</a>,
    Id: <code>{id}</code>,
  };
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([label, value]) =>
          value && (
            <div>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Aside({ dossier, numberId, call }: { dossier: Dossier; numberId?: string; call: Call }): JSX.Element {
  const { record } = dossier;
  const offered = [...ACTIONS].filter(([, action]) => action.offered(record, call.caller));
  const first = ['decide', 'accept', ...(isDue(record, call.today) ? ['judge'] : [])];
  const links = (grave: boolean, look: (name: string) => string | undefined): Child =>
    offered
      .filter(([, action]) => Boolean(action.grave) === grave)
      .map(([name, { label }]) => (
        <a class={look(name)} href={`/records/${record.id}/${name}`}>
          {label}
        </a>
      ));
  return (
    <aside aria-label="Details and actions">
      <div class="actions">
        {links(false, (name) => (first.includes(name) ? 'button' : 'button secondary'))}
        {record.status === 'open' && !mayAlter(call.caller, record) && (
          <small>Only {record.by} or an admin can set this aside.</small>
        )}
      </div>
      <Facts {...dossier} numberId={numberId} />
      <p class="meta">{links(true, () => undefined)}</p>
    </aside>
  );
}

export async function recordPage(c: Visit): Promise<Response> {
  const { call, caller } = c.var;
  const dossier = await gatherRecord(call, idIn(c));
  if (!dossier) return lookElsewhere(c, (scope) => findRecord(scope, idIn(c)));
  const { record, history, chain, counterpart, evidence, document } = dossier;
  const alternatives =
    record.alternatives ?? counterpart?.alternatives?.filter((option) => option !== record.summary) ?? [];
  // The chain itself shows what replaced what.
  const place = chain.findIndex(({ id }) => id === record.id);
  const earlier = chain.slice(0, place).map((link) => ({ ...link, replacedBy: null }));
  const { metric } = record;
  const [series, numbers] = metric ? await Promise.all([seriesOf(call.scope, metric), listNumbers(call.scope)]) : [];

  return show(
    c,
    { title: record.summary, area: record.kind === 'decision' ? '/' : '/proposals' },
    <>
      <div class="stack title">
        <p class="meta">
          <Badges record={record} today={call.today} />
          <span>{record.by ?? 'OnRecord'}</span>
          <Day on={record.on} />
        </p>
        <h1 dir="auto" class={record.summary.length > 160 ? 'long' : undefined}>
          {record.summary}
        </h1>
      </div>
      <div class="columns record">
        <div>
          <Outcome {...dossier} />
          {record.words && <blockquote class="prose">{record.words}</blockquote>}
          <Passage label="Why" text={record.why} />
          <Passage label="Goal" text={goalText(record)} />
          {alternatives.length > 0 && (
            <div class="passage">
              <h2>Alternatives weighed</h2>
              <ul>
                {alternatives.map((option) => (
                  <li class="prose">{option}</li>
                ))}
              </ul>
            </div>
          )}
          {evidence && (
            <section class="card">
              <h2>{evidence.metric}</h2>
              <EvidencePanel decision={record} evidence={evidence} series={series ?? []} />
            </section>
          )}
          {document?.text && (
            <Section title="Imported document" lead={document.file}>
              <pre>{document.text}</pre>
            </Section>
          )}
          {earlier.length > 0 && (
            <Section title={'What it replaced'}>
              <RecordList records={earlier.toReversed()} today={call.today} />
            </Section>
          )}
        </div>
        <Aside dossier={dossier} call={call} numberId={numbers?.find(({ name }) => name === metric)?.id} />
        <Section title="History">
          <History events={history} timeZone={caller.timeZone} />
        </Section>
      </div>
    </>,
  );
}
