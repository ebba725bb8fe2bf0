import type { Caller } from '@onrecord/domain/call';
import { changeRole, isCurrent, removeMember } from '@onrecord/domain/organization/members';
import { mention } from '@onrecord/domain/quote';
import { Refusal } from '@onrecord/domain/refusal';
import { openInvitations } from '@onrecord/store/invitations';
import { listMembers, type Member } from '@onrecord/store/members';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Form } from '../kit/forms.tsx';
import { show } from '../kit/layout.tsx';
import { Heading, Section, Submit } from '../kit/parts.tsx';
import type { Done } from '../kit/submit.ts';
import { idIn, type Typed, type Visit } from '../kit/visit.ts';
import { showOrganization } from './frame.tsx';
import { InviteForm, OpenInvitations } from './invitations.tsx';
import { roleIn } from './roles.ts';

function MemberRow({ member, caller }: { member: Member; caller: Caller }): JSX.Element {
  const { id, name, email, role, roleFromIssuer } = member;
  const isAdmin = caller.role === 'admin';
  const oneself = id === caller.memberId;
  const other = role === 'admin' ? 'member' : 'admin';
  return (
    <li>
      <div>
        <strong>{name}</strong> {role === 'admin' && <span class="badge unclear">Admin</span>}
        <small>
          {[email, oneself && 'you', roleFromIssuer && 'role set by your identity provider']
            .filter(Boolean)
            .join(' · ')}
        </small>
      </div>
      {isAdmin && !roleFromIssuer && (
        <Form action={`/organization/members/${id}/role`}>
          <button type="submit" name="role" value={other} class="secondary small">
            Make {other}
          </button>
        </Form>
      )}
      {(isAdmin || oneself) && (
        <a class="button quiet small" href={`/organization/members/${id}/remove`}>
          {oneself ? 'Leave' : 'Remove'}
        </a>
      )}
    </li>
  );
}

/** `news` stands above the list: a link that can be shown only once. */
export async function membersPage(c: Visit, news?: Child): Promise<Response> {
  const { call, caller, builtIn, service } = c.var;
  const invites = caller.role === 'admin';
  const [members, invitations] = await Promise.all([
    listMembers(call.scope),
    invites ? openInvitations(call.scope, call.now) : [],
  ]);
  return showOrganization(
    c,
    'Members',
    <>
      {news}
      <div class="columns">
        <div>
          <Section title="Members">
            <ul class="rows">
              {members.filter(isCurrent).map((member) => (
                <MemberRow member={member} caller={caller} />
              ))}
            </ul>
          </Section>
          <OpenInvitations invitations={invitations} timeZone={caller.timeZone} />
        </div>
        {invites ? (
          <InviteForm builtIn={builtIn} mails={Boolean(service.settings.SMTP_URL)} />
        ) : (
          <p class="muted">
            {builtIn
              ? 'An admin can invite a colleague.'
              : 'Colleagues join by signing in through your identity provider.'}{' '}
            Days follow the time zone {caller.timeZone}.
          </p>
        )}
      </div>
    </>,
  );
}

export async function removalPage(c: Visit): Promise<Response> {
  const { call, caller } = c.var;
  const member = (await listMembers(call.scope)).filter(isCurrent).find(({ id }) => id === idIn(c));
  if (!member) throw new Refusal('not_found', 'That person is not a member of this organization.');
  const [title, whose, button] =
    member.id === caller.memberId
      ? [`Leave ${caller.orgName}?`, 'Your', 'Leave']
      : [`Remove ${member.name}?`, 'Their', 'Remove'];
  return show(
    c,
    { title, area: '/organization' },
    <>
      <Heading
        title={title}
        lead={`${whose} records stay. ${whose} agents and API tokens stop working here at once.`}
      />
      <Form action={c.req.path}>
        <Submit cancel="/organization" danger>
          {button}
        </Submit>
      </Form>
    </>,
  );
}

export async function remove(c: Visit): Promise<Done> {
  const { service, caller } = c.var;
  await removeMember(service, caller, idIn(c));
  return idIn(c) === caller.memberId
    ? { to: '/', message: `You have left ${mention(caller.orgName)}.` }
    : { to: '/organization', message: 'Member removed.' };
}

export async function setRole(c: Visit, typed: Typed): Promise<Done> {
  await changeRole(c.var.service, c.var.caller, idIn(c), roleIn(typed));
  return { to: '/organization', message: 'Role changed.' };
}
