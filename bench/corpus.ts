import fs from 'node:fs';
import path from 'node:path';
import { readLines } from '../eval/rows.ts';

export interface Text {
  summary: string;
  why: string;
}

export interface Question {
  query: string;
  also: string[];
}

export interface Corpus {
  /** The same for the same number, and different for every other. */
  text(number: number): Text;
  questions: Question[];
}

const SYLLABLES = 'ba ko ri mel tan vo zu pre lin dor sha ne qui fos ter ly'.split(' ');

/** A number from 0 to 1 that depends only on its arguments. */
export function chance(number: number, draw: number): number {
  return Math.abs(Math.sin(number * 12.9898 + draw * 78.233) * 43_758.5453) % 1;
}

/** A made-up name of a customer, project or product. Low ranks are common and high ones rare, as in real text. */
function madeUpName(luck: number): string {
  const rank = Math.floor(256 + 60_000 ** luck);
  return [...rank.toString(16)].map((digit) => SYLLABLES[Number.parseInt(digit, 16)]).join('');
}

/** Any number of records out of a few hundred: each joins one's summary with another's reason, and names of its own. */
export function readCorpus(folder: string): Corpus {
  const sources = ['recall.records.jsonl', 'more.records.jsonl']
    .map((file) => path.join(folder, file))
    .filter((file) => fs.existsSync(file))
    .flatMap((file) => readLines<Text>(file));
  const reasons = sources.map(({ why }) => why).filter((why) => why.length > 30);
  const pick = <T>(from: T[], luck: number): T => from[Math.floor(luck * from.length)] as T;
  return {
    questions: readLines<Question>(path.join(folder, 'recall.queries.jsonl')),
    text: (number) => {
      const [subject, other] = [madeUpName(chance(number, 1)), madeUpName(chance(number, 2))];
      return {
        summary: `${pick(sources, chance(number, 3)).summary.replace(/\.$/, '').slice(0, 70)} for ${subject} ${number}`,
        why: `${pick(reasons, chance(number, 4))} Raised by ${other} in ticket ${number}.`,
      };
    },
  };
}
