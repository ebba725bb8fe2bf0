import { beforeAll, describe, expect, test } from 'vitest';
import { useServer } from '../harness.ts';
import type { Teammate } from '../team.ts';

const server = useServer();
const summaries = (reply) => reply.results.map(({ summary }) => summary);

describe('a question finds', () => {
  const CASES = [
    ['why did we shorten the trial?', 'Shorten the free trial to 14 days'],
    ['WHY DID WE SHORTEN THE TRIAL', 'Shorten the free trial to 14 days'],
    ['shorter', 'Shorten the free trial to 14 days'],
    ['fourteen', 'Shorten the free trial to 14 days'],
    ['套餐', '我们决定下季度取消免费套餐'],
    ['为什么取消免费套餐？', '我们决定下季度取消免费套餐'],
    ['stripe', '来月からStripeに移行する'],
    ['ＳＴＲＩＰＥ', '来月からStripeに移行する'],
    ['移行しますか', '来月からStripeに移行する'],
    ['猫', '办公室可以养猫'],
    ['재택근무', '금요일에는 재택근무를 한다'],
    ['скидка', 'Отменить скидки для партнёров'],
    ['C++', 'Write the engine in C++'],
    ['c#', 'Write the editor in C#'],
    ['C', 'Write the driver in C'],
    ["R&D: what's next (Elixir|Zig)?", 'Double the R&D budget'],
    ['v2.1', 'Freeze v2.1'],
    ['2.10', 'Freeze v2.10'],
    ['$49', 'Charge $49 for Pro'],
    ['49', 'Charge $49 for Pro'],
    ['1200', 'Cap laptops at €1,200'],
    ['cafe zurich', 'Open a café in Zürich'],
    ['Kündigung', 'Die Kündigungsfrist wird verlängert'],
    ['oncall', 'Pay for on-call weekends'],
    ['sign up', 'Ask for no card at signup'],
    ['e-mail', 'Verify email addresses'],
    ['verification', 'Verify email addresses'],
    ['organisation colours', 'Let each organization choose its color'],
    ['who bought it', 'Buy a van'],
    ['IT', 'Outsource IT'],
    ['postgres', 'Standardize on PostgreSQL'],
    ['weekedns', 'Pay for on-call weekends'],
    ['kuberentes', 'Leave Kubernetes'],
  ];
  let ada: Teammate;
  beforeAll(async () => {
    ada = await server.organization();
    for (const summary of new Set(CASES.map(([, summary]) => summary))) await ada.call('report_decision', { summary });
  });

  test.each(CASES)('%s → %s', async (query, summary) => {
    expect(summaries(await ada.call('recall', { query }))[0]).toBe(summary);
  });

  test.each(['?!', '\0', "'; drop table records; --", '%_\\', 'what did we decide about the', '\ud800', 'jury'])(
    'nothing for %j',
    async (query) => {
      expect((await ada.call('recall', { query: `${query} ?` })).results).toEqual([]);
    },
  );

  test('and says how it read a typo', async () => {
    expect((await ada.call('recall', { query: 'kuberentes' })).notes.join()).toMatch(/kuberentes.* as .*kubernetes/);
  });

  test('little, and says so with the words that appear nowhere', async () => {
    const reply = await ada.call('recall', { query: 'What is the budget for the helicopter pilots?' });
    expect(reply).toMatchObject({ weak: true, unknown_words: ['helicopter', 'pilots'] });
    expect(reply.text).toContain('may not have decided');
  });
});

test.each([
  ['Why is the trial so short?', 'Shorten the free trial to 14 days'],
  ['Why is the trial so short?', 'The trial lasts 14 days'],
  ['Is the Pro plan too expensive?', 'The Pro plan costs $49'],
  ['Why is the range wider?', 'Widen the range'],
])('“%s” is answered, and not weakly, by “%s”', async (query, summary) => {
  const ada = await server.organization();
  await ada.call('report_decision', { summary });
  const reply = await ada.call('recall', { query });
  expect([summaries(reply), reply.weak]).toEqual([[summary], undefined]);
});

test('every searched field finds its record, and the summary counts most', async () => {
  const ada = await server.organization();
  const { record } = await ada.call('report_decision', {
    summary: 'Repaint the hall',
    why: 'albatross',
    goal: 'barnacle',
    words: 'cormorant',
    metric: 'dugong_count',
  });
  const { id } = (await ada.call('propose', { summary: 'Move the desks', alternatives: ['eland'] })).record;
  await ada.call('drop_proposal', { id, reason: 'ferret' });
  await ada.call('judge_decision', { id: record.id, verdict: 'unclear', lesson: 'gannet' });
  for (const query of ['albatross', 'barnacle', 'cormorant', 'dugong', 'gannet']) {
    expect(summaries(await ada.call('recall', { query }))).toEqual(['Repaint the hall']);
  }
  for (const query of ['eland', 'ferret']) {
    expect(summaries(await ada.call('recall', { query }))).toEqual(['Move the desks']);
  }
  await ada.call('report_decision', { summary: 'Adopt an albatross' });
  await ada.call('report_decision', { summary: 'Build a pond', why: 'For the albatross' });
  expect(summaries(await ada.call('recall', { query: 'albatross' }))[0]).toBe('Adopt an albatross');
});

test("one organization's words never correct another's typos", async () => {
  const [ada, other] = [await server.organization(), await server.organization()];
  await other.call('report_decision', { summary: 'Acquire Zanzibarco' });
  expect((await ada.call('recall', { query: 'zanzibarko' })).text).not.toMatch(/zanzibarco/i);
  expect((await other.call('recall', { query: 'zanzibarko' })).results).toHaveLength(1);
});

test('a filter finds a poor match behind many better ones, and paging meets each match once', async () => {
  const ada = await server.organization();
  await ada.call('propose', { summary: 'Rethink the whole of our onboarding', why: 'Somebody mentioned pricing' });
  for (let i = 0; i < 30; i++) await ada.call('report_decision', { summary: `Pricing ${i}` });
  expect((await ada.call('recall', { query: 'pricing', kind: 'proposal', limit: 1 })).results).toHaveLength(1);

  const seen = [];
  let cursor: string | undefined;
  do {
    const page = await ada.call('recall', { query: 'pricing', limit: 7, cursor });
    seen.push(...summaries(page));
    cursor = page.cursor;
  } while (cursor);
  expect(seen).toHaveLength(31);
  expect(new Set(seen).size).toBe(31);
});

test('related names the same subject, and not a shared verb', async () => {
  const ada = await server.organization();
  await ada.call('report_decision', { summary: 'Trial lasts 14 days' });
  await ada.call('report_decision', { summary: 'Use Redis for the cache' });
  const related = async (summary) =>
    (await ada.call('report_decision', { summary })).related.map((each) => each.summary);
  expect(await related('Trial lasts 30 days')).toEqual(['Trial lasts 14 days']);
  expect(await related('Use Figma for mockups')).toEqual([]);
});

test('the right proposal is closed among many that look alike', async () => {
  const ada = await server.organization();
  const ids = [];
  for (let i = 20; i < 60; i++)
    ids.push((await ada.call('propose', { summary: `Raise the price to $${i}` })).record.id);
  expect((await ada.call('report_decision', { summary: 'Raised the price to $23' })).record.proposal).toBe(ids[3]);
});
