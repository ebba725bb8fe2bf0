import { listMembers } from '@onrecord/store/members';
import { handOver, restoredAuthors } from '@onrecord/store/transfer/authors';
import { type Caller, type Context, recordEvents, requireAdmin, writing } from '../call.ts';
import { isCurrent } from '../organization/members.ts';
import { Refusal } from '../refusal.ts';

/** Makes a restored author's records and readings a member's own, for good. It gives nobody a way in. */
export async function matchAuthor(context: Context, caller: Caller, authorId: string, memberId: string): Promise<void> {
  requireAdmin(caller, 'say who a restored author is');
  await writing(context, caller, async (call) => {
    const [authors, members] = await Promise.all([restoredAuthors(call.scope), listMembers(call.scope)]);
    const author = authors.find(({ id }) => id === authorId);
    const member = members.filter(isCurrent).find(({ id }) => id === memberId);
    if (!author) throw new Refusal('not_found', 'That is no restored author, or they are matched to a member already.');
    if (!member) throw new Refusal('not_found', 'Choose a member of this organization.');
    await handOver(call.scope, author.id, member.id);
    const args = { author: author.name, member: member.name };
    await recordEvents(call, [{ subject: member.id, action: 'author_matched', other: author.id, args }]);
  });
}
