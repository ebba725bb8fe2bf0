import type { JSX } from 'hono/jsx/jsx-runtime';
import { Field } from '../../../web/kit/forms.tsx';
import type { Typed } from '../../forms.tsx';
import { PASSWORD_LENGTH } from '../accounts.ts';

export function EmailField({ typed }: { typed: Typed }): JSX.Element {
  return <Field label="E-mail" name="email" type="email" value={typed.email} autocomplete="username" required />;
}

export function NewPasswordField({ label }: { label: string }): JSX.Element {
  return (
    <Field
      label={label}
      name="password"
      type="password"
      hint={`At least ${PASSWORD_LENGTH.least} characters.`}
      autocomplete="new-password"
      required
    />
  );
}

export function AccountFields({ typed }: { typed: Typed }): JSX.Element {
  return (
    <>
      <Field label="Your name" name="name" value={typed.name} autocomplete="name" required />
      <EmailField typed={typed} />
      <NewPasswordField label="Password" />
    </>
  );
}

export function OrganizationField({ typed }: { typed: Typed }): JSX.Element {
  return (
    <Field
      label="Organization"
      name="organization"
      value={typed.organization}
      hint="Your team or company. You will be its admin. To join one that exists, ask its admin for an invitation."
      autocomplete="organization"
      required
    />
  );
}
