import { plural } from '@onrecord/domain/quote';
import type { Imported, ImportReport } from '@onrecord/domain/transfer/importing';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { show } from '../kit/layout.tsx';
import { Day, Heading, Section } from '../kit/parts.tsx';
import type { Visit } from '../kit/visit.ts';

function ImportedFile({ file, id, kind, status, summary, on, updated }: Imported): JSX.Element {
  return (
    <li>
      <div>
        {id ? <a href={`/records/${id}`}>{summary}</a> : summary}
        <p class="muted">
          {status} {kind} · <Day on={on} /> · {file}
          {updated && ' · changed since the last import'}
        </p>
      </div>
    </li>
  );
}

export function reportPage(c: Visit, { imported, skipped, notes, dry_run }: ImportReport): Promise<Response> {
  const title = `${dry_run ? 'Would import' : 'Imported'} ${plural(imported.length, 'file')}`;
  return show(
    c,
    { title, area: '/data' },
    <>
      <Heading title={title} lead={dry_run && 'Nothing was written.'}>
        <a class="button secondary" href="/data">
          Back to Data
        </a>
      </Heading>
      {notes.map((note) => (
        <p class="notice">{note}</p>
      ))}
      {imported.length > 0 && <ul class="rows">{imported.map(ImportedFile)}</ul>}
      {skipped.length > 0 && (
        <Section title={`Skipped ${plural(skipped.length, 'file')}`}>
          <ul class="rows">
            {skipped.map(({ file, reason }) => (
              <li>
                <div>
                  {file}
                  <p class="muted">{reason}</p>
                </div>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>,
  );
}
