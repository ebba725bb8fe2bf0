import { listMembers } from '@onrecord/store/members';
import { findReading, listNumbers } from '@onrecord/store/numbers';
import { list, text } from '../arguments.ts';
import { aboutMember, aboutNumber, aboutTopic } from '../briefings/lists.ts';
import { aboutRecord, gatherRecord } from '../briefings/record.ts';
import { idIn, kindOfId } from '../ids.ts';
import { LIMITS } from '../limits.ts';
import { numberNamed } from '../numbers/names.ts';
import { noSuchId } from '../records/lookup.ts';
import { membersNamed } from '../records/people.ts';
import { defineTool } from '../tool.ts';

export const about = defineTool({
  name: 'about',
  title: 'Brief me on something',
  description:
    'Everything on one subject. For an id: the whole record, its history, its evidence and what replaced it. For a number: recent readings and the decisions that bear on it. For a member: what they decided, proposed and are asked to decide. For a topic: a briefing on what stands, what is open, what was not chosen and what was learned.',
  input: {
    subject: text(LIMITS.prose, "An id, a number's name, a member's name, or a topic."),
    also: list(4, LIMITS.summary, 'For a topic: up to 4 other wordings of it.').optional(),
  },
  writes: false,

  async run(call, { subject, also }) {
    const { scope } = call;
    const id = idIn(subject) ?? '';
    const kind = kindOfId(id);
    const isRecordId = kind === 'decision' || kind === 'proposal';
    const dossier = isRecordId ? await gatherRecord(call, id) : undefined;
    if (dossier) return aboutRecord(call, dossier);

    const [numbers, members, reading] = await Promise.all([
      listNumbers(scope),
      listMembers(scope),
      kind === 'reading' ? findReading(scope, id) : undefined,
    ]);
    const number = numbers.find((each) => each.id === id) ?? numberNamed(reading?.metric ?? subject, numbers);
    if (number) return aboutNumber(call, number, reading);
    if (isRecordId || kind === 'reading') throw noSuchId('subject');

    const meant = membersNamed(subject, members, call.caller);
    return meant.length > 0 ? aboutMember(call, meant) : aboutTopic(call, subject, also);
  },
});
