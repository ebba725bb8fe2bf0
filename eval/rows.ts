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
