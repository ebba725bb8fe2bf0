import { wordSet } from '../phrases.ts';

export const BE = wordSet('be is are am was were been being');
export const HAVE = wordSet('have has had');
export const DO = wordSet('do does did');

/** Each is an opener only when a colon or the like follows: "Idea: …". */
export const LABELS = wordSet(
  'idea proposal proposed suggestion decision option approved confirmed final thought update',
);

/** After one of these, "a" is a label and not an article. */
export const LABELLED = wordSet(`plan option tier series variant version group team phase class type grade level
  vendor supplier building room zone region cohort model track site warehouse line floor`);

export const PARTICLES = wordSet('on off up down out in over back away');
export const PHRASAL_VERBS = wordSet(`turn switch shut roll phase set back bring take put move push scale wind spin
  hand write sign clean lock cut close open send give pay lay call kick try split speed slow pull`);

export const FREQUENCIES = new Set([
  ...wordSet('every hourly daily nightly weekly biweekly fortnightly monthly quarterly yearly twice weekdays'),
  ...wordSet('mondays tuesdays wednesdays thursdays fridays saturdays sundays'),
]);

/** With one of these, an added word shrinks what is decided: "Drop the fee for the pilot" keeps the fee. */
export const REMOVING_VERBS = wordSet(`stop drop remove delete ban block cancel end close kill retire disable
  discontinue deprecate sunset pause suspend freeze halt skip avoid forbid prohibit eliminate scrap abolish waive
  revoke hide off shut cut quit`);

/** Words that pick out one part of the customers, the plans or the systems. */
export const SEGMENTS = wordSet(`new existing current old legacy free paid paying pro premium basic starter standard
  enterprise business plus annual plan plans tier tiers small large big top mobile desktop web internal external
  public private staging production dev beta north south east west domestic international`);

/** Adjectives that leave "the …" naming the same thing. */
export const NEUTRAL_ADJECTIVES = wordSet(`company whole entire existing current official upcoming planned proposed
  usual regular new shared own`);

/** Prepositions of an added phrase that says how. */
export const MEANS = wordSet('with using via through at across');
/** Prepositions of an added phrase that says where or for whom, and so may narrow the decision. */
export const SCOPES = wordSet('for to in on from');
export const EVERYONE = wordSet('all every everyone everybody');

/** "re-sign" is not "resign". */
export const OTHER_WORD_WHEN_JOINED = wordSet(
  'resign recover resort reform release recreate resent reserve repair coop',
);

/** Past forms by their verb. Forms that are also another verb (found, saw, lay, left) are not here. */
export const IRREGULAR_VERBS: ReadonlyMap<string, string> = new Map(
  `begin began begun, break broke broken, bring brought, build built, buy bought, catch caught, choose chose chosen,
   come came, deal dealt, do did done does, draw drew drawn, drive drove driven, forbid forbade forbidden,
   freeze froze frozen, get got gotten, give gave given, go went gone goes, grow grew grown, have has had,
   hide hid hidden, hold held, keep kept, lead led, lend lent, lose lost, make made, meet met, pay paid,
   rebuild rebuilt, redo redid redone, rewrite rewrote rewritten, run ran, seek sought, sell sold, send sent,
   show shown, speak spoke spoken, spend spent, spin spun, stand stood, stick stuck, take took taken, teach taught,
   tell told, throw threw thrown, undo undid undone, unfreeze unfroze unfrozen, win won, withdraw withdrew withdrawn,
   write wrote written`
    .split(',')
    .flatMap((forms) => {
      const [verb = '', ...past] = forms.trim().split(' ');
      return past.map((form): [string, string] => [form, verb]);
    }),
);
export const UNCHANGED_PARTICIPLES = wordSet('cut put set shut split run let reset sunset');

/** Working words that the dictionary is too old for. */
export const NEWER_WORDS = wordSet(`onboard onboarding offboarding roadmap signup signups standup standups backend
  frontend webhook webhooks changelog dataset workflow workflows workspace webinar webinars podcast offsite hackathon
  analytics chatbot codebase failover freemium middleware microservice microservices monorepo repo rollout runbook
  upsell uptime username wiki homepage website login logout app apps blog email emails online inbox checkout`);

/** Words with which a reason turns into a condition or a change of mind. */
export const RETRACTING = wordSet(`but only unless except if instead however though although until provided
  reject rejected postponed canceled cancelled`);
