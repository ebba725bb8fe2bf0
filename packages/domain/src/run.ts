import { countDue, MOST_COUNTED } from '@onrecord/store/review';
import { type Call, type Caller, type Context, reading, writing } from './call.ts';
import { type Reply, toReply } from './replies/answer.ts';
import type { Tool } from './tool.ts';

/** A server can't wake an agent, so replies carry this line instead. */
async function reminder({ scope, caller, today }: Call): Promise<string | undefined> {
  const due = await countDue(scope, caller.memberId, caller.role === 'admin', today);
  if (due === 0) return undefined;
  const which = due === 1 ? '1 decision is' : `${due}${due === MOST_COUNTED ? ' or more' : ''} decisions are`;
  return `${which} due for this person to judge; review has the evidence.`;
}

/** The one way into a tool, for MCP, the HTTP API and the web alike. Throws a `Refusal`, having written nothing. */
export async function runTool(context: Context, caller: Caller, tool: Tool, sent: unknown): Promise<Reply> {
  const work = tool.prepare(sent);
  const answer = async (call: Call): Promise<Reply> => {
    // Counted in the tool's first round trip, and again only if the call changed the count.
    const [said, due] = await Promise.all([work(call), tool.showsDue ? undefined : reminder(call)]);
    return toReply(tool.writes ? { notes: [], ...said } : said, call.changedWhatIsDue ? await reminder(call) : due);
  };
  return tool.writes ? writing(context, caller, answer) : answer(reading(context, caller));
}
