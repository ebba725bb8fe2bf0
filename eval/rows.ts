import fs from 'node:fs';

/** One line of the results table. A row with no target is there for comparison. */
export interface Row {
  measure: string;
  result: string;
  target: string;
  met: boolean;
}

export function readLines<T>(file: string): T[] {
  const lines = fs.readFileSync(file, 'utf8').split('\n');
  return lines.filter((line) => line.trim() !== '').map((line) => JSON.parse(line));
}

/** As a Markdown table. A missed target fails the run. */
export function printRows(rows: readonly Row[]): void {
  console.log('| Measure | Result | Target | |\n|---|---|---|---|');
  for (const { measure, result, target, met } of rows) {
    console.log(`| ${measure} | ${result} | ${target} | ${met ? '' : 'MISSED'} |`);
  }
  process.exitCode = rows.every(({ met }) => met) ? 0 : 1;
}
