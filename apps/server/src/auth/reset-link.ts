import { Refusal } from '@onrecord/domain/refusal';
import type { Service } from '../service.ts';
import { createAccounts } from './built-in/accounts.ts';
import { tidyEmail } from './built-in/people.ts';

/** For the operator to pass on where there is no mail. It works once, within an hour. */
export async function passwordResetLink(service: Service, typedEmail: string): Promise<string> {
  if (service.settings.OIDC_ISSUER) {
    throw new Refusal('conflict', 'With OIDC_ISSUER set, passwords are kept by that issuer. Reset it there.');
  }
  const email = tidyEmail(typedEmail);
  let made: string | undefined;
  const accounts = createAccounts(service, (_email, link) => {
    made = link;
  });
  await accounts.api.requestPasswordReset({ body: { email } });
  if (!made) throw new Refusal('not_found', `No account has the address ${email}.`);
  return made;
}
