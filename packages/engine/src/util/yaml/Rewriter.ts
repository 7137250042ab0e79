import {
  isAlias,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  stringify,
  type ParsedNode,
  type ToStringOptions,
} from 'yaml';
import { isSameValue } from '../json/fingerprint';
import { asList, asMapping, isMapping, type Mapping } from '../json/values';
import { alignItems } from './alignItems';
import {
  arrangeBlock,
  arrangeFlow,
  endOf,
  entriesOf,
  type Collection,
  type Entry,
  type Planned,
} from './entries';
import { Source } from './Source';

/** A value's position in the document. The root has no entry. */
interface Place {
  entry?: Entry;
  inFlow: boolean;
}

const ONE_LINE: ToStringOptions = { blockQuote: false, singleQuote: false };

const isMerge = ({ key }: Entry) =>
  isScalar(key) && key.type === 'PLAIN' && key.source === '<<';

/** A key is its source text, unless the parser converted it, as kubectl converts `on` to `true`. */
function keyOf({ key }: Entry, map: Mapping): string {
  if (!isScalar(key)) return '';
  return Object.hasOwn(map, key.source) ? key.source : String(key.value ?? '');
}

/** Compares a document with the value that it should have, and splices the text wherever they differ. */
export class Rewriter {
  readonly #source: Source;
  readonly #style: ToStringOptions;
  readonly #isJson: boolean;
  /** Each anchor's value after the edit. An alias is kept only if that is still the value that it should have. */
  readonly #anchors = new Map<string, unknown>();

  constructor(text: string, options: { blockScalars: boolean }) {
    this.#source = new Source(text);
    this.#isJson = /^\s*[{[]\s*"/.test(text);
    this.#style = {
      indent: /^\w.*:\r?\n( +)\w/m.exec(text)?.[1].length ?? 2,
      indentSeq: !/^( *)\w.*:\r?\n\1- /m.test(text),
      ...(!options.blockScalars && ONE_LINE),
    };
  }

  rewrite(root: ParsedNode, before: unknown, after: unknown): string {
    this.#visit(root, before, after, { inFlow: false });
    return this.#source.toString();
  }

  #visit(
    node: ParsedNode,
    before: unknown,
    after: unknown,
    place: Place,
  ): void {
    const stays = isAlias(node)
      ? this.#anchors.has(node.source) &&
        isSameValue(this.#anchors.get(node.source), after)
      : (isCollection(node) && this.#editEntries(node, before, after)) ||
        isSameValue(before, after);
    const keepsAnchor = stays || this.#replace(node, after, place);
    if (node.anchor && keepsAnchor) this.#anchors.set(node.anchor, after);
  }

  /** False if the collection cannot become `after` entry by entry. */
  #editEntries(node: Collection, before: unknown, after: unknown): boolean {
    const entries = entriesOf(node, this.#source);
    const fits = isMap(node) ? isMapping(after) : Array.isArray(after);
    if (!entries?.length || !fits || Object.keys(Object(after)).length === 0)
      return false;
    const inFlow = Boolean(node.flow);
    const plan = isMap(node)
      ? this.#planMap(entries, asMapping(before), asMapping(after), inFlow)
      : this.#planList(entries, asList(before), asList(after), inFlow);
    if (inFlow && plan.every(planned => typeof planned === 'string'))
      return false;
    if (plan.length !== entries.length || plan.some((p, i) => p !== entries[i]))
      (inFlow ? arrangeFlow : arrangeBlock)(entries, plan, this.#source);
    return true;
  }

  #planList(
    entries: Entry[],
    before: unknown[],
    after: unknown[],
    inFlow: boolean,
  ): Planned[] {
    return alignItems(before, after).map((origin, index) => {
      if (origin === undefined)
        return this.#renderEntry([after[index]], inFlow);
      const entry = entries[origin];
      this.#visit(entry.node, before[origin], after[index], { entry, inFlow });
      return entry;
    });
  }

  #planMap(
    entries: Entry[],
    before: Mapping,
    after: Mapping,
    inFlow: boolean,
  ): Planned[] {
    const missing = new Map(Object.entries(after));
    const plan: Planned[] = entries.filter(entry => {
      if (isMerge(entry)) {
        const merged = this.#merged(entry.node);
        // A merged key can be overridden, but not removed.
        if (!merged?.every(([key]) => Object.hasOwn(after, key))) return false;
        for (const [key, value] of new Map(merged.toReversed()))
          if (isSameValue(value, after[key])) missing.delete(key);
        return true;
      }
      const key = keyOf(entry, before);
      if (!Object.hasOwn(after, key)) return false;
      missing.delete(key);
      this.#visit(entry.node, before[key], after[key], { entry, inFlow });
      return true;
    });
    for (const [key, value] of missing)
      plan.push(this.#renderEntry({ [key]: value }, inFlow));
    return plan;
  }

  /** The entries that `<<` will merge in. Undefined if the edit removes its anchor. */
  #merged(node: ParsedNode): [string, unknown][] | undefined {
    const maps = (isSeq(node) ? node.items : [node]).map(item =>
      isAlias(item) ? this.#anchors.get(item.source) : item.toJSON(),
    );
    if (node.anchor && isMap(node)) this.#anchors.set(node.anchor, maps[0]);
    return maps.every(isMapping) ? maps.flatMap(Object.entries) : undefined;
  }

  /** Returns whether the node's anchor is still there. */
  #replace(
    node: ParsedNode,
    value: unknown,
    { entry, inFlow }: Place,
  ): boolean {
    const source = this.#source;
    const [start] = node.range;
    const end = entry?.end ?? endOf(node, source);
    const isEmpty = end <= start;
    const style = this.#styleOf(node, value, entry);
    const isFlow = isCollection(node) && node.flow && node.items.length > 0;
    if (inFlow || isFlow) {
      const text = this.#renderEntry([value], true, style);
      const from = entry && (isEmpty || node.tag) ? entry.indicatorEnd : start;
      source.splice(from, end, from === start && !isEmpty ? text : ` ${text}`);
      return from === start;
    }
    if (!entry) {
      source.splice(start, end, this.#render(value), source.column(start));
      return false;
    }

    const text =
      entry.key || typeof value === 'string'
        ? this.#render({ k: value }, style).slice('k:'.length)
        : this.#render([value]).slice('-'.length);
    const isBlock = isCollection(node)
      ? !node.flow
      : isScalar(node) && node.type?.startsWith('BLOCK');
    const isOneScalar = !text.includes('\n') && typeof value !== 'object';
    if (isOneScalar && !isBlock && !isEmpty && !node.tag) {
      source.splice(start, end, text.trimStart());
      return true;
    }
    // The comment on the entry's first line stays on that line.
    const comment = isBlock
      ? source
          .matchAt(/[^#'"\n]*[ \t]#.*/y, entry.indicatorEnd)
          ?.match(/[ \t]+#.*/)?.[0]
      : source.text.slice(end, source.lineEnd(end));
    source.splice(
      entry.indicatorEnd,
      source.lineEnd(end),
      text.replace(/^[^\n]*/, line => line + (comment ?? '')),
      source.column(entry.start),
    );
    return false;
  }

  /** New text gets the same quotes and block indentation as the old. */
  #styleOf(node: ParsedNode, value: unknown, entry?: Entry): ToStringOptions {
    if (!isScalar(node) || typeof value !== 'string' || !entry) return {};
    if (!node.type?.startsWith('BLOCK'))
      return value.includes('\n') ? {} : { defaultStringType: node.type };
    const source = this.#source;
    const body = source.matchAt(/ */y, source.nextLine(node.range[0])) ?? '';
    const indent = body.length - source.column(entry.start);
    return { defaultStringType: node.type, ...(indent > 0 && { indent }) };
  }

  /** Renders one entry of a list or a map, without the brackets. */
  #renderEntry(
    holder: object,
    inFlow: boolean,
    style?: ToStringOptions,
  ): string {
    if (!inFlow) return this.#render(holder);
    const text = this.#isJson
      ? JSON.stringify(holder, null, 1).replace(/\n */g, ' ')
      : this.#render(holder, {
          ...style,
          ...ONE_LINE,
          collectionStyle: 'flow',
        });
    return text.slice(1, -1).trim();
  }

  #render(value: unknown, style?: ToStringOptions): string {
    return stringify(value, {
      compat: 'yaml-1.1',
      aliasDuplicateObjects: false,
      lineWidth: 0,
      doubleQuotedMinMultiLineLength: Infinity,
      defaultKeyType: 'PLAIN',
      ...this.#style,
      ...style,
    }).replace(/\n$/, '');
  }
}
