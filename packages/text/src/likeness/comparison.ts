import { isDetail, isReason } from './details.ts';
import type { Language } from './language.ts';
import { sameRoles, sameSequence } from './order.ts';
import { joinCompounds } from './spelling.ts';
import type { Word } from './words.ts';

/** Past this many words, trying other orders and additions costs too much and proves too little. */
const MOST_WORDS = 48;

/** Whether the decision's words say what the proposal's do, with at most one detail added or a reason left out. */
export function sameMeaning(proposed: readonly Word[], decided: readonly Word[], language: Language): boolean {
  const proposal = joinCompounds(proposed, decided);
  const decision = joinCompounds(decided, proposed);
  if (proposal.length === 0 || decision.length === 0) return false;
  if (Math.max(proposal.length, decision.length) > MOST_WORDS) return sameSequence(proposal, decision, language);
  if (proposal.length === decision.length) return sameRoles(proposal, decision, language);

  const decisionAdds = decision.length > proposal.length;
  const [core, longer] = decisionAdds ? [proposal, decision] : [decision, proposal];
  const harmless = decisionAdds ? isDetail : isReason;
  const extra = longer.length - core.length;
  if (core.length < 2) return false;
  return core.some((_, before) => {
    const at = before + 1;
    const addition = {
      words: longer.slice(at, at + extra),
      previous: longer[before],
      next: longer[at + extra],
      core,
      language,
    };
    return harmless(addition) && sameRoles(core, longer.toSpliced(at, extra), language);
  });
}
