import MarkdownIt from 'markdown-it';
import { LimitError } from '../../util/json/limits';

/** A run of prose. Code blocks and comments are not prose. */
export interface Block {
  type: 'heading' | 'paragraph' | 'item' | 'row';
  /** A heading's level, or how deep an item is in its list. */
  level: number;
  /** Where it starts in the source, from 0. */
  line: number;
  /** Without emphasis and link targets. Inline code keeps its backticks, and cells are joined by ` | `. */
  text: string;
  /** The whole block is struck through. Its text is kept, so that later criteria keep their numbers. */
  isStruck?: boolean;
  /** The block is in a quotation that is not formatted as a warning. */
  isQuoted?: boolean;
}

const parser = new MarkdownIt({ html: true });

const ADMONITION =
  /^(?:\W{0,8}(?:warning|caution|important|note|danger)\b|\W{0,3}⚠)/i;

const MAX_ELEMENTS = 250_000;
/** The parser silently drops anything deeper. */
const MAX_LEVELS = 98;

function count({ env }: { env: { elements: number } }): void {
  if (++env.elements > MAX_ELEMENTS)
    throw new LimitError('It is over the limit of 250,000 Markdown elements');
}

// The parser does not limit its tokens, and 2 MB of list items would take a gigabyte.
parser.block.State = class extends parser.block.State {
  push(type: string, tag: string, nesting: -1 | 0 | 1) {
    count(this);
    if (this.level > MAX_LEVELS)
      throw new LimitError(
        `Its lists and quotations are nested deeper than the limit of ${MAX_LEVELS} levels`,
      );
    return super.push(type, tag, nesting);
  }
};
parser.inline.State = class extends parser.inline.State {
  push(type: string, tag: string, nesting: -1 | 0 | 1) {
    count(this);
    return super.push(type, tag, nesting);
  }
};
// The parser looks ahead from each "[" without creating tokens, so those steps are counted too.
parser.inline.ruler.before('text', 'count', (state, isLookingAhead) => {
  if (isLookingAhead) count(state);
  return false;
});

type Token = ReturnType<MarkdownIt['parse']>[number];

/** Struck-through text has been retracted. */
function withoutStruck(tokens: Token[]): Token[] {
  let depth = 0;
  return tokens.filter(({ type, nesting }) => {
    if (type === 's_open' || type === 's_close') depth += nesting;
    return depth === 0;
  });
}

function plainText(tokens: Token[]): string {
  const parts = tokens.map(token => {
    if (token.type === 'code_inline') return `\`${token.content}\``;
    if (token.type.endsWith('break')) return '\n';
    if (
      token.type === 'html_inline' &&
      /^<(?:!--|\/?(?:br|b|i|em|strong)\b)/.test(token.content)
    )
      return '';
    return token.type === 'image' ? '' : token.content;
  });
  return parts.join('').trim();
}

export interface Markdown {
  blocks: Block[];
  /** The source without its comments, which are where Backlog.md keeps its markers. */
  visible: string;
}

/** @throws LimitError */
export function parseMarkdown(source: string): Markdown {
  // Text that was pasted from a web page has no-break spaces, even after a heading's "#".
  const tokens = parser.parse(source.replaceAll('\u00a0', ' '), {
    elements: 0,
  });
  const lines: (string | undefined)[] = source.split('\n');
  const blocks: Block[] = [];
  let listDepth = 0;
  const quotations: boolean[] = [];
  tokens.forEach((token, index) => {
    if (token.type === 'blockquote_open')
      quotations.push(!ADMONITION.test(tokens[index + 2]?.content ?? ''));
    if (token.type === 'blockquote_close') quotations.pop();
    if (token.type.endsWith('_list_open')) listDepth += 1;
    if (token.type.endsWith('_list_close')) listDepth -= 1;
    if (
      token.type === 'html_block' &&
      token.map &&
      /^<!--(?:(?!-->)[^])*-->$/.test(token.content.trim())
    ) {
      lines.fill(undefined, ...token.map)[token.map[0]] = '';
    }
    if (token.type !== 'inline') return;

    const [container, opener] = [tokens[index - 2], tokens[index - 1]];
    const children = token.children ?? [];
    const unstruck = plainText(withoutStruck(children));
    const isStruck =
      children.some(({ type }) => type === 's_open') &&
      /^(?:\[[ xX]\])?$/.test(unstruck);
    const text = isStruck ? plainText(children) : unstruck;
    const [line] = opener.map ?? container.map ?? [0];
    if (opener.type === 'heading_open') {
      blocks.push({
        type: 'heading',
        level: Number(opener.tag.slice(1)),
        line,
        text,
        isStruck,
      });
    } else if (opener.type === 'paragraph_open') {
      blocks.push({
        type: listDepth > 0 ? 'item' : 'paragraph',
        level: listDepth,
        line,
        text,
        isStruck,
        isQuoted: quotations.includes(true),
      });
    } else if (container.type === 'tr_open') {
      blocks.push({ type: 'row', level: 0, line, text: unstruck });
    } else {
      blocks[blocks.length - 1].text += ` | ${unstruck}`;
    }
  });
  return {
    blocks,
    visible: lines
      .filter(line => line !== undefined)
      .join('\n')
      .trim(),
  };
}

/** The blocks between the heading at `index` and the next heading that is not below it. */
export function sectionAt(blocks: Block[], index: number): Block[] {
  const rest = blocks.slice(index + 1);
  const end = rest.findIndex(
    block => block.type === 'heading' && block.level <= blocks[index].level,
  );
  return end < 0 ? rest : rest.slice(0, end);
}
