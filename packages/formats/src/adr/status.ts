import { firstDayIn } from './day.ts';
import { fold, wordsOf } from './labels.ts';
import { type Outline, partsLabelled } from './outline.ts';

export type AdrStatus = 'accepted' | 'proposed' | 'rejected' | 'superseded';
/** `status` is absent when the text is in no known words. */
export type StatedStatus = { status?: AdrStatus; text?: string };

/** Where two match at the same place the earlier wins, so "not accepted" comes before "accepted". */
const WORDS: [AdrStatus, string][] = [
  ['proposed', 'not yet \\w+|to be \\w+|noch nicht \\w+|propos(?:ed|al|ee?)|draft|pending|open|wip|rfc|tbd|undecided'],
  ['proposed', '(?:in|under) (?:progress|discussion|consideration)|review(?:ing)?|on hold|deferred|postponed|awaiting'],
  ['proposed', 'provisional|parked|under evaluation'],
  ['proposed', 'suggested|vorgeschlagen|vorschlag|entwurf|offen|ausstehend|in (?:prufung|diskussion|arbeit)'],
  ['proposed', 'brouillon|proposition|en (?:cours|attente|discussion|revue)|a valider|propuest[oa]|borrador'],
  ['rejected', 'not (?:accepted|approved|adopted)|rejected|declined|withdrawn|abandoned|cancell?ed|dropped|denied'],
  ['rejected', 'retracted|dismissed'],
  ['rejected', 'won t (?:do|fix)|nicht (?:akzeptiert|angenommen)|abgelehnt|verworfen|zuruckgezogen'],
  ['rejected', 'non (?:acceptee?|retenue?)|rejetee?|refusee?|abandonnee?|rechazad[oa]'],
  // A record that is only partly superseded still stands.
  ['accepted', '(?:partly|partially|in part|teilweise|partiellement) \\w+|\\w+ (?:in part|partially|partly)'],
  ['superseded', 'super[sc]e+ded|deprecated|replaced|obsoleted?|retired|outdated|revoked|reverted|inactive|no longer'],
  ['superseded', 'ersetzt|abgelost|veraltet|uberholt|remplacee?|depreciee?|caduque|reemplazad[oa]|obsolet[oa]'],
  [
    'accepted',
    'accepted|approved|active|adopted|implemented|decided|agreed|done|final|completed?|amended|implementable',
  ],
  ['accepted', 'akzeptiert|angenommen|beschlossen|entschieden|genehmigt|umgesetzt|aktiv'],
  ['accepted', 'acceptee?|approuvee?|adoptee?|validee?|aceptad[oa]|aprobad[oa]'],
];
const STATUS_WORD = new RegExp(WORDS.map(([, words]) => `\\b(${words})\\b`).join('|'));
/** What parts the statuses on one line, as in "Proposed → Accepted" or "Accepted, later deprecated". */
const NEXT_STATUS = /→|->|=>|[,;] (?:but |and )?(?:later|then|now) (?=\w+ed\b(?! (?:in part|part)))/;

const LONGEST_STATUS = 300;
const LONGEST_HISTORY = 20;

export function statusOf(outline: Outline): StatedStatus {
  const stated = partsLabelled(outline, 'status')
    .slice(0, LONGEST_HISTORY)
    .map(({ lines }) =>
      currentStatus(lines.slice(0, LONGEST_HISTORY).map((line) => line.text.slice(0, LONGEST_STATUS))),
    );
  return stated.find((each) => each.status) ?? stated[0] ?? {};
}

/** A template's list of choices, such as "proposed | accepted | rejected". */
export function offersChoices(text: string): boolean {
  const choices = text.split(/[|/]/).map((choice) => firstStatusIn(choice)?.status);
  return new Set(choices.filter(Boolean)).size >= 3;
}

/** Of a history, the entry with the latest date counts, or else the last. */
function currentStatus(lines: string[]): StatedStatus {
  const ticked = lines.filter((text) => !text.startsWith('[ ]'));
  const [first = ''] = ticked;
  const entries = ticked.flatMap((text, index) => {
    const found = firstStatusIn(text.split(NEXT_STATUS).findLast(firstStatusIn) ?? '');
    const day = firstDayIn(text);
    // After the first line come remarks too: "Open questions remain", or "Ersetzt ADR-3" of the record replaced.
    const isEntry = index === 0 || (found?.leads && (day || /^(?:$|(?:by|durch|von|par)\b)/.test(found.rest)));
    return found && isEntry ? [{ status: found.status, text, day }] : [];
  });
  if (entries.every((entry) => entry.day)) entries.sort((a, b) => String(a.day).localeCompare(String(b.day)));
  const current = entries.at(-1);
  return current ? { status: current.status, text: current.text } : { text: first };
}

function firstStatusIn(text: string): { status: AdrStatus; leads: boolean; rest: string } | undefined {
  const words = wordsOf(fold(text).replace(/^\[x\]|\b(?:ersetzt|remplace)[ :]+(?:l.)?(?:adr)?\W?\d/g, ''));
  const match = STATUS_WORD.exec(words);
  const status = match && WORDS[match.slice(1).findIndex(Boolean)]?.[0];
  if (!status) return undefined;
  return { status, leads: match.index === 0, rest: words.slice(match.index + match[0].length).trim() };
}
