import { KINDS } from '@onrecord/store/schema/records';
import { choice, count, list, text } from '../arguments.ts';
import { LIMITS } from '../limits.ts';
import { plural } from '../quote.ts';
import { doubtAbout, FINDABLE, findRecordsFor } from '../records/finding.ts';
import { briefView } from '../records/view.ts';
import { withinBudget } from '../replies/answer.ts';
import { listFooter, recordLine } from '../replies/lines.ts';
import { defineTool } from '../tool.ts';

export const recall = defineTool({
  name: 'recall',
  title: 'Search the record',
  description:
    'Search what the team has decided, proposed, set aside and learned. Call it before advising on anything the team may have settled, and when asked what was decided or why. The search matches words, not meanings, so every time send also: other ways the team might have worded the subject. With no query it lists the newest. If the reply is empty or weak, say that nothing seems to be on record.',
  input: {
    query: text(LIMITS.prose, 'A question or keywords.').optional(),
    also: list(
      4,
      LIMITS.summary,
      'Up to 4 other wordings of the subject: synonyms, the jargon, the likely answer. Send them every time.',
    ).optional(),
    kind: choice(KINDS, 'Only this kind.').optional(),
    status: choice(FINDABLE, 'Only this status.').optional(),
    by: text(LIMITS.name, 'Only this member\'s: a name, or "me".').optional(),
    since: text(LIMITS.name, 'From this day on, as YYYY-MM-DD.').optional(),
    until: text(LIMITS.name, 'Up to and including this day.').optional(),
    limit: count(25, 'How many results. Default 8.').optional(),
    cursor: text(LIMITS.name, 'From the previous reply, with the same other arguments, for more.').optional(),
  },
  writes: false,

  async run(call, { limit = 8, ...question }) {
    const findings = await findRecordsFor(call, { ...question, limit });
    const { records, searched, weak, unknownWords, notes } = findings;
    const doubt = doubtAbout(findings);
    if (
      records.length === 0 &&
      /\bwhat\b.*\b(?:decided?|decisions|proposals)\b/i.test(question.query?.slice(0, 100) ?? '')
    )
      notes.push('To list the newest records on any subject, leave out `query` and `also`.');

    return withinBudget(records.length, ({ characters, entries }) => {
      const results = records.slice(0, entries).map((record) => briefView(record, call.publicUrl, characters));
      const cursor = findings.cursorAfter(results.length);
      const found =
        results.length === 0
          ? 'No records to list.'
          : `${plural(results.length, 'record')}, ${searched ? 'best match' : 'newest'} first.`;
      return {
        message: doubt ?? found,
        lines: [
          ...results.map((view) => `- ${recordLine(view)}`),
          ...(cursor ? [`There are more: call again with cursor ${cursor}`] : []),
          ...(results.length > 0 ? [listFooter(call.publicUrl)] : []),
        ],
        data: {
          results,
          ...(cursor && { cursor }),
          ...(weak && { weak }),
          ...(doubt && { unknown_words: unknownWords }),
        },
        ...(notes.length > 0 && { notes }),
      };
    });
  },
});
