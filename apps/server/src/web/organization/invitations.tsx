import { invite, revokeInvitation } from '@onrecord/domain/organization/invitations';
import { mention } from '@onrecord/domain/quote';
import { Refusal } from '@onrecord/domain/refusal';
import type { Invitation } from '@onrecord/store/invitations';
import { dayIn } from '@onrecord/text/days';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { z } from 'zod';
import { explain } from '../../http/failures.ts';
import { sendMail } from '../../mail.ts';
import { Choices, Field, Form } from '../kit/forms.tsx';
import { Day, Section, ShownOnce } from '../kit/parts.tsx';
import type { Done } from '../kit/submit.ts';
import { idIn, type Typed, type Visit } from '../kit/visit.ts';
import { roleIn } from './roles.ts';

const ROLE_NAMES = { member: 'Member', admin: 'Admin' };
const ADDRESS = z.email({ pattern: z.regexes.html5Email }).max(254);

export function InviteForm({ mails, builtIn }: { mails: boolean; builtIn: boolean }): JSX.Element {
  return (
    <Form action="/organization/invitations" class="card side">
      <h2>{builtIn ? 'Invite a colleague' : 'Invite someone back'}</h2>
      {!builtIn && <small>Newcomers join through your identity provider. A link is for someone who was removed.</small>}
      <Choices
        label="Role"
        name="role"
        value="member"
        options={Object.entries(ROLE_NAMES)}
        hint="Admins also manage members, export, and erase."
      />
      {mails && <Field label="E-mail" name="email" type="email" hint="Leave it empty to pass the link on yourself." />}
      <button type="submit">{mails ? 'Invite' : 'Make a link'}</button>
    </Form>
  );
}

export function OpenInvitations(props: { invitations: Invitation[]; timeZone: string }): JSX.Element | null {
  return props.invitations.length > 0 ? (
    <Section title="Open invitations">
      <ul class="rows">
        {props.invitations.map(({ id, email, role, expiresAt }) => (
          <li>
            <div>
              <strong>{email ?? 'A link'}</strong>
              <small>
                {ROLE_NAMES[role]} · expires <Day on={dayIn(expiresAt, props.timeZone)} />
              </small>
            </div>
            <Form action={`/organization/invitations/${id}/revoke`}>
              <button type="submit" class="danger small">
                Revoke
              </button>
            </Form>
          </li>
        ))}
      </ul>
    </Section>
  ) : null;
}

/** Says how the mailing went. The invitation stands either way, since the admin can pass its link on. */
async function mailed(c: Visit, to: string, link: string): Promise<string> {
  const { service, caller } = c.var;
  const subject = `${caller.name} invites you to ${caller.orgName} on OnRecord`;
  const text = `${subject}, where the team keeps its decisions.\n\n${link}\n\nThe link works once, for seven days.\n`;
  try {
    await sendMail(service.settings, { to, subject, text });
    return `Invitation sent to ${to}.`;
  } catch (error) {
    return `${explain(error, c, service.log).message} You can pass this link on yourself.`;
  }
}

export async function makeInvitation(c: Visit, typed: Typed): Promise<JSX.Element> {
  const { service, caller } = c.var;
  const email = (service.settings.SMTP_URL && typed.email?.trim()) || undefined;
  if (email && !ADDRESS.safeParse(email).success)
    throw new Refusal('invalid', `${mention(email)} is not an e-mail address.`);
  const link = await invite(service, caller, roleIn(typed), email);
  return (
    <ShownOnce title={email ? await mailed(c, email, link) : 'Send this link to your colleague.'} secret={link}>
      It works once, for seven days, and can’t be shown again.
    </ShownOnce>
  );
}

export async function revoke(c: Visit): Promise<Done> {
  await revokeInvitation(c.var.service, c.var.caller, idIn(c));
  return { to: '/organization', message: 'Invitation revoked.' };
}
