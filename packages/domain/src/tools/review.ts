import { MOST_COUNTED, QUEUES, type Queue } from '@onrecord/store/review';
import { VERDICTS } from '@onrecord/store/schema/records';
import { flag } from '../arguments.ts';
import { evidenceLine } from '../evidence/gather.ts';
import { plural } from '../quote.ts';
import { briefView } from '../records/view.ts';
import { withinBudget } from '../replies/answer.ts';
import { listFooter, recordLine, section } from '../replies/lines.ts';
import { gatherReview, type Review } from '../review.ts';
import { defineTool } from '../tool.ts';

const MOST_LISTED = 20;

const WORDING: Record<Queue, { count: string; heading: string }> = {
  due: { count: 'due', heading: 'Due (ask the person for a verdict, then judge_decision)' },
  upcoming: { count: 'upcoming', heading: 'Upcoming' },
  waiting_for_number: {
    count: 'waiting for a number',
    heading: 'Waiting for a number (record_number, or report_decision with id and metric)',
  },
  to_decide: {
    count: 'to decide',
    heading: 'To decide (report_decision with proposal; after a no, its author or an admin drops it)',
  },
  suggestions: { count: 'suggested', heading: 'Suggestions (ask the person, then answer_suggestion)' },
};

export const review = defineTool({
  name: 'review',
  title: 'Review what is due',
  description:
    "What needs this person: decisions due for a verdict, with evidence; upcoming ones; those waiting for a number; proposals they are asked to decide; and OnRecord's suggestions. Also the organization's track record. Call it when they ask what is due or waiting, or want to run a decision review.",
  input: { everyone: flag("True for the whole organization's, not only this person's.").optional() },
  writes: false,
  showsDue: true,

  async run(call, { everyone = false }) {
    const { queues, evidence, trackRecord } = await gatherReview(call, everyone, MOST_LISTED);
    const total = (queue: Queue): string =>
      `${queues[queue].total}${queues[queue].total === MOST_COUNTED ? ' or more' : ''}`;
    const counts = QUEUES.filter((queue) => queues[queue].total > 0).map(
      (queue) => `${total(queue)} ${WORDING[queue].count}`,
    );
    const whose = everyone ? 'the organization' : 'this person';
    const message = `${counts.length > 0 ? `For ${whose}, as of ${call.today}: ${counts.join(', ')}.` : `Nothing is due or waiting for ${whose}.`} ${trackRecordSentence(trackRecord)}`;

    return withinBudget(MOST_LISTED, ({ characters, entries }) => {
      const lists = QUEUES.map((queue) => {
        const shown = queues[queue].records.slice(0, entries).map((record) => ({
          ...briefView(record, call.publicUrl, characters),
          ...(queue === 'due' && { evidence: evidence.get(record.id) }),
        }));
        const part = shown.length < queues[queue].total ? `, the first ${shown.length} of ${total(queue)}` : '';
        const lines = shown.map(
          (view) => recordLine(view) + (view.evidence ? `\n  ${evidenceLine(view.evidence)}` : ''),
        );
        return { queue, shown, lines: section(WORDING[queue].heading + part, lines) };
      });
      return {
        message,
        lines: [...lists.flatMap(({ lines }) => lines), ...(counts.length > 0 ? [listFooter(call.publicUrl)] : [])],
        data: {
          ...Object.fromEntries(lists.map(({ queue, shown }) => [queue, shown])),
          totals: Object.fromEntries(QUEUES.map((queue) => [queue, queues[queue].total])),
          track_record: trackRecord,
        },
      };
    });
  },
});

function trackRecordSentence(trackRecord: Review['trackRecord']): string {
  if (trackRecord.judged === 0) return 'Track record: no decision has been judged yet.';
  const outcomes = VERDICTS.filter((verdict) => trackRecord[verdict] > 0).map(
    (verdict) => `${trackRecord[verdict]} ${verdict}`,
  );
  return `Track record: ${plural(trackRecord.judged, 'decision')} judged, ${outcomes.join(', ')}.`;
}
