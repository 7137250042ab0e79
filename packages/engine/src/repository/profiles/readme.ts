import { parseMarkdown, type Block } from '../records/markdown';

/** What matters is near the top, and a long README is slow to parse. */
const MAX_LENGTH = 30_000;

const INTRODUCTION =
  /^\W*(?:overview|about|description|introduction|summary|purpose|what)\b/i;

export interface Readme {
  heading?: string;
  /** The paragraphs before the first section, and those of a section such as "Overview". */
  introduction: string[];
  sections: { heading: string; paragraphs: string[] }[];
}

export const isReadme = (path: string): boolean =>
  /(?:^|\/)readme\.(?:md|mdx|markdown)$/i.test(path);

/** A paragraph that leads into a list says little without it. */
function withItsList(blocks: Block[], index: number): string | undefined {
  const { text } = blocks[index];
  if (!text.endsWith(':')) return text;
  const next = blocks.slice(index + 1, index + 9);
  const end = next.findIndex(({ type }) => type !== 'item');
  const items = next
    .slice(0, end < 0 ? undefined : end)
    .map(item => item.text.replace(/[.:;]$/, ''));
  return items.length > 0 ? `${text} ${items.join('; ')}.` : undefined;
}

/** Badges, banners and tables of contents are lines of links, images and HTML. */
const isDecoration = (line: string) =>
  /^\s*(?:[-*] )?(?:\[!|!\[|<|\[[^\]]*\][([:]\S*\s*(?:$|[|·•[]))/.test(line);

export function readReadme(text: string): Readme {
  const source = text
    .slice(0, MAX_LENGTH)
    .replace(/\r\n?/g, '\n')
    .replace(/^---\n[^]*?\n---\n/, '')
    .split('\n')
    .filter(line => /<!--|-->/.test(line) || !isDecoration(line))
    .join('\n');
  const { blocks } = parseMarkdown(source);
  const sections: Readme['sections'] = [{ heading: '', paragraphs: [] }];
  blocks.forEach(({ type, text: heading, isStruck }, index) => {
    if (type === 'heading') sections.push({ heading, paragraphs: [] });
    const paragraph =
      type === 'paragraph' && !isStruck && withItsList(blocks, index);
    if (paragraph)
      sections.at(-1)?.paragraphs.push(paragraph.replaceAll('`', ''));
  });
  return {
    heading: sections[1]?.heading,
    introduction: sections
      .filter(({ heading }, index) => index < 2 || INTRODUCTION.test(heading))
      .flatMap(({ paragraphs }) => paragraphs),
    sections,
  };
}
