import { MOST_COUNTED } from '@onrecord/store/review';
import { type Call, type Caller, type Context, readOnlyCall, writing } from './call.ts';
import { type Reply, toReply } from './replies/answer.ts';
import { waitingFor } from './review.ts';
import type { Tool } from './tool.ts';
import type { Message } from './wording/messages.ts';

/** A server can't wake an agent, so replies carry this line instead. */
async function reminder(call: Call): Promise<Message | undefined> {
  const waiting = await waitingFor(call);
  return waiting.due + waiting.toDecide > 0 ? { code: 'waiting', ...waiting, most: MOST_COUNTED } : undefined;
}

/** Runs a tool for an agent or a script, and words its answer. Throws a `Refusal`, having written nothing. */
export async function runTool(context: Context, caller: Caller, tool: Tool, sent: unknown): Promise<Reply> {
  const work = tool.prepare(sent);
  const reply = async (call: Call): Promise<Reply> => {
    // Counted in the tool's first round trip, and again only if the call changed the count.
    const [answer, waiting] = await Promise.all([work(call), tool.showsWaiting ? undefined : reminder(call)]);
    return toReply(
      tool.writes ? { notes: [], ...answer } : answer,
      tool.lines(answer.data, call.siteUrl),
      call.progress.changedWhatWaits ? await reminder(call) : waiting,
    );
  };
  return tool.writes ? writing(context, caller, reply, work.subject) : reply(readOnlyCall(context, caller));
}
