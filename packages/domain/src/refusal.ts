export type RefusalCode = 'invalid' | 'forbidden' | 'not_found' | 'conflict';

/** Something the caller can fix. The message names the cause and the fix. Thrown inside a write, it undoes it all. */
export class Refusal extends Error {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}
