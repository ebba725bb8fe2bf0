import type { StoredRecord } from '@onrecord/store/records';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Form } from '../kit/forms.tsx';
import { Section } from '../kit/parts.tsx';
import { RecordList } from '../records/list.tsx';

export function Suggestions({ records, today }: { records: StoredRecord[]; today: string }): JSX.Element | null {
  return records.length > 0 ? (
    <div class="suggestions">
      <Section
        title="Suggested by OnRecord"
        lead="Raised from the evidence. None is on record until a person accepts it."
      >
        <RecordList
          records={records}
          today={today}
          more={({ id }) => (
            <Form action={`/records/${id}/accept`} class="buttons">
              <button type="submit" class="secondary small">
                Accept
              </button>
              <a class="button quiet small" href={`/records/${id}/dismiss`}>
                Dismiss
              </a>
            </Form>
          )}
        />
      </Section>
    </div>
  ) : null;
}
