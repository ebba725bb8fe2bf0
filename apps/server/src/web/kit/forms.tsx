import { type Child, createContext, useContext } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Refused, Typed } from './visit.ts';

/** What every form on a signed-in page needs to know. */
export const FormSetting = createContext<{ orgId?: string; refused?: Refused }>({});
const TypedBefore = createContext<Typed>({});

interface FormProps {
  action: string;
  /** It carries files. */
  upload?: boolean;
  class?: string;
  children?: Child;
}

/** Posts to the page's organization. After a refusal, its fields hold what was typed. */
export function Form({ action, upload, children, ...rest }: FormProps): JSX.Element {
  const { orgId, refused } = useContext(FormSetting);
  return (
    <form
      method="post"
      action={orgId ? `${action}?org=${encodeURIComponent(orgId)}` : action}
      enctype={upload ? 'multipart/form-data' : undefined}
      {...rest}
    >
      <TypedBefore.Provider value={refused?.action === action ? refused.typed : {}}>{children}</TypedBefore.Provider>
    </form>
  );
}

interface Control {
  label: string;
  name: string;
  value?: string | null;
  hint?: string;
  required?: boolean;
}

function useValue({ name, value }: Pick<Control, 'name' | 'value'>): string | undefined {
  return useContext(TypedBefore)[name] ?? value ?? undefined;
}

function Labelled({ label, hint, children }: Pick<Control, 'label' | 'hint'> & { children: Child }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is its child
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}

interface FieldProps extends Control {
  type?: 'text' | 'email' | 'password' | 'date' | 'search' | 'file';
  autocomplete?: string;
  autofocus?: boolean;
  placeholder?: string;
  minlength?: number;
  /** The id of a `datalist`. */
  list?: string;
  accept?: string;
  multiple?: boolean;
}

export function Field({ label, hint, type = 'text', ...input }: FieldProps): JSX.Element {
  return (
    <Labelled label={label} hint={hint}>
      <input type={type} {...input} value={useValue(input)} />
    </Labelled>
  );
}

export function TextArea({ label, hint, rows = 3, ...control }: Control & { rows?: number }): JSX.Element {
  return (
    <Labelled label={label} hint={hint}>
      <textarea name={control.name} required={control.required} rows={rows}>
        {useValue(control)}
      </textarea>
    </Labelled>
  );
}

/** Pairs of a value and its label. */
export type Options = readonly (readonly [string, string])[];

export function Select({ label, hint, options, ...control }: Control & { options: Options }): JSX.Element {
  const chosen = useValue(control);
  return (
    <Labelled label={label} hint={hint}>
      <select name={control.name} required={control.required}>
        {options.map(([value, text]) => (
          <option value={value} selected={value === chosen}>
            {text}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

export function Choices({ label, hint, options, ...control }: Control & { options: Options }): JSX.Element {
  const chosen = useValue(control);
  return (
    <fieldset class="choices">
      <legend>{label}</legend>
      {options.map(([value, text]) => (
        <label>
          <input
            type="radio"
            name={control.name}
            value={value}
            checked={value === chosen}
            required={control.required}
          />
          {text}
        </label>
      ))}
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}

export function Checkbox({ label, name, required }: Pick<Control, 'label' | 'name' | 'required'>): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" name={name} value="yes" checked={useValue({ name }) === 'yes'} required={required} />
      {label}
    </label>
  );
}

/** Why a form was refused. Shows nothing without a message. */
export function Problem({ message }: { message?: Child }): JSX.Element | null {
  return message ? (
    <p class="problem" role="alert">
      {message}
    </p>
  ) : null;
}
