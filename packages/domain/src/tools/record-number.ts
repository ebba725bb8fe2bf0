import { readLoneAmount } from '@onrecord/text/amounts';
import { list, text } from '../arguments.ts';
import { LIMITS } from '../limits.ts';
import { nameNumber } from '../numbers/naming.ts';
import { addReadings } from '../numbers/readings.ts';
import { numberLine, numberView, readingLine, readingView } from '../numbers/view.ts';
import { mention, plural } from '../quote.ts';
import { requireDayNotFuture } from '../records/days.ts';
import { briefView } from '../records/view.ts';
import { Refusal } from '../refusal.ts';
import { recordLine, section } from '../replies/lines.ts';
import { announce } from '../suggestions.ts';
import { defineTool } from '../tool.ts';

export const recordNumber = defineTool({
  name: 'record_number',
  title: 'Record a reading',
  description:
    'Record one reading of a number the team tracks, when the person states it or you read it from their data. Never an estimate or a target. The first reading makes the number known and links the decisions waiting for that name. Readings from before a decision matter as much as later ones. A second reading for the same day corrects the first.',
  input: {
    metric: text(LIMITS.name, 'The number, by the name the team uses.'),
    value: text(LIMITS.name, 'The reading: 42, 4.2%, $1,200.'),
    on: text(LIMITS.name, 'The day it is for, as YYYY-MM-DD. Today by default; never in the future.').optional(),
    unit: text(LIMITS.name, 'Such as %, $ or days.').optional(),
    aliases: list(20, LIMITS.name, 'Other names the team uses for this number.').optional(),
    note: text(LIMITS.prose, 'Where it came from, or what was unusual.').optional(),
  },
  writes: true,

  async run(call, input, sent) {
    const amount = readLoneAmount(input.value);
    if ('problem' in amount) {
      const problem = amount.problem === 'ambiguous' ? 'could mean more than one number' : 'is not a number';
      throw new Refusal(
        'invalid',
        `\`value\` ${mention(input.value)} ${problem}. Send digits alone, such as 1200 or 1.25.`,
      );
    }
    const on = input.on ? requireDayNotFuture(input.on, 'on', call) : call.today;

    const { number, isNew, linked, notes } = await nameNumber(call, { ...input, unit: input.unit ?? amount.unit });
    if (number.unit === '%' && !input.unit && !amount.unit && amount.value > 0 && amount.value < 1)
      notes.push(`Read as ${amount.value}%. If it is a fraction of 1, record the same day again as a percentage.`);
    const { recorded, suggestions } = await addReadings(call, number, [
      { on, value: amount.value, note: input.note, sent },
    ]);
    const { reading, corrects, repeated } = recorded[0] as (typeof recorded)[number];

    const message = [
      `${repeated ? 'Already recorded:' : 'Recorded'} ${reading.value} for ${mention(number.name)} on ${on}.`,
      isNew && 'The number is now known.',
      corrects && `It corrects ${corrects.value} (${corrects.id}), which stays in the history.`,
      linked.length > 0 && `Linked ${plural(linked.length, 'waiting decision')}.`,
    ];
    const shown = {
      record: readingView(reading),
      number: numberView(number, call.publicUrl),
      linked: linked.slice(0, 10).map((each) => briefView(each, call.publicUrl, 100)),
    };
    const suggested = announce(call, suggestions);
    return {
      message: message.filter(Boolean).join(' '),
      lines: [
        readingLine(readingView(reading, 300)),
        numberLine(shown.number),
        ...section('Now linked', shown.linked.map(recordLine)),
        ...suggested.lines,
      ],
      data: { ...shown, ...suggested.data },
      notes,
    };
  },
});
