import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { STYLESHEET_PATH } from '../assets.ts';

interface Titled {
  title: string;
  children?: Child;
}

export function Document({ title, children }: Titled): JSX.Element {
  return (
    <>
      {raw('<!doctype html>')}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <meta name="color-scheme" content="light dark" />
          <title>{title} · OnRecord</title>
          <link rel="stylesheet" href={STYLESHEET_PATH} />
          <link rel="icon" href="/icon.svg" type="image/svg+xml" />
        </head>
        <body>{children}</body>
      </html>
    </>
  );
}

export function Brand(): JSX.Element {
  return (
    <a class="brand" href="/">
      <img src="/icon.svg" alt="" width="22" height="22" />
      OnRecord
    </a>
  );
}

/** A narrow page outside any organization, with `title` as its heading: signing in, consent, errors. */
export function Page({ title, children }: Titled): JSX.Element {
  return (
    <Document title={title}>
      <header class="plain">
        <Brand />
      </header>
      <main class="narrow">
        <h1>{title}</h1>
        {children}
      </main>
    </Document>
  );
}
