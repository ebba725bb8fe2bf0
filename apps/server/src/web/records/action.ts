import type { Caller } from '@onrecord/domain/call';
import type { StoredNumber } from '@onrecord/store/numbers';
import type { StoredRecord } from '@onrecord/store/records';
import type { Child } from 'hono/jsx';
import type { Done } from '../kit/submit.ts';
import type { Typed, Visit } from '../kit/visit.ts';

/** Something to do to a record: a button on its page, and a page with a form. */
export interface Action {
  label: string;
  title: string;
  lead: string;
  /** It takes something out of sight. */
  grave?: boolean;
  /** Its page shows what the decision's number did. */
  withEvidence?: boolean;
  /** Only whether to show the button. What is allowed is for the tool to say. */
  offered(record: StoredRecord, caller: Caller): boolean;
  fields(record: StoredRecord, numbers: StoredNumber[]): Child;
  /** `typed` has only the fields that were filled in. */
  run(c: Visit, record: StoredRecord, typed: Typed): Promise<Done>;
}
