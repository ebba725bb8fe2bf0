import { beforeEach, describe, expect, test } from 'vitest';
import { useServer } from '../harness.ts';
import type { Agent } from '../team.ts';
import { actionsOn, ids, propose, recalled, recordWeekly, report, stored } from './replies.ts';

const server = useServer();
beforeEach(() => server.setClock('2026-11-30T12:00:00Z'));

const FALLING = [10, 11, 9, 10, 2, 3, 1];
const MEANT_UP = { metric: 'signups', direction: 'up', decided_on: '2026-10-01' };

const suggested = async (agent: Agent) => (await agent.call('review', { everyone: true })).suggestions;

async function wrongWay(agent: Agent, summary = 'Add a captcha') {
  const decision = await report(agent, summary, MEANT_UP);
  await recordWeekly(agent, 'signups', '2026-09-07', FALLING);
  return { decision, id: (await suggested(agent))[0].id };
}

describe('a number that moved the wrong way', () => {
  test('raises one suggestion, which quotes the decision and gives the evidence as its why', async () => {
    const ada = await server.organization();
    const { decision, id } = await wrongWay(ada);
    await recordWeekly(ada, 'signups', '2026-10-26', [2, 1]);
    expect(ids(await suggested(ada))).toEqual([id]);
    expect(await stored(ada, id)).toMatchObject({
      kind: 'proposal',
      status: 'suggested',
      summary: 'Revisit the decision “Add a captcha”',
      why: expect.stringContaining('averaged 10 before the decision'),
      suggested_for: decision,
    });
  });

  test('raises it also when the decision is reported, linked or given its direction after the readings', async () => {
    const ada = await server.organization();
    await recordWeekly(ada, 'signups', '2026-09-07', FALLING);
    await report(ada, 'Add a captcha', MEANT_UP);
    const unlinked = await report(ada, 'Ask for a card', { ...MEANT_UP, metric: 'registrations' });
    const undirected = await report(ada, 'Hide the button', { ...MEANT_UP, direction: null });
    await report(ada, 'Close the free plan', { ...MEANT_UP, direction: 'down' });
    expect(await suggested(ada)).toHaveLength(1);
    await ada.call('report_decision', { id: unlinked, metric: 'signups' });
    await ada.call('report_decision', { id: undirected, direction: 'up' });
    expect(await suggested(ada)).toHaveLength(3);
  });

  test('is withdrawn when its readings turn out wrong, and is the same suggestion if it returns', async () => {
    const ada = await server.organization();
    const { id } = await wrongWay(ada);
    await recordWeekly(ada, 'signups', '2026-10-05', [10, 11, 9]);
    expect(await suggested(ada)).toEqual([]);
    await recordWeekly(ada, 'signups', '2026-10-05', [2, 3, 1]);
    expect(ids(await suggested(ada))).toEqual([id]);
  });

  test.each([
    (id: string) => ['retract', { id, reason: 'A slip' }] as const,
    (id: string) => ['report_decision', { summary: 'Remove the captcha', replaces: id }] as const,
    (id: string) => ['report_decision', { id, direction: 'down', correct: true }] as const,
  ])('is withdrawn when the decision is retracted, replaced or corrected (%#)', async (change) => {
    const ada = await server.organization();
    await ada.call(...change((await wrongWay(ada)).decision));
    expect(await suggested(ada)).toEqual([]);
  });
});

describe('a failed decision', () => {
  test('raises its proposal’s other options, once', async () => {
    const ada = await server.organization();
    const proposal = await propose(ada, 'Bill yearly', { alternatives: ['Go quarterly', 'Keep monthly'] });
    const id = await report(ada, 'Go quarterly', { proposal });
    const { suggestions } = await ada.call('judge_decision', { id, verdict: 'failed', lesson: 'Too fiddly' });
    expect(suggestions).toMatchObject([
      {
        summary: 'Reconsider the alternatives to “Go quarterly”',
        why: 'It was judged to have failed. The lesson: “Too fiddly”',
        alternatives: ['Bill yearly', 'Keep monthly'],
      },
    ]);
    for (const verdict of ['failed', 'mixed', 'failed']) await ada.call('judge_decision', { id, verdict });
    expect(ids(await suggested(ada))).toEqual(ids(suggestions));
  });

  test('raises nothing when no other option was weighed', async () => {
    const ada = await server.organization();
    const id = await report(ada, 'Bill yearly', { proposal: await propose(ada, 'Bill yearly') });
    await ada.call('judge_decision', { id, verdict: 'failed' });
    expect(await suggested(ada)).toEqual([]);
  });
});

describe('answering', () => {
  test('until it is accepted, it is in no list and can’t be decided or dropped', async () => {
    const ada = await server.organization();
    const { decision, id } = await wrongWay(ada);
    expect(await recalled(ada)).toEqual([decision]);
    expect(await recalled(ada, { query: 'revisit captcha', kind: 'proposal' })).toEqual([]);
    for (const subject of ['captcha', 'signups', 'me', id]) {
      expect(ids((await ada.call('about', { subject })).results)).not.toContain(id);
    }
    expect(await ada.refused('report_decision', { proposal: id })).toContain('answer_suggestion');
    expect(await ada.refused('drop_proposal', { id, reason: 'No' })).toContain('answer_suggestion');
    const { record, related } = await ada.call('report_decision', { summary: 'Revisit the decision “Add a captcha”' });
    expect([record.proposal, ids(related)]).toEqual([undefined, [decision]]);
  });

  test('accepted, it is an open proposal of whoever accepted it', async () => {
    const ada = await server.organization();
    const ben = await ada.invite('Ben Okafor');
    const { id } = await wrongWay(ada);
    expect((await ben.call('review')).suggestions).toEqual([]);
    const { record } = await ben.call('answer_suggestion', { id, accept: true });
    expect(record).toMatchObject({ id, status: 'open', by: 'Ben Okafor' });
    expect(await recalled(ada, { query: 'captcha', kind: 'proposal' })).toEqual([id]);
    expect(await ada.refused('answer_suggestion', { id, accept: false })).toContain('open proposal already');
    await ben.call('retract', { id, reason: 'A slip' });
    await recordWeekly(ada, 'signups', '2026-10-26', [1]);
    expect(await suggested(ada)).toEqual([]);
  });

  test.each(['Add a captcha', '登録フォームにキャプチャを追加する', 'Revisit the decision'])(
    'accepted, it is not closed by reporting %j again',
    async (summary) => {
      const ada = await server.organization();
      const ben = await ada.invite('Ben Okafor');
      const { id } = await wrongWay(ada, summary);
      await ada.call('answer_suggestion', { id, accept: true });
      for (const agent of [ada, ben]) await report(agent, summary);
      expect(await actionsOn(ada, id)).toEqual(['suggested', 'accepted']);
      expect((await ben.call('report_decision', { proposal: id, summary: 'Keep it' })).record.proposal).toBe(id);
    },
  );

  test('dismissed, it is gone for good', async () => {
    const ada = await server.organization();
    const { decision, id } = await wrongWay(ada);
    const { record } = await ada.call('answer_suggestion', { id, accept: 'false', reason: 'Those were bots' });
    expect(record).toMatchObject({ status: 'dismissed', reason: 'Those were bots' });
    await recordWeekly(ada, 'signups', '2026-10-26', [1, 0]);
    expect([await suggested(ada), await recalled(ada)]).toEqual([[], [decision]]);
    expect(await ada.refused('answer_suggestion', { id, accept: true })).toContain('dismissed for good');
    expect(await ada.refused('retract', { id, reason: 'Oops', reopen: true })).toContain('dismissed for good');
  });

  test('a person’s own proposal is not a suggestion', async () => {
    const ada = await server.organization();
    const id = await propose(ada, 'Hire');
    expect(await ada.refused('answer_suggestion', { id, accept: false })).toContain('not a suggestion');
  });
});
