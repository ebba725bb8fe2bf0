import type { StoredRecord } from '@onrecord/store/records';
import { flag, id, text } from '../arguments.ts';
import { LIMITS } from '../limits.ts';
import { saveChanges } from '../records/changes.ts';
import { notPossibleNow, requireRecord } from '../records/lookup.ts';
import { Refusal } from '../refusal.ts';
import { written } from '../replies/lines.ts';
import { defineTool } from '../tool.ts';

export const answerSuggestion = defineTool({
  name: 'answer_suggestion',
  title: 'Answer a suggestion',
  description:
    "Give the person's answer to a suggestion that OnRecord raised (review lists them). Accepted, it becomes their open proposal; otherwise it is dismissed for good. Ask them first.",
  input: {
    id: id('The suggestion (pro_…).'),
    accept: flag('True to make it an open proposal, false to dismiss it.'),
    reason: text(LIMITS.prose, 'Their reason, if they gave one.').optional(),
  },
  writes: true,

  async run(call, { id, accept, reason }, sent) {
    const before = await requireRecord(call, id, 'id');
    if (!before.suggestedFor)
      throw new Refusal(
        'invalid',
        `${id} is a person's ${before.kind}, not a suggestion. review lists the suggestions.`,
      );
    if (before.status !== 'suggested') throw notPossibleNow(before);

    const { caller, today } = call;
    const after: StoredRecord = accept
      ? { ...before, status: 'open', authorId: caller.memberId, by: caller.name, on: today, words: reason ?? null }
      : { ...before, status: 'dismissed', reason: reason ?? null, closedBy: caller.memberId };
    await saveChanges(call, [{ before, after, action: accept ? 'accepted' : 'dismissed', args: sent }]);
    return written(
      call,
      after,
      accept ? `Accepted. ${id} is now this person's open proposal.` : `Dismissed ${id}. It won't be raised again.`,
    );
  },
});
