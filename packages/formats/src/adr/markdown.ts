import MarkdownIt, { type Token } from 'markdown-it';

/** A line as a reader sees it: without markup, comments, code blocks or struck-out words. Backticks are kept. */
export type Line = {
  text: string;
  links: string[];
  /** The level, on a heading. */
  heading?: number;
  /** The cells, on a table row. */
  cells?: string[];
};

const markdown = new MarkdownIt({ html: true });

// Anything else in angle brackets is more likely prose, such as List<Order>.
const MARKUP = /^<(?:!--|\/?(?:a|b|i|u|p|em|strong|span|font|div|code|kbd|mark|small|sub|sup|img)[\s/>])/i;
const STRIKE = /^<(\/?)(?:s|del|strike)>/i;
const BREAK = /^<br\s*\/?>/i;

export function readLines(source: string): Line[] {
  const tokens = markdown.parse(source, {});
  const lines: Line[] = [];
  let row: Line[] | undefined;
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'tr_open') row = [];
    else if (token.type === 'tr_close' && row) {
      lines.push({ ...joined(row), cells: row.map((cell) => cell.text) });
      row = undefined;
    } else if (token.type === 'inline' && row) row.push(joined(inlineLines(token)));
    else for (const line of blockLines(token, tokens[index - 1])) lines.push(line);
  }
  return lines.filter((line) => line.text !== '');
}

/** One line of Markdown, such as a value in the front matter. */
export function readLine(source: string): Line {
  return joined(markdown.parseInline(source, {}).flatMap(inlineLines));
}

function blockLines(token: Token, opener: Token | undefined): Line[] {
  if (token.type === 'html_block') return htmlLines(token.content);
  if (token.type !== 'inline') return [];
  const lines = inlineLines(token);
  // Several lines above a rule are a heading to Markdown, but their writer meant a paragraph and a rule.
  const isHeading = opener?.type === 'heading_open' && !token.content.includes('\n');
  return isHeading ? [{ ...joined(lines), heading: Number(opener.tag.slice(1)) }] : lines;
}

function htmlLines(html: string): Line[] {
  return html
    .replace(/<!--[\s\S]*?(?:-->|$)/g, '')
    .split('\n')
    .map((source) => {
      const level = /^\s*<h([1-6])\b/i.exec(source)?.[1];
      const line = readLine(source.replace(/<[^<>]*>/g, ' '));
      return level ? { ...line, heading: Number(level) } : line;
    });
}

function inlineLines(inline: Token): Line[] {
  let line: Line = { text: '', links: [] };
  const lines = [line];
  let struck = false;
  for (const token of inline.children ?? []) {
    const html = token.type === 'html_inline' ? token.content : '';
    const strike = STRIKE.exec(html);
    if (token.tag === 's' || strike) struck = token.nesting === 1 || strike?.[1] === '';
    else if (token.type.endsWith('break') || BREAK.test(html)) {
      line = { text: '', links: [] };
      lines.push(line);
    } else if (struck || token.type === 'image' || MARKUP.test(html)) continue;
    else if (token.type === 'link_open') line.links.push(markdown.normalizeLinkText(String(token.attrGet('href'))));
    else line.text += token.type === 'code_inline' ? `\`${token.content}\`` : token.content;
  }
  return lines.map(({ text, links }) => ({ text: text.replace(/\s+/g, ' ').trim(), links }));
}

function joined(parts: Line[]): Line {
  const texts = parts.map((part) => part.text).filter(Boolean);
  return { text: texts.join(' '), links: parts.flatMap((part) => part.links) };
}
