import { describeNumber } from '@onrecord/domain/numbers/naming';
import { Refusal } from '@onrecord/domain/refusal';
import { retract } from '@onrecord/domain/tools/retract';
import { findReading, listNumbers, type StoredNumber } from '@onrecord/store/numbers';
import type { Scope } from '@onrecord/store/scope';
import { spellDay } from '@onrecord/text/days';
import { Hono } from 'hono';
import { Form } from '../kit/forms.tsx';
import { show } from '../kit/layout.tsx';
import { Heading, Submit } from '../kit/parts.tsx';
import { type Done, posted, submit } from '../kit/submit.ts';
import { write } from '../kit/tools.ts';
import { idIn, lookElsewhere, type SignedIn, type Typed, type Visit } from '../kit/visit.ts';
import { ReasonField } from '../records/fields.tsx';
import { amount } from './chart.tsx';
import { numberPage } from './number-page.tsx';
import { numbersPage } from './numbers-page.tsx';
import { recordReading } from './reading-form.tsx';

type NumberPage = (c: Visit, number: StoredNumber) => Promise<Response>;
type NumberWork = (c: Visit, number: StoredNumber, typed: Typed) => Promise<Done>;

function forNumber(page: NumberPage): (c: Visit) => Promise<Response> {
  return async (c) => {
    const find = async (scope: Scope): Promise<StoredNumber | undefined> =>
      (await listNumbers(scope)).find(({ id }) => id === idIn(c));
    const number = await find(c.var.call.scope);
    return number ? page(c, number) : lookElsewhere(c, find);
  };
}

function postedForNumber(work: NumberWork, again: NumberPage): (c: Visit) => Promise<Response> {
  return forNumber((c, number) =>
    submit(
      c,
      (typed) => work(c, number, typed),
      () => again(c, number),
    ),
  );
}

async function retractPage(c: Visit, { id, name, unit }: StoredNumber): Promise<Response> {
  const reading = await findReading(c.var.call.scope, idIn(c, 'reading'));
  if (reading?.metric !== name) throw new Refusal('not_found', 'This number has no such reading.');
  return show(
    c,
    { title: 'Retract a reading', area: '/numbers' },
    <>
      <Heading
        title="Retract a reading"
        lead={`${name} was ${amount(reading.value, unit)} on ${spellDay(reading.on)}. To fix only the value, record that day again instead.`}
      />
      <Form action={c.req.path} class="card">
        <ReasonField hint="What the error was." />
        <Submit cancel={`/numbers/${id}`} danger>
          Retract
        </Submit>
      </Form>
    </>,
  );
}

const describe: NumberWork = async (c, { id }, typed) => {
  await describeNumber(c.var.service, c.var.caller, id, typed);
  return { to: `/numbers/${id}`, message: 'Saved.' };
};

const retractReading: NumberWork = async (c, { id }, { reason }) => {
  await write(c, retract, { id: idIn(c, 'reading'), reason });
  return { to: `/numbers/${id}`, message: 'Reading retracted.' };
};

export const numberPages = new Hono<SignedIn>()
  .get('/', numbersPage)
  .post('/', posted(recordReading, numbersPage))
  .get('/:id', forNumber(numberPage))
  .post('/:id', postedForNumber(describe, numberPage))
  .post(
    '/:id/readings',
    postedForNumber((c, { name }, typed) => recordReading(c, { ...typed, metric: name }), numberPage),
  )
  .get('/:id/readings/:reading', forNumber(retractPage))
  .post('/:id/readings/:reading', postedForNumber(retractReading, retractPage));
