import { recordsBySeq, type StoredRecord } from '@onrecord/store/records';
import type { Scope } from '@onrecord/store/scope';
import { readQuestion } from '@onrecord/text/search/question';
import { MARKS } from './filing.ts';
import { listsOf, lookUp, rarityOf } from './lookup.ts';
import { best } from './scoring.ts';

interface Neighbours {
  /** The open proposals whose summaries share most with it, for the matcher to read. */
  candidates: StoredRecord[];
  /** Active decisions and open or dropped proposals on the same subject, best first. */
  related: StoredRecord[];
}

const MOST_CANDIDATES = 12;
/** More than a reply lists, because the record itself and what it closes may be among them. */
const MOST_RELATED = 6;
/** What a word counts for when the other record has it outside its summary. */
const OUTSIDE_SUMMARY = 0.5;
const SAME_SUBJECT = 0.3;

export async function neighbours(scope: Scope, summary: string): Promise<Neighbours> {
  const { words } = readQuestion(summary, true);
  const index = await lookUp(scope, [{ words, hints: [] }]);
  const worths = words.map((word) => rarityOf(index, word));
  const whole = worths.reduce((sum, worth) => sum + worth, 0);

  // The share of this summary that the other record holds, and the share of the other's summary that this one does.
  const ours = new Float32Array(index.size + 1);
  const theirs = new Float32Array(index.size + 1);
  const lastWord = new Uint8Array(index.size + 1);
  const standing: number[] = [];
  const open: number[] = [];
  words.forEach((word, position) => {
    const share = (worths[position] ?? 0) / whole;
    for (const list of listsOf(index, word)) {
      list.each((seq, _weight, marks) => {
        if (marks & MARKS.succeeded || lastWord[seq] === position + 1) return;
        if (lastWord[seq] === 0) standing.push(seq);
        if (lastWord[seq] === 0 && marks & MARKS.open) open.push(seq);
        lastWord[seq] = position + 1;
        const length = marks & MARKS.summaryLength;
        ours[seq] = (ours[seq] ?? 0) + (length > 0 ? share : share * OUTSIDE_SUMMARY);
        if (length > 0) theirs[seq] = (theirs[seq] ?? 0) + (share * words.length) / length;
      });
    }
  });
  const closeness = ours;
  for (const seq of standing) closeness[seq] = ((ours[seq] ?? 0) + Math.min(1, theirs[seq] ?? 0)) / 2;

  const isClose = (seq: number): boolean => (closeness[seq] ?? 0) >= SAME_SUBJECT;
  const candidates = best(open.filter(isClose), closeness, MOST_CANDIDATES);
  const related = best(standing.filter(isClose), closeness, MOST_RELATED);
  const loaded = await recordsBySeq(scope, [...candidates, ...related]);
  const inOrder = (seqs: number[]): StoredRecord[] => seqs.flatMap((seq) => loaded.filter((each) => each.seq === seq));
  return { candidates: inOrder(candidates), related: inOrder(related) };
}
