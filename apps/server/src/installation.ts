import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** This file runs from `dist` when bundled, and from deeper in the tree as source. */
function rootAbove(folder: string): string {
  if (fs.existsSync(path.join(folder, 'drizzle', 'meta'))) return folder;
  if (folder === path.dirname(folder)) throw new Error('This installation of OnRecord has lost its drizzle folder.');
  return rootAbove(path.dirname(folder));
}

const root = rootAbove(path.dirname(fileURLToPath(import.meta.url)));

/** The path of a file that ships in the package. */
export function shipped(file: string): string {
  return path.join(root, file);
}

export const VERSION: string = JSON.parse(fs.readFileSync(shipped('package.json'), 'utf8')).version;
