import { requireAdmin } from '@onrecord/domain/call';
import { changeOrganization, deleteOrganization } from '@onrecord/domain/organization/organizations';
import { mention } from '@onrecord/domain/quote';
import { Field, Form } from '../kit/forms.tsx';
import { Section } from '../kit/parts.tsx';
import type { Done } from '../kit/submit.ts';
import type { Typed, Visit } from '../kit/visit.ts';
import { showOrganization } from './frame.tsx';

const TIME_ZONES = ['UTC', ...Intl.supportedValuesOf('timeZone')];

export function settingsPage(c: Visit): Promise<Response> {
  const { caller } = c.var;
  requireAdmin(caller, 'change the organization');
  return showOrganization(
    c,
    'Settings',
    <>
      <Section title="Name and time zone">
        <Form action="/organization/settings" class="card">
          <Field label="Name" name="name" value={caller.orgName} required />
          <Field
            label="Time zone"
            name="time_zone"
            value={caller.timeZone}
            list="zones"
            required
            autocomplete="off"
            hint="Such as Europe/Berlin. “Today” and “due” follow it."
          />
          <datalist id="zones">
            {TIME_ZONES.map((zone) => (
              <option value={zone} />
            ))}
          </datalist>
          <button type="submit">Save</button>
        </Form>
      </Section>
      <Section title="Delete the organization">
        <Form action="/organization/delete" class="card">
          <p>
            Every record, number and membership goes, for everyone and for good. You may want to{' '}
            <a href="/data">export everything</a> first.
          </p>
          <Field label="To confirm, type the organization’s name" name="confirmation" required autocomplete="off" />
          <button type="submit" class="danger">
            Delete for good
          </button>
        </Form>
      </Section>
    </>,
  );
}

export async function saveSettings(c: Visit, { name = '', time_zone: timeZone = '' }: Typed): Promise<Done> {
  await changeOrganization(c.var.service, c.var.caller, { name, timeZone });
  return { to: '/organization/settings', message: 'Saved.' };
}

export async function deleteIt(c: Visit, { confirmation = '' }: Typed): Promise<Done> {
  const { service, caller } = c.var;
  await deleteOrganization(service, caller, confirmation);
  return { to: '/', message: `${mention(caller.orgName)} is deleted.` };
}
