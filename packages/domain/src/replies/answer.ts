import { LIST_BUDGET } from '../limits.ts';

/** What a tool has to say. `lines` and `data` tell the same things, as text and as structure. */
export interface Answer {
  message: string;
  lines?: string[];
  data?: Record<string, unknown>;
  /** Whatever was not kept as sent, why, and what to send instead. */
  notes?: string[];
}

/** Each half is complete alone, because clients show one or the other. */
export interface Reply {
  text: string;
  content: { message: string; notes?: string[]; [field: string]: unknown };
}

export function toReply({ message, lines = [], data, notes }: Answer, reminder?: string): Reply {
  const noted = (notes ?? []).map((note) => `Note: ${note}`);
  return {
    text: [message, ...lines, ...noted, ...(reminder ? [reminder] : [])].join('\n'),
    content: { message, ...data, ...(notes && { notes }), ...(reminder && { reminder }) },
  };
}

/** How much of a list a reply may show. */
export interface Room {
  /** For each long field. */
  characters: number;
  /** For each list. */
  entries: number;
}

const SHORTEST_FIELD = 50;
const FIELD_LENGTHS = [300, 200, 120, 80, SHORTEST_FIELD];
const KEPT_FOR_REMINDER = 150;

/** How many times over the budget an answer is: at most 1 if it fits. */
function excess(answer: Answer): number {
  const { text, content } = toReply(answer);
  return Math.max(text.length, JSON.stringify(content).length) / (LIST_BUDGET - KEPT_FOR_REMINDER);
}

/** The fullest answer that stays in the budget: long fields are cut first, and entries left out only after that. */
export function withinBudget(most: number, build: (room: Room) => Answer): Answer {
  let entries = most;
  for (let step = 0; ; step++) {
    const shortest = step >= FIELD_LENGTHS.length - 1;
    const answer = build({ characters: FIELD_LENGTHS[step] ?? SHORTEST_FIELD, entries });
    const over = excess(answer);
    if (over <= 1 || (shortest && entries <= 1)) return answer;
    if (shortest) entries = Math.max(Math.floor(entries / over), 1);
  }
}
