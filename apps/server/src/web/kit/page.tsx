import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';

/** A narrow page outside any organization, with `title` as its heading: signing in, consent, errors. */
export function Page({ title, children }: { title: string; children?: Child }): JSX.Element {
  return (
    <>
      {raw('<!doctype html>')}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>{title} · OnRecord</title>
          <link rel="stylesheet" href="/style.css" />
        </head>
        <body>
          <main class="narrow">
            <h1>{title}</h1>
            {children}
          </main>
        </body>
      </html>
    </>
  );
}
