import type { StoredRecord } from '@onrecord/store/records';
import { VERDICTS, type Verdict } from '@onrecord/store/schema/records';
import { choice, id, text } from '../arguments.ts';
import type { Call } from '../call.ts';
import { evidenceLine, evidenceOf } from '../evidence/gather.ts';
import { LIMITS } from '../limits.ts';
import { mention } from '../quote.ts';
import { differs, saveChanges } from '../records/changes.ts';
import { requireDay } from '../records/days.ts';
import { notPossibleNow, requireKind } from '../records/lookup.ts';
import { Refusal } from '../refusal.ts';
import type { Answer } from '../replies/answer.ts';
import { written } from '../replies/lines.ts';
import { announce, suggestAlternatives, withdrawSuggestions } from '../suggestions.ts';
import { defineTool, type Sent } from '../tool.ts';

export const judgeDecision = defineTool({
  name: 'judge_decision',
  title: 'Judge a decision',
  description:
    "Record the person's verdict on how a decision turned out, or a later day to look again. Show them the evidence first (review or about); the verdict is theirs, never yours. Send either verdict or judge_by. A later verdict supersedes an earlier one.",
  input: {
    id: id('The decision (dec_…).'),
    verdict: choice(VERDICTS, 'How the person says it turned out.').optional(),
    lesson: text(LIMITS.prose, 'With a verdict: what they learned, for whoever considers this next.').optional(),
    judge_by: text(LIMITS.name, 'Instead of a verdict: when to look again, as YYYY-MM-DD or "in 4 weeks".').optional(),
  },
  writes: true,

  async run(call, { id, verdict, lesson, judge_by }, sent) {
    const decision = await requireKind(call, 'decision', id, 'id', 'Only what was decided can be judged.');
    if (decision.status === 'retracted') throw notPossibleNow(decision);
    if (verdict && !judge_by) return judge(call, decision, verdict, lesson, sent);
    if (judge_by && !verdict && !lesson) return lookAgain(call, decision, judge_by, sent);
    throw new Refusal(
      'invalid',
      `Send either \`verdict\` (${VERDICTS.join(', ')}) with an optional \`lesson\`, or only a later \`judge_by\`.`,
    );
  },
});

async function judge(
  call: Call,
  before: StoredRecord,
  verdict: Verdict,
  lesson: string | undefined,
  sent: Sent,
): Promise<Answer> {
  if (before.unknownMetric && verdict !== 'unclear') {
    throw new Refusal(
      'conflict',
      `${before.id} still waits for its number ${mention(before.unknownMetric)}, so it can only be judged unclear. To link a number, record a reading of it with record_number, or send report_decision this \`id\` with a known \`metric\`.`,
    );
  }
  const after = { ...before, verdict, lesson: lesson ?? (verdict === before.verdict ? before.lesson : null) };
  const evidence = await evidenceOf(call, after);
  // The copy holds no other decision's text, which erasing that decision would have to chase.
  const detail = evidence && {
    evidence: { ...evidence, overlaps: evidence.overlaps.map(({ id, on }) => ({ id, on })) },
  };
  await saveChanges(call, [{ before, after, action: 'judged', args: sent, detail }]);

  const superseded = before.verdict !== null && before.verdict !== verdict;
  if (superseded)
    await withdrawSuggestions(call, [after], ['failed'], 'The decision was judged again, and not as failed.');
  const suggested = announce(call, verdict === 'failed' ? await suggestAlternatives(call, after, evidence) : []);
  const message = `Judged ${after.id}: ${verdict}.${superseded ? ` The earlier verdict (${before.verdict}) stays in the history.` : ''}`;
  return written(call, after, message, {
    lines: [...(evidence ? [evidenceLine(evidence)] : []), ...suggested.lines],
    data: { ...(evidence && { evidence }), ...suggested.data },
  });
}

/** Only an unjudged decision falls due, so a verdict gives way to a later look. */
async function lookAgain(call: Call, before: StoredRecord, typed: string, sent: Sent): Promise<Answer> {
  if (before.status !== 'active') throw notPossibleNow(before);
  const judgeBy = requireDay(typed, 'judge_by', call.today);
  if (judgeBy <= call.today)
    throw new Refusal('invalid', `\`judge_by\` must be later than today (${call.today}), and ${judgeBy} is not.`);

  const after = { ...before, judgeBy, waitingJudgeBy: null, judgeByAsTyped: null, verdict: null, lesson: null };
  if (differs(before, after)) await saveChanges(call, [{ before, after, action: 'rescheduled', args: sent }]);
  if (before.verdict === 'failed') await withdrawSuggestions(call, [after], ['failed'], 'It will be judged again.');
  const unjudged = before.verdict
    ? ` It is unjudged until then; its verdict (${before.verdict}) stays in the history.`
    : '';
  return written(call, after, `${after.id} comes back on ${judgeBy}.${unjudged}`);
}
