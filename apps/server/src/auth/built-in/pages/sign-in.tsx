import { Hono } from 'hono';
import type { Service } from '../../../service.ts';
import { Field, Problem } from '../../../web/kit/forms.tsx';
import { Page } from '../../../web/kit/page.tsx';
import { formPage, GET_OR_POST, type Show } from '../../forms.tsx';
import { limitOf } from '../../limits.ts';
import { safeNext, withNext } from '../../next.ts';
import type { Accounts } from '../accounts.ts';
import { cookieOf, tidyEmail, withCookies } from '../people.ts';
import { EmailField } from './fields.tsx';
import { signUpIsOpen } from './sign-up.tsx';

export function signInPages(service: Service, accounts: Accounts): Hono {
  const byAddress = limitOf(service, 30, 1, 'attempts to sign in from your address');
  const byAccount = limitOf(service, 10, 1, 'attempts to sign in to this account');

  const show: Show = async (c, { typed, problem }) => {
    const next = safeNext(c.req.query('next'));
    const invitation = next?.startsWith('/invite/') ? next : undefined;
    return (
      <Page title="Sign in">
        <Problem message={problem} />
        <form method="post">
          <EmailField typed={typed} />
          <Field label="Password" name="password" type="password" autocomplete="current-password" required />
          <button type="submit">Sign in</button>
        </form>
        {(invitation || (await signUpIsOpen(service))) && (
          <p>
            New here? <a href={invitation ?? withNext('/sign-up', next)}>Create an account</a>
          </p>
        )}
        <p>
          <a href="/forgot-password">Forgot your password?</a>
        </p>
      </Page>
    );
  };

  const signIn = formPage(service, show, async (c, typed) => {
    byAddress(c);
    const body = { email: tidyEmail(typed.email), password: typed.password ?? '' };
    byAccount(c, body.email);
    await withCookies(c, accounts.api.signInEmail({ body, returnHeaders: true }));
    return c.redirect(safeNext(c.req.query('next')) ?? '/', 303);
  });

  return new Hono().on(GET_OR_POST, '/sign-in', signIn).post('/sign-out', async (c) => {
    await withCookies(c, accounts.api.signOut({ headers: cookieOf(c), returnHeaders: true }));
    return c.redirect(withNext('/sign-in', safeNext(c.req.query('next'))), 303);
  });
}
