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

const FIELD_LENGTHS = [300, 200, 140, 100, 70, 50];
const KEPT_FOR_REMINDER = 150;

function fits(answer: Answer): boolean {
  const { text, content } = toReply(answer);
  return Math.max(text.length, JSON.stringify(content).length) <= LIST_BUDGET - KEPT_FOR_REMINDER;
}

/** The fullest answer that stays in the budget: long fields are cut first, and entries left out only after that. */
export function withinBudget(entries: number, build: (room: Room) => Answer): Answer {
  for (const characters of FIELD_LENGTHS) {
    const answer = build({ characters, entries });
    if (fits(answer)) return answer;
  }
  for (let fewer = entries - 1; ; fewer--) {
    const answer = build({ characters: 50, entries: Math.max(fewer, 1) });
    if (fewer <= 1 || fits(answer)) return answer;
  }
}
