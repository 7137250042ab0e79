// Where the entries of a map or a list are in the source, and how one is added or removed.
import {
  isCollection,
  isPair,
  isScalar,
  type CST,
  type ParsedNode,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import type { Source } from './Source';

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

export interface Entry {
  key?: ParsedNode;
  node: ParsedNode;
  start: number;
  end: number;
  /** Just after its `:` or `-`. */
  indicatorEnd: number;
  /** The offset of the comma that follows it. */
  comma?: number;
}

/** An entry that stays, or the text of a new one. */
export type Planned = Entry | string;

const OPENERS = ['seq-item-ind', 'anchor', 'tag'];

/** The end of a node's own text. The library's range also includes comments and line breaks. */
export function endOf(node: ParsedNode, source: Source): number {
  const last = isCollection(node) && !node.flow && node.items.at(-1);
  if (last)
    return endOf(isPair(last) ? (last.value ?? last.key) : last, source);
  const [start, end] = node.range;
  const keepsBlankLines = source.matchAt(/[|>]\d?\+/y, start);
  return keepsBlankLines
    ? source.lineEnd(source.lineStart(end - 1))
    : source.trimmed(end);
}

/** Undefined for rare forms, such as `? key` and `[a: 1]`, which must be rewritten whole. */
export function entriesOf(
  collection: Collection,
  source: Source,
): Entry[] | undefined {
  const token = collection.srcToken;
  if (!token || !('items' in token)) return undefined;
  const tokens: CST.CollectionItem[] = token.items;
  const entries: Entry[] = [];
  for (const [index, item] of collection.items.entries()) {
    const { start, sep = [] } = tokens[index];
    const [key, node] = isPair(item)
      ? [item.key, item.value]
      : [undefined, item];
    const indicator = [...start, ...sep].find(({ type }) =>
      type.endsWith('-ind'),
    );
    if (!node || indicator?.type === 'explicit-key-ind') return undefined;
    if (key && !isScalar(key)) return undefined;
    const indicatorEnd = indicator ? indicator.offset + 1 : node.range[0];
    const isEmpty =
      node.range[0] === node.range[1] && !node.anchor && !node.tag;
    entries.push({
      key,
      node,
      start:
        start.find(({ type }) => OPENERS.includes(type))?.offset ??
        (key ?? node).range[0],
      end: isEmpty ? indicatorEnd : endOf(node, source),
      indicatorEnd,
      comma: tokens[index + 1]?.start.find(({ type }) => type === 'comma')
        ?.offset,
    });
  }
  return entries;
}

/** The start of the line after an entry, and after the comments that are indented beneath it. */
function lineAfter({ start, end }: Entry, source: Source): number {
  const column = source.column(start);
  let line = source.nextLine(end);
  while ((source.matchAt(/ *(?=#)/y, line)?.length ?? 0) > column)
    line = source.nextLine(line);
  return line;
}

/** Adds and removes a block collection's entries to match `plan`. */
export function arrangeBlock(
  entries: Entry[],
  plan: Planned[],
  source: Source,
): void {
  const [first, second] = entries;
  const kept = new Set(plan);
  const column = source.column(first.start);
  let previous: Entry | undefined;
  for (const planned of plan) {
    if (typeof planned !== 'string') previous = planned;
    else if (!previous && kept.has(first))
      source.splice(first.start, first.start, `${planned}\n`, column);
    else {
      const line = lineAfter(previous ?? first, source);
      source.splice(line, line, ' '.repeat(column) + planned, column);
      source.splice(line, line, '\n');
    }
  }
  for (const entry of entries.filter(candidate => !kept.has(candidate))) {
    const next = lineAfter(entry, source);
    if (source.beginsLine(entry.start))
      source.splice(source.lineStart(entry.start), next);
    // The first entry shares its line with a list's dash. The next entry moves up to that line if it can.
    else if (second && plan[0] === second && second.start === next + column)
      source.splice(entry.start, second.start);
    else source.splice(source.trimmed(entry.start), next, '\n');
  }
}

/** As `arrangeBlock`, for `[…]` and `{…}`. At least one entry must stay. */
export function arrangeFlow(
  entries: Entry[],
  plan: Planned[],
  source: Source,
): void {
  const kept = new Set(plan);
  const hasTrailingComma = entries.at(-1)?.comma !== undefined;
  const after = ({ comma, end }: Entry) =>
    comma === undefined ? end : comma + 1;
  const hasOwnLines = (entry: Entry) =>
    source.beginsLine(entry.start) &&
    source.matchAt(/[ \t]*(#.*)?\r?\n/y, after(entry)) !== undefined;

  let previous: Entry | undefined;
  plan.forEach((planned, index) => {
    const comma = hasTrailingComma || index < plan.length - 1 ? ',' : '';
    if (typeof planned !== 'string') {
      previous = planned;
      if (planned.comma === undefined)
        source.splice(planned.end, planned.end, comma);
      else if (!comma) source.splice(planned.comma, planned.comma + 1);
      return;
    }
    const neighbour = previous ?? entries[0];
    const isTall = hasOwnLines(neighbour);
    const gap = isTall
      ? `\n${' '.repeat(source.column(neighbour.start))}`
      : ' ';
    const end = isTall ? source.lineEnd(after(neighbour)) : after(neighbour);
    if (previous) source.splice(end, end, gap + planned + comma);
    else source.splice(neighbour.start, neighbour.start, planned + comma + gap);
  });

  let followsKept = false;
  for (const entry of entries) {
    const [start, end] = [entry.start, after(entry)];
    if (kept.has(entry)) followsKept = true;
    else if (hasOwnLines(entry))
      source.splice(source.lineStart(start), source.nextLine(end));
    else if (followsKept && !source.beginsLine(start))
      source.splice(source.trimmed(start), end);
    else source.splice(start, end + (source.matchAt(/ */y, end) ?? '').length);
  }
}
