// Splits a one-file log, such as DECISIONS.md, into its decisions.
import path from 'node:path';
import { DATE_PATTERN, datesIn } from '../../util/strings/dates';
import { shorten } from '../../util/strings/phrases';
import { field, statusOf } from './decisionFields';
import { isIndexOrGuide, type DecisionHeader } from './decisionRecord';
import type { Block } from './markdown';

export interface LogEntry extends DecisionHeader {
  /** Its first line in the text, from 0. */
  line: number;
  blocks: Block[];
  /** Its Markdown. */
  text: string;
}

const LOG_NAME =
  /^(?:[a-z]+[-_ .])?(?:decisions|decision[-_ ]?(?:log|records)|adrs?(?:[-_ ]log)?)(?:[-_ ]log)?$/i;
const OWN_ID =
  /^\[?((?:[a-z]{0,5}dr|ad|dec|decision|rfc|d)[-_ #]{0,2}\d+(?:[.-]\d+)*[a-z]?)\]?(?=\W|$)[\s:.)·|–—-]*/i;
const NUMBER = /^#?(\d{1,4})(?:[.:)]| [–—-]|$)(?: +|$)/;
const DATED = new RegExp(`^\\[?${DATE_PATTERN}\\]?[\\s:.·|–—-]*`, 'i');
/** The parts of one decision, and of the log around its entries. */
const NOT_AN_ENTRY =
  /^(?:\d+\. )?(?:status|date|context(?: and .*)?|decision(?: outcome| drivers)?|rationale|consequences|(?:considered )?(?:options|alternatives)(?: considered)?|references|links|(?:table of )?contents|index|overview|introduction|about|purpose|legend|(?:\w+ )?(?:format|template)|how to\b.*|open (?:questions|decisions))\W*$|\b(?:YYYY|NNN+|XXX+)\b|[[{<](?:\w+ )?title[\]}>]/i;
const STATUS_GROUP =
  /^(?:accepted|decided|active|proposed|pending|rejected|deprecated|superseded)(?: decisions)?$/i;
const LINK_TO_RECORD = /\]\([^()\s]{1,300}\.md\)/i;

type Span = [start: number, end: number];

/** Each heading's section, without those that lie in a part such as "Template". */
function sectionsOf(blocks: Block[]): Span[] {
  const sections: Span[] = [];
  const open: Span[] = [];
  let skippedLevel = Infinity;
  blocks.forEach(({ type, level, text }, index) => {
    if (type !== 'heading') return;
    while (open.length > 0 && blocks[open.at(-1)![0]].level >= level)
      open.pop()![1] = index;
    if (level <= skippedLevel)
      skippedLevel = index > 0 && NOT_AN_ENTRY.test(text) ? level : Infinity;
    if (skippedLevel < Infinity) return;
    const section: Span = [index, blocks.length];
    sections.push(section);
    open.push(section);
  });
  return sections;
}

function outermost(spans: Span[]): Span[] {
  let done = 0;
  return spans.filter(([start, end]) => start >= done && (done = end));
}

/** The blocks with their headings' levels as they would be in a file of their own. */
function standingAlone(blocks: Block[]): Block[] {
  const shift = blocks[0].level - 1;
  return blocks.map(block =>
    block.type === 'heading' ? { ...block, level: block.level - shift } : block,
  );
}

/** Whether a section gives a status or a decision, before any subsection that could be an entry itself. */
function decides(blocks: Block[]): boolean {
  const next = blocks.findIndex(
    ({ type, text }, index) =>
      index > 0 && type === 'heading' && !NOT_AN_ENTRY.test(text),
  );
  return blocks
    .slice(1, next < 0 ? undefined : next)
    .some(({ text }) => /^(?:status|decision|decided)(?: ?:|$)/im.test(text));
}

/** Rows of a table that has a "Decision" column, each as a title and its fields. */
function rowEntries(blocks: Block[]): [Span, Block[]][] {
  let columns: string[] = [];
  return blocks.flatMap((row, index): [Span, Block[]][] => {
    if (row.type !== 'row') return [];
    const cells = row.text.split(' | ');
    if (blocks[index - 1]?.type !== 'row') {
      columns = cells;
      return [];
    }
    const cell = (name: RegExp) =>
      cells[columns.findIndex(column => name.test(column))];
    const title = cell(/^(?:decision|title)$/i);
    if (!title) return [];
    const id = cell(/^(?:#|id|no\.?|adr)$/i);
    const own: Block[] = [
      {
        ...row,
        type: 'heading',
        level: 1,
        text: id ? `${id}: ${title}` : title,
      },
      ...cells.map((text, place): Block => ({
        ...row,
        type: 'paragraph',
        text: `${columns[place]}: ${text}`,
      })),
    ];
    return [[[index, index + 1], own]];
  });
}

/** The entries in the clearest style that the file has. Only a file named as a log may have the looser ones. */
function entriesOf(
  blocks: Block[],
  isLog: boolean,
  isOneRecord: boolean,
): [Span, Block[]][] {
  const sections = sectionsOf(blocks);
  const bySection = (test: (section: Block[]) => boolean) =>
    outermost(sections.filter(span => test(blocks.slice(...span)))).map(
      (span): [Span, Block[]] => [span, standingAlone(blocks.slice(...span))],
    );
  const hasId = ([{ text }]: Block[]) => OWN_ID.test(text);
  if (!isLog) {
    const found = bySection(one => hasId(one) && decides(one));
    return found.length > 1 ? found : [];
  }
  const title = blocks.find(({ type }) => type === 'heading');
  const isBelowTitle = ([first]: Block[]) => first !== title || first.level > 1;
  const styles = [
    () => bySection(one => hasId(one) || (isBelowTitle(one) && decides(one))),
    () => rowEntries(blocks),
    () =>
      blocks.flatMap((item, index): [Span, Block[]][] =>
        item.type === 'item' &&
        item.level === 1 &&
        (hasId([item]) || DATED.test(item.text))
          ? [[[index, index + 1], [item]]]
          : [],
      ),
    () => bySection(([{ text }]) => DATED.test(text) || NUMBER.test(text)),
    () =>
      bySection(one => isBelowTitle(one) && !STATUS_GROUP.test(one[0].text)),
  ];
  // A log's loose sections may instead be the parts of one decision.
  for (const style of isOneRecord ? styles.slice(0, 1) : styles) {
    const found = style();
    if (found.length > 0) return found;
  }
  return [];
}

/** For each block, the status of the group that it is in, such as "Superseded decisions". */
function groupStatuses(blocks: Block[]): (string | undefined)[] {
  let group: Block | undefined;
  return blocks.map(block => {
    if (block.type === 'heading' && block.level <= (group?.level ?? Infinity))
      group = STATUS_GROUP.test(block.text) ? block : undefined;
    return group?.text;
  });
}

function headerOf(blocks: Block[], groupStatus?: string): DecisionHeader {
  const [{ text, isStruck }] = blocks;
  const heading = text.replace(/\s+/g, ' ');
  const [dated = ''] = DATED.exec(heading) ?? [];
  const rest = heading.slice(dated.length);
  const own = OWN_ID.exec(rest);
  const [prefix = '', number] = own ?? NUMBER.exec(rest) ?? [];
  const title = shorten(rest.slice(prefix.length) || heading, 200);
  const slug = (title.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).slice(0, 6);
  return {
    id:
      own?.[1].toUpperCase().replace(/[ #]+/, '-') ??
      (number ? `ADR-${number}` : slug.join('-') || 'decision'),
    title,
    ...statusOf(
      isStruck ? 'Withdrawn' : (field(blocks, 'status') ?? groupStatus),
      blocks,
      title,
    ),
    date: [field(blocks, 'date'), heading, field(blocks, 'status')].flatMap(
      datesIn,
    )[0],
  };
}

/**
 * The decisions of a file that holds several, each with an id that is unique in the file.
 *
 * @param isOneRecord - The file can also be read as a single decision.
 */
export function readDecisionLog(
  file: string,
  text: string,
  blocks: Block[],
  isOneRecord: boolean,
): LogEntry[] {
  const isLog = LOG_NAME.test(path.posix.parse(file).name);
  if (isIndexOrGuide(file, blocks[0]?.text ?? '') || (isOneRecord && !isLog))
    return [];
  const lines = text.split('\n');
  const groups = groupStatuses(blocks);
  const uses = new Map<string, number>();
  return entriesOf(blocks, isLog, isOneRecord).flatMap(
    ([[start, end], own]) => {
      const { line, type } = blocks[start];
      // An index only points to records, which are read from their own files.
      if (type !== 'item' && LINK_TO_RECORD.test(lines[line])) return [];
      if (type === 'heading' && own.length === 1) return [];
      const header = headerOf(own, groups[start]);
      const use = (uses.get(header.id) ?? 0) + 1;
      uses.set(header.id, use);
      return {
        ...header,
        id: use > 1 ? `${header.id}~${use}` : header.id,
        line,
        blocks: own,
        text:
          type === 'row'
            ? own.map(block => block.text).join('\n\n')
            : lines.slice(line, blocks[end]?.line).join('\n'),
      };
    },
  );
}
