import { Hono } from 'hono';
import type { Service } from '../../../service.ts';
import { Field, Problem } from '../../../web/kit/forms.tsx';
import { Page } from '../../../web/kit/page.tsx';
import { formPage, GET_OR_POST, type Show } from '../../forms.tsx';
import { limitOf } from '../../limits.ts';
import { signInUrl } from '../../next.ts';
import type { Accounts } from '../accounts.ts';
import { cookieOf, inOurWords, signedInPerson, tidyEmail, withCookies } from '../people.ts';
import { EmailField, NewPasswordField } from './fields.tsx';

const CHANGE = '/account/password';
const STILL_CONNECTED = 'Connected clients and API tokens keep working: revoke any that you no longer trust.';

export function passwordPages(service: Service, accounts: Accounts): Hono {
  const changes = limitOf(service, 10, 1, 'attempts to change your password');
  const resetsByAddress = limitOf(service, 10, 1, 'attempts to reset a password from your address');
  const resetsByAccount = limitOf(service, 3, 15, 'requests to reset this password');

  const showChange: Show = async (c, { problem }) =>
    (await signedInPerson(accounts, c)) ? (
      <Page title="Change your password">
        <Problem message={problem} />
        <form method="post">
          <Field label="Current password" name="current" type="password" autocomplete="current-password" required />
          <NewPasswordField label="New password" />
          <button type="submit">Change password</button>
        </form>
        <p>
          <a href="/">Back to the record</a>
        </p>
      </Page>
    ) : (
      c.redirect(signInUrl(CHANGE), 303)
    );

  const change = formPage(service, showChange, async (c, typed) => {
    const person = await signedInPerson(accounts, c);
    if (!person) return c.redirect(signInUrl(CHANGE), 303);
    changes(c, person.id);
    const body = { currentPassword: typed.current ?? '', newPassword: typed.password ?? '', revokeOtherSessions: true };
    await withCookies(c, accounts.api.changePassword({ body, headers: cookieOf(c), returnHeaders: true }));
    return c.html(
      <Page title="Your password is changed">
        <p>Your other browsers are signed out. {STILL_CONNECTED}</p>
        <p>
          <a href="/">Back to the record</a>
        </p>
      </Page>,
    );
  });

  const showForgot: Show = (_c, { typed, problem }) => (
    <Page title="Reset your password">
      {service.settings.SMTP_URL ? (
        <>
          <Problem message={problem} />
          <form method="post">
            <EmailField typed={typed} />
            <button type="submit">Send a reset link</button>
          </form>
        </>
      ) : (
        <p>
          This server sends no mail. Ask its operator for a reset link, which they get with{' '}
          <code>onrecord reset-password EMAIL</code>.
        </p>
      )}
      <p>
        <a href="/sign-in">Back to sign-in</a>
      </p>
    </Page>
  );

  const forgot = formPage(service, showForgot, async (c, typed) => {
    if (!service.settings.SMTP_URL) return c.redirect('/forgot-password', 303);
    resetsByAddress(c);
    const email = tidyEmail(typed.email);
    resetsByAccount(c, email);
    await accounts.api.requestPasswordReset({ body: { email } }).catch(inOurWords);
    return c.html(
      <Page title="Check your mail">
        <p>If {email} has an account here, a link is on its way. It works once, within an hour.</p>
      </Page>,
    );
  });

  const showReset: Show = (_c, { problem }) => (
    <Page title="Choose a new password">
      <Problem message={problem} />
      <form method="post">
        <NewPasswordField label="New password" />
        <button type="submit">Set password</button>
      </form>
      <p>
        <a href="/forgot-password">Ask for a new link</a>
      </p>
    </Page>
  );

  const reset = formPage(service, showReset, async (c, typed) => {
    resetsByAddress(c);
    const body = { token: c.req.param('token'), newPassword: typed.password ?? '' };
    await accounts.api.resetPassword({ body }).catch(inOurWords);
    return c.html(
      <Page title="Your password is set">
        <p>All your browsers are signed out. {STILL_CONNECTED}</p>
        <p>
          <a href="/sign-in">Sign in</a>
        </p>
      </Page>,
    );
  });

  return new Hono()
    .on(GET_OR_POST, CHANGE, change)
    .on(GET_OR_POST, '/forgot-password', forgot)
    .on(GET_OR_POST, '/reset-password/:token', reset);
}
