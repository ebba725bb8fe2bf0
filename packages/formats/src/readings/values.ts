import { type Amount, type DecimalMark, readAmount, readAmountWith } from '@onrecord/text/amounts';
import { paced } from '../pacing.ts';
import { Problem, quoted } from './problem.ts';

type Cell = { text: string; column: number; metric: string; line: number };
type Witness = { mark: DecimalMark; cell: Cell };

const DECIMAL_FLAG = 'Say which is the decimal mark with --decimal point or --decimal comma.';

export function isNumber(text: string): boolean {
  return 'value' in readAmount(text);
}

/** Settles the decimal mark for each whole column: by a value that only one mark fits, there or else in the others. */
export async function amountReader(
  cells: Cell[],
  delimiter: string,
  given: DecimalMark | undefined,
): Promise<(cell: Cell) => Amount> {
  const witnesses = new Map<number, Witness>();
  for await (const cell of paced(given ? [] : cells)) {
    if (witnesses.has(cell.column) || !/[.,]/.test(cell.text)) continue;
    const { point, comma } = bothWays(cell.text);
    if (!point !== !comma) witnesses.set(cell.column, { mark: point ? 'point' : 'comma', cell });
  }
  const marks = new Set([...witnesses.values()].map((witness) => witness.mark));
  // Where the comma is the decimal mark, spreadsheets separate cells with something else.
  const usual = marks.size === 0 && delimiter === ',' ? 'point' : undefined;
  const ofFile = marks.size === 1 ? [...marks][0] : usual;

  return ({ text, column, metric, line }: Cell): Amount => {
    const witness = witnesses.get(column);
    const mark = given ?? witness?.mark ?? ofFile;
    const settled = mark && readAmountWith(text, mark);
    if (settled && 'value' in settled) return settled;

    const { point, comma } = bothWays(text);
    if (point && comma) {
      if (point.value === comma.value) return point;
      throw new Problem(`${quoted(text)} is ambiguous: ${point.value} or ${comma.value}. ${DECIMAL_FLAG}`, line);
    }
    if (!point && !comma) {
      const fix = 'Correct it, or leave the cell empty if there was no reading.';
      throw new Problem(`${quoted(text)} for ${quoted(metric)} is not a number. ${fix}`, line);
    }
    const source = witness ? `${quoted(witness.cell.text)} on line ${witness.cell.line}` : `--decimal ${mark}`;
    throw new Problem(`${quoted(text)} has a different decimal mark from ${source}.`, line);
  };
}

function bothWays(text: string): Partial<Record<DecimalMark, Amount>> {
  const point = readAmountWith(text, 'point');
  const comma = readAmountWith(text, 'comma');
  return { ...('value' in point && { point }), ...('value' in comma && { comma }) };
}
