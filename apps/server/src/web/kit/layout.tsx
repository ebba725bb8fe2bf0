import { cut } from '@onrecord/domain/quote';
import { countDue } from '@onrecord/store/review';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { type Outcome, takeOutcome } from './cookies.ts';
import { FormSetting, Problem } from './forms.tsx';
import { Brand, Document } from './page.tsx';
import type { SignedIn, Visit } from './visit.ts';
import { Reworded } from './wording.tsx';

const AREAS = [
  ['/', 'Record'],
  ['/proposals', 'Proposals'],
  ['/review', 'Review'],
  ['/numbers', 'Numbers'],
  ['/organization', 'Organization'],
] as const;

interface Place {
  title: string;
  /** The entry of the navigation that this page comes under. */
  area: (typeof AREAS)[number][0] | '/account' | '/data';
}

function Menu({ caller, person, memberships, builtIn }: SignedIn['Variables']): JSX.Element {
  return (
    <details class="menu">
      <summary>
        <span>{caller.orgName}</span>
      </summary>
      <div>
        <p>
          <strong>{caller.name}</strong>
          {person.email}
        </p>
        <a href="/account">Account and agents</a>
        <a href="/data">Import and export</a>
        <hr />
        {memberships.map(({ orgId, orgName }) => (
          <a href={`/?org=${encodeURIComponent(orgId)}`} aria-current={orgId === caller.orgId ? 'true' : undefined}>
            {orgName}
          </a>
        ))}
        {builtIn && <a href="/organizations/new">New organization…</a>}
        <hr />
        <form method="post" action="/sign-out">
          <button type="submit">Sign out</button>
        </form>
      </div>
    </details>
  );
}

function Notice({ message, notes = [] }: Outcome): JSX.Element {
  return (
    <div class={notes.length > 0 ? 'notice noted' : 'notice'} role="status">
      <p>
        <Reworded text={message} />
      </p>
      {notes.length > 0 && (
        <ul>
          {notes.map((note) => (
            <li>
              <Reworded text={note} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** A signed-in page: navigation, what the last form did or why it was refused, and the content. */
export async function show(c: Visit, { title, area }: Place, content: Child): Promise<Response> {
  const { service, caller, call, refused } = c.var;
  const [due, outcome] = await Promise.all([
    countDue(call.scope, caller.memberId, caller.role === 'admin', call.today),
    takeOutcome(c, service.settings),
  ]);
  return c.html(
    <Document title={cut(title, 80)}>
      <a class="skip" href="#content">
        Skip to content
      </a>
      <header class="top">
        <Brand />
        <nav aria-label="Main">
          {AREAS.map(([href, label]) => (
            <a href={href} aria-current={href === area ? 'page' : undefined}>
              {label}
              {href === '/review' && due > 0 && (
                <span class="count">
                  {due > 99 ? '99+' : due}
                  <span class="unseen"> due</span>
                </span>
              )}
            </a>
          ))}
        </nav>
        <Menu {...c.var} />
      </header>
      <main id="content">
        {refused ? <Problem message={<Reworded text={refused.message} />} /> : outcome && <Notice {...outcome} />}
        <FormSetting.Provider value={{ orgId: caller.orgId, refused }}>{content}</FormSetting.Provider>
      </main>
    </Document>,
    refused?.status,
  );
}
