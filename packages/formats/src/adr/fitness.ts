export const MARKDOWN = /\.(?:md|markdown|mdx|mdown|mkd)$/i;
export const LARGEST_DOCUMENT = 1024 * 1024;

/** Why a file isn't worth opening, if it isn't. */
export function unfit(file: string, bytes: number): string | undefined {
  if (!MARKDOWN.test(file)) return 'It is not a Markdown file.';
  return bytes > LARGEST_DOCUMENT ? 'It is larger than 1 MB.' : undefined;
}
