import type { JSX } from 'hono/jsx/jsx-runtime';

interface FieldProps {
  label: string;
  name: string;
  type?: 'text' | 'email' | 'password';
  value?: string;
  hint?: string;
  required?: boolean;
  autocomplete?: string;
}

export function Field({ label, hint, type = 'text', ...input }: FieldProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input type={type} {...input} />
      {hint && <small>{hint}</small>}
    </label>
  );
}

/** Why a form was refused. Shows nothing without a message. */
export function Problem({ message }: { message?: string }): JSX.Element | null {
  return message ? (
    <p class="problem" role="alert">
      {message}
    </p>
  ) : null;
}
