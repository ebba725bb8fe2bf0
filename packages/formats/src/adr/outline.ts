import { type FrontMatter, frontMatterOf } from './front-matter.ts';
import { type Label, labelOf } from './labels.ts';
import { type Line, readLine, readLines } from './markdown.ts';

/** A labelled piece of a document: a key of the front matter, a "Name: value" line, a table cell or a section. */
export type Part = { label: Label; lines: Line[] };

export type Outline = {
  /** The document after its front matter. */
  lines: Line[];
  /** The lines before the discussion starts. */
  opening: Line[];
  /** Front matter first, then the fields of the opening, then the sections. */
  parts: Part[];
};

const FIELD = /^([^:：]{1,40})[:：] ?(.+)$/;
const DISCUSSION: (Label | undefined)[] = ['context', 'reason', 'decision', 'options'];
const LONGEST_OPENING = 40;

export function readOutline(document: string): Outline {
  const source = document
    .replace(/\r\n?/g, '\n')
    .replace(/\p{Zs}/gu, ' ')
    .trimStart();
  const frontMatter = frontMatterOf(source);
  const lines = readLines(source.slice(frontMatter.source.length).replace(/^#(?=[\p{L}\d])/u, '# '));

  // Further down, a line such as "Status: rejected" is about an option and not about the record.
  const start = lines.findIndex((line) => DISCUSSION.includes(sectionLabel(line)));
  const opening = lines.slice(0, Math.min(start < 0 ? lines.length : start, LONGEST_OPENING));
  const sections = sectionsOf(lines);
  const statusLines = sections.find((section) => section.label === 'status')?.lines.slice(0, LONGEST_OPENING) ?? [];
  const fields = [...opening, ...statusLines].flatMap(fieldsOf);
  return { lines, opening, parts: [...frontMatterParts(frontMatter), ...fields, ...columnsOf(opening), ...sections] };
}

export function partsLabelled(outline: Outline, ...labels: Label[]): Part[] {
  return labels.flatMap((label) => outline.parts.filter((part) => part.label === label && part.lines.length > 0));
}

export function hasDiscussion(outline: Outline): boolean {
  return outline.parts.some((part) => DISCUSSION.includes(part.label));
}

/** A line that is only a label, such as a bold "Context", opens a section as a heading does. */
export function sectionLabel(line: Line): Label | undefined {
  const canOpen = line.heading || (!line.cells && /^\p{Lu}[\p{L} ]*:?$/u.test(line.text));
  const isTitle = line.heading === 1 && /\d|^[{[<]/.test(line.text);
  return canOpen && !isTitle ? labelOf(line.text) : undefined;
}

function frontMatterParts({ source, values }: FrontMatter): Part[] {
  if (!values) return source.split('\n').map(readLine).flatMap(fieldsOf);
  return Object.entries(values).flatMap(([name, value]) => {
    const texts = [value].flat().filter((each) => typeof each === 'string' && each !== '');
    return part(name, texts.map(readLine));
  });
}

function fieldsOf(line: Line): Part[] {
  const pieces = line.cells ? [rowAsField(line.cells)] : line.text.split(/ [|·•] (?=[^:|]{1,40}:)/);
  return pieces.flatMap((piece) => {
    const [, name = '', text = ''] = FIELD.exec(piece.replace(/^\| ?| ?\|$/g, '')) ?? [];
    return part(name, [{ text, links: line.links }]);
  });
}

function rowAsField([name = '', value = '', ...more]: string[]): string {
  return more.some(Boolean) || labelOf(value) === 'date' ? '' : `${name.replace(/:$/, '')}: ${value}`;
}

/** A table with the names across the top and one row of values. */
function columnsOf(lines: Line[]): Part[] {
  const top = lines.findIndex((line, index) => !lines[index - 1]?.cells && line.cells?.map(labelOf).includes('status'));
  const values = lines[top + 1];
  return (lines[top]?.cells ?? []).flatMap((name, column) => {
    const text = values?.cells?.[column];
    return text ? part(name, [{ text, links: values.links }]) : [];
  });
}

function sectionsOf(lines: Line[]): Part[] {
  const sections: Part[] = [];
  let open: (Part & { level: number }) | undefined;
  for (const line of lines) {
    const label = sectionLabel(line);
    const level = line.heading ?? 6;
    if (label) {
      open = { label, lines: [], level };
      sections.push(open);
    } else if (!line.heading) open?.lines.push(line);
    else if (open && (level <= open.level || open.lines.length > 0)) open = undefined;
  }
  return sections;
}

function part(name: string, lines: Line[]): Part[] {
  const label = labelOf(name);
  return label ? [{ label, lines }] : [];
}
