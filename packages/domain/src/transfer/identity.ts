import { posix } from 'node:path';
import type { Adr } from '@onrecord/formats/adr';
import type { ImportedFile } from '@onrecord/store/transfer/documents';
import { hashOf } from '../ids.ts';

const TRAITS = ['folder', 'place', 'name', 'text'] as const;

/** Hashes only, so that it can outlive erasing. */
export type Fingerprint = Record<(typeof TRAITS)[number], string>;

export interface Incoming extends Adr {
  print: Fingerprint;
}

export interface Earlier extends ImportedFile {
  print: Fingerprint;
}

export function fingerprint(folder: string, { file, document }: Adr): Fingerprint {
  const hash = (text: string): string => hashOf(text.normalize()).slice(0, 22);
  return {
    folder: hash(folder),
    place: hash(posix.join(folder, file)),
    name: hash(posix.basename(file)),
    // A checkout on Windows has the same files with other line ends.
    text: hash(document.replace(/\r\n?/g, '\n').trim()),
  };
}

export function fileKeyOf(print: Fingerprint): string {
  return TRAITS.map((trait) => print[trait]).join('.');
}

function withPrint(imported: ImportedFile): Earlier {
  const [folder = '', place = '', name = '', text = ''] = imported.fileKey.split('.');
  return { ...imported, print: { folder, place, name, text } };
}

function countByFolder(files: Iterable<Earlier>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { print } of files) counts.set(print.folder, (counts.get(print.folder) ?? 0) + 1);
  return counts;
}

/**
 * Which earlier import each file is. Many folders hold an `0001-use-postgres.md`, and taking one for another would
 * overwrite a record, so a name alone is never enough.
 */
export function recognize(files: readonly Incoming[], imported: readonly ImportedFile[]): Map<Incoming, Earlier> {
  const earlier = imported.map(withPrint);
  const free = new Set(earlier);
  const known = new Map<Incoming, Earlier>();

  function pair(traits: (keyof Fingerprint)[], fits?: (file: Incoming, candidate: Earlier) => boolean): void {
    const keyOf = ({ print }: Incoming | Earlier): string => traits.map((trait) => print[trait]).join();
    const candidates = new Map<string, Set<Earlier>>();
    for (const each of free) candidates.set(keyOf(each), (candidates.get(keyOf(each)) ?? new Set()).add(each));
    for (const file of files) {
      const alike = known.has(file) ? undefined : candidates.get(keyOf(file));
      const found = alike && [...alike].find((candidate) => fits?.(file, candidate) ?? true);
      if (!found) continue;
      known.set(file, found);
      alike.delete(found);
      free.delete(found);
    }
  }

  pair(['place']);
  pair(['name', 'text']);
  pair(['text']);

  // With at least half of an earlier folder's files found here, this is that folder, moved or cloned.
  const [size, foundHere] = [countByFolder(earlier), countByFolder(known.values())];
  const isCopy = (folder: string): boolean => 2 * (foundHere.get(folder) ?? 0) >= (size.get(folder) ?? 0);
  pair(['name'], (file, { print, erased, summary }) => isCopy(print.folder) && (erased || summary === file.summary));
  return known;
}
