import { listMembers, type Member } from '@onrecord/store/members';
import { listNumbers } from '@onrecord/store/numbers';
import { findRecord, lastSeq, type StoredRecord } from '@onrecord/store/records';
import { DIRECTIONS } from '@onrecord/store/schema/records';
import { dayIn } from '@onrecord/text/days';
import type { z } from 'zod';
import { choice, flag, id, text } from '../arguments.ts';
import type { Call } from '../call.ts';
import { LIMITS } from '../limits.ts';
import { mention } from '../quote.ts';
import { type Change, newRecord, saveChanges } from '../records/changes.ts';
import { requireDayNotFuture } from '../records/days.ts';
import { decide, proposalMatching } from '../records/deciding.ts';
import { type Addition, actionOn, addText, type Draft, draftOf, mayWrite } from '../records/draft.ts';
import { addDeadline, addNumber } from '../records/goals.ts';
import { notPossibleNow, possibleRetries, requireAuthorOrAdmin, requireKind } from '../records/lookup.ts';
import { membersNamed, nameAsRead } from '../records/people.ts';
import { type Nearby, NOTHING_NEARBY, nearby, relatedTo } from '../records/related.ts';
import { replace } from '../records/replacing.ts';
import { Refusal } from '../refusal.ts';
import { alreadyRecorded, written } from '../replies/lines.ts';
import { announce, reconsiderRevisiting, suggestRevisiting } from '../suggestions.ts';
import { defineTool } from '../tool.ts';

const input = {
  summary: text(LIMITS.summary, 'What was decided, in one plain sentence.').optional(),
  words: text(LIMITS.words, "The person's own words, as they said them.").optional(),
  why: text(LIMITS.prose, 'Their reason, only if they gave one.').optional(),
  goal: text(LIMITS.prose, 'What it should achieve, only if they said.').optional(),
  metric: text(
    LIMITS.name,
    'The number that should move, by the name the team uses. Only if they named one.',
  ).optional(),
  direction: choice(DIRECTIONS, 'Which way that number should move.').optional(),
  judge_by: text(
    LIMITS.prose,
    'When to look at the result: YYYY-MM-DD, or "in 3 months". Only if they said.',
  ).optional(),
  decided_by: text(LIMITS.name, 'Who decided, if the person says it was someone else.').optional(),
  id: id('A decision already recorded (dec_…), to add to it.').optional(),
  proposal: id('The open proposal (pro_…) that this decides.').optional(),
  replaces: id('The active decision (dec_…) that this one overturns.').optional(),
  decided_on: text(LIMITS.name, 'YYYY-MM-DD, only for a decision made before today.').optional(),
  correct: flag(
    'With id: the fields sent replace the stored ones. For something misheard, not a change of mind.',
  ).optional(),
};

type Input = z.output<z.ZodObject<typeof input>>;

export const reportDecision = defineTool({
  name: 'report_decision',
  title: 'Report a decision',
  description: `Record a decision, after the person has said yes to something that will change others' work or what they see. Not for musings ("what if…"), questions, plans still awaiting a yes, recaps of the conversation, or details you settled yourself while working (naming, layout, which library). Send the person's own words, and a reason, goal or number only if they gave one.
To add to a decision later, send its id and only what is new, never the whole decision again.
When it settles an open proposal, send proposal: a summary, why or goal left out is taken from it, so if an alternative was chosen send that alternative's own summary and why. A "no" to a proposal is drop_proposal.
When it overturns an earlier decision, send replaces. Needs summary, proposal or id. Safe to repeat.`,
  input,
  writes: true,

  async run(call, input, sent) {
    if (input.correct && !input.id)
      throw new Refusal('invalid', '`correct` needs the `id` of the decision to correct.');
    const [{ before, start, named, found }, target, numbers, members] = await Promise.all([
      whichDecision(call, input),
      input.replaces
        ? requireKind(call, 'decision', input.replaces, 'replaces', 'To decide it, send it as `proposal`.')
        : undefined,
      input.metric ? listNumbers(call.scope) : [],
      input.decided_by ? listMembers(call.scope) : [],
    ]);

    const draft = draftOf(start, input.correct);
    addText(draft, input);
    const proposal = named ?? (await proposalMatching(call, draft, found.same));
    const closed = proposal ? decide(call, draft, proposal, Boolean(named && (input.summary || before))) : [];
    const overturned = target ? await replace(call, draft, target) : [];
    if (input.decided_by) addWhoDecided(call, draft, input.decided_by, members);
    if (input.decided_on) addDay(call, draft, input.decided_on);
    addNumber(draft, input, numbers);
    addDeadline(draft, input.judge_by, call.today);

    const { record } = draft;
    const action = before ? actionOn(before, draft) : 'reported';
    const own: Change[] = action ? [{ before, after: record, action, args: sent }] : [];
    await saveChanges(call, [...own, ...closed, ...overturned]);
    const altered = before && (input.correct || record.on !== before.on) ? [record] : [];
    await reconsiderRevisiting(call, [...overturned.map(({ after }) => after), ...altered]);
    const suggested = announce(call, await suggestRevisiting(call, action ? [record] : []));

    const message = [
      outcome(action, record),
      ...closed.map(({ after }) => (named ? `It decides proposal ${after.id}.` : closedByWords(after))),
      ...overturned.map(({ after: { id, status, summary } }) =>
        status === 'replaced' ? `It replaces ${id} ${mention(summary)}.` : `${id} stands again.`,
      ),
    ];
    const related = relatedTo(call, record, found);
    if (!record.proposalId && related.data.related.some(({ status }) => status === 'open'))
      message.push('If it settles a related open proposal, send its `id` with that `proposal`.');
    return written(call, record, message.join(' '), {
      lines: [...related.lines, ...suggested.lines],
      data: { ...related.data, ...suggested.data },
      notes: [...draft.notes, ...related.notes],
    });
  },
});

function outcome(action: Addition | 'reported' | undefined, record: StoredRecord): string {
  if (!action || action === 'repeated') return alreadyRecorded(record);
  return `${{ reported: 'Recorded', corrected: 'Corrected', added: 'Added to' }[action]} decision ${record.id}.`;
}

function closedByWords({ id, summary }: StoredRecord): string {
  return `It decides proposal ${id} ${mention(summary)}, which has nearly the same words; if that is wrong, retract that id with \`reopen: true\`.`;
}

interface Subject {
  /** The stored decision that the call adds to. Absent when it makes a new one. */
  before?: StoredRecord;
  start: StoredRecord;
  /** The proposal that the call names. */
  named?: StoredRecord;
  found: Nearby;
}

/** The decision named by id, the one this call already made, or a new one. */
async function whichDecision(call: Call, input: Input): Promise<Subject> {
  const named = input.proposal
    ? await requireKind(
        call,
        'proposal',
        input.proposal,
        'proposal',
        'Send it as `id` to add to it, or as `replaces` to overturn it.',
      )
    : undefined;

  if (input.id) {
    const before = await requireKind(call, 'decision', input.id, 'id', 'To decide it, send it as `proposal`.');
    if (before.status === 'retracted') throw notPossibleNow(before);
    if (before.erased)
      throw new Refusal('conflict', `An admin erased the text of ${before.id}. Report the decision anew.`);
    if (input.correct) requireAuthorOrAdmin(call.caller, before, 'correct');
    return { before, start: before, named, found: NOTHING_NEARBY };
  }

  if (named?.decisionId && named.closedBy === call.caller.memberId) {
    const before = await findRecord(call.scope, named.decisionId);
    if (before && !before.erased && before.id !== input.replaces)
      return { before, start: before, named, found: NOTHING_NEARBY };
  }
  if (named && named.status !== 'open') throw notPossibleNow(named);

  const summary = input.summary ?? (named?.erased ? undefined : named?.summary);
  if (!summary)
    throw new Refusal(
      'invalid',
      'Send `summary` for a new decision, `proposal` to decide one, or `id` to add to a decision.',
    );
  const [retries, found, last] = await Promise.all([
    possibleRetries(call, 'decision', summary),
    nearby(call, summary),
    lastSeq(call.scope),
  ]);
  const before = retries.find((each) => each.id !== input.replaces && !(named && each.proposalId));
  return {
    before,
    start: before ?? newRecord(call, { kind: 'decision', status: 'active', summary, seq: last + 1 }),
    named,
    found,
  };
}

/** The decision stays its author's, so naming the author adds nothing. */
function addWhoDecided({ caller }: Call, draft: Draft, said: string, members: readonly Member[]): void {
  const { record } = draft;
  const meant = membersNamed(said, members, caller);
  const isAuthor = meant.some(({ id, name }) => id === record.authorId && meant.every((other) => other.name === name));
  const name = nameAsRead(said, caller);
  if (mayWrite(draft, 'decided_by', record.decider, name)) record.decider = isAuthor ? null : name;
}

/** A decision dated the day it was reported can still be given an earlier day. */
function addDay(call: Call, draft: Draft, typed: string): void {
  const { record } = draft;
  const day = requireDayNotFuture(typed, 'decided_on', call);
  const lacking = day < record.on && record.on === dayIn(record.createdAt, call.caller.timeZone);
  if (mayWrite(draft, 'decided_on', lacking ? null : record.on, day)) record.on = day;
}
