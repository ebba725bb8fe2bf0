import type { JSX } from 'hono/jsx/jsx-runtime';
import { Copyable, Heading } from '../kit/parts.tsx';
import type { SignedIn } from '../kit/visit.ts';

/** Stands in for the timeline until there is a record. */
export function Welcome({ caller, call, builtIn }: SignedIn['Variables']): JSX.Element {
  return (
    <>
      <Heading title={`Welcome to ${caller.orgName}`} lead="Nothing is on record yet. Here is how to begin." />
      <ol class="steps">
        <li class="stack">
          <h2>Connect your agent</h2>
          <p>Add this address to your agent client as a remote MCP server, and sign in when it asks.</p>
          <Copyable text={`${call.publicUrl}/mcp`} />
          <p>
            <a href="/account">Instructions for Claude, ChatGPT, Cursor, VS Code and Codex</a>
          </p>
        </li>
        <li class="stack">
          <h2>Put a decision on record</h2>
          <p>
            Tell your agent something you have settled, such as “We’re shortening the trial to 14 days. Let’s check
            conversion in two months.” Or write it down here.
          </p>
          <p class="buttons">
            <a class="button" href="/records/new">
              Report a decision
            </a>
            <a class="button secondary" href="/data">
              Import ADR files
            </a>
          </p>
        </li>
        {builtIn && caller.role === 'admin' && (
          <li class="stack">
            <h2>Bring in your team</h2>
            <p>
              <a href="/organization">Invite a colleague</a>, and their agent will recall what you decided. Then{' '}
              <a href="/organization/settings">set your time zone</a>, so that decisions fall due on the right day.
            </p>
          </li>
        )}
      </ol>
    </>
  );
}
