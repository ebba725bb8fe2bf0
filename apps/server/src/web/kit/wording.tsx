import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';

/** What the forms call the tools' arguments. */
export const LABELS = {
  summary: 'Summary',
  words: 'In their own words',
  why: 'Why',
  goal: 'Goal',
  metric: 'Number',
  direction: 'Direction',
  judge_by: 'Judge by',
  decided_by: 'Decided by',
  decided_on: 'Decided on',
  alternatives: 'Alternatives',
  reason: 'Reason',
  verdict: 'Verdict',
  lesson: 'Lesson',
  value: 'Value',
  on: 'Day',
  unit: 'Unit',
  aliases: 'Other names',
  note: 'Note',
  query: 'Search',
  since: 'From',
  until: 'To',
} as const;

export function labelOf(argument: string): string | undefined {
  return Object.hasOwn(LABELS, argument) ? LABELS[argument as keyof typeof LABELS] : undefined;
}

const QUOTED = /"(?:[^"\\]|\\.)*"/g;
const SENTENCE = /(?:"(?:[^"\\]|\\.)*"|[^.]|\.(?! |$))+\.? ?/g;
const PIECE = /("(?:[^"\\]|\\.)*"|`[^`]+`|\b(?:dec|pro)_[0-9a-z]+\b)/;
/** Advice on which call to make next. A page has buttons for that. */
const ABOUT_CALLS =
  /`(?:id|correct|replaces|reopen|proposal)\b|\b(?:recall|(?:report|judge)_decision|record_number|drop_proposal|answer_suggestion|the person)\b/i;
/** The same advice, as the tail of a sentence. Quoted text is matched only to be stepped over. */
const CLAUSE_ABOUT_CALLS = /("(?:[^"\\]|\\.)*")|, [^,."]*`(?:id|proposal)`[^."]*/g;

/** Records whose summaries can stand for their ids. */
type Names = readonly { id: string; summary: string }[];

function piece(text: string, i: number, names: Names): Child {
  if (i % 2 === 0) return text.replace(/\bSend\b/g, 'Enter').replace(/^This person\b/, 'You');
  if (text.startsWith('"'))
    return `“${text.slice(1, -1).replace(/\\(.)/g, (_, sign) => (/[nrt]/.test(sign) ? ' ' : sign))}”`;
  if (text.startsWith('`')) return `“${labelOf(text.slice(1, -1)) ?? text.slice(1, -1)}”`;
  const summary = names.find(({ id }) => id === text)?.summary;
  return <a href={`/records/${text}`}>{summary ? `“${summary}”` : text}</a>;
}

/** A tool's note or refusal, which is worded for an agent, with the form's labels and without advice on calls. */
export function Reworded({ text, names = [] }: { text: string; names?: Names }): JSX.Element {
  const kept = (text.replace(CLAUSE_ABOUT_CALLS, (_, quoted = '') => quoted).match(SENTENCE) ?? []).filter(
    (sentence, i) => i === 0 || !ABOUT_CALLS.test(sentence.replace(QUOTED, '')),
  );
  return (
    <>
      {kept
        .join('')
        .trim()
        .split(PIECE)
        .map((each, i) => piece(each, i, names))}
    </>
  );
}
