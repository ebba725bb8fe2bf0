import type { Member } from '@onrecord/store/members';
import { peopleNamed } from '@onrecord/text/names';
import type { Caller } from '../call.ts';

const ONESELF = /^(me|myself|i|self)$/i;

/** Whom a typed name may mean. Names only ever describe: permissions go by member. */
export function membersNamed(said: string, members: readonly Member[], caller: Caller): Member[] {
  return ONESELF.test(said) ? members.filter(({ id }) => id === caller.memberId) : peopleNamed(said, members);
}

/** "me" would mean someone else to every later reader. */
export function nameAsRead(said: string, caller: Caller): string {
  return ONESELF.test(said) ? caller.name : said;
}
