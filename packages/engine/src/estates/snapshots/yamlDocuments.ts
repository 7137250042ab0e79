// Snapshots are the one large YAML input. js-yaml reads them many times faster than `yaml`, which
// the rest of the engine uses for its line numbers.
// The splitting is our own, since neither library can parse a list one item at a time.
import { CORE_SCHEMA, load, Type, YAMLException } from 'js-yaml';
import {
  LimitError,
  MAX_DEPTH,
  MAX_EXPANSION,
  MAX_VALUES,
  TOO_DEEP,
  TOO_EXPANDED,
  TOO_MANY_VALUES,
  weightOf,
} from '../../util/json/limits';
import { asList, at } from '../../util/json/values';
import type { SnapshotDocument } from './documents';

const schema = CORE_SCHEMA.extend({
  implicit: [
    new Type('tag:yaml.org,2002:merge', {
      kind: 'scalar',
      resolve: text => text === '<<',
    }),
  ],
});

/** Lists that were appended to one file have no "---" between them. */
const DOCUMENT_END =
  /^(?:---|\.\.\.)(?=\s|$)|^%YAML .*|^(?<=\nkind: List\nmetadata:\n {2}resourceVersion: ""\n(?: {2}selfLink: ""\n)?)(?=apiVersion:)/;
const FIRST_ITEM = /^items:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n){0,100}( *)-\s/m;

/** A part of a file, and where in the file it starts. */
interface Piece {
  text: string;
  offset: number;
}

class UnknownAlias extends Error {}

function createParser(file: string): (piece: Piece) => unknown {
  let expansionLeft = MAX_EXPANSION;

  function weigh(value: unknown, depth: number): void {
    expansionLeft -= weightOf(value);
    if (expansionLeft < 0) throw new LimitError(TOO_EXPANDED);
    if (typeof value !== 'object' || value === null) return;
    if (depth >= MAX_DEPTH) throw new LimitError(TOO_DEEP);
    for (const item of Object.values(value)) weigh(item, depth + 1);
  }

  function parse(text: string): unknown {
    let values = 0;
    const options = {
      schema,
      // The library counts some levels twice, so this only guards the stack.
      maxDepth: 3 * MAX_DEPTH,
      listener(event: string) {
        if (event === 'open' && ++values > MAX_VALUES)
          throw new LimitError(TOO_MANY_VALUES);
      },
    };
    const value = load(text, options);
    // Only the values that aliases add count towards the limit.
    const before = expansionLeft;
    expansionLeft += values + (text.length >> 4) + 1;
    weigh(value, 0);
    expansionLeft = Math.min(before, expansionLeft);
    return value;
  }

  return ({ text, offset }) => {
    try {
      return parse(text);
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      if (error.reason.includes('maxDepth')) throw new LimitError(TOO_DEEP);
      const end = offset + (error.mark?.position ?? 0);
      let line = 1;
      for (let index = 0; index < end; index++)
        if (file[index] === '\n') line += 1;
      // The rest of the reason may quote the file, which may hold a secret.
      const [reason] = error.reason.split(/ ["!]|: /);
      const Fault = reason === 'unidentified alias' ? UnknownAlias : Error;
      throw new Fault(`line ${line} is not valid YAML: ${reason}`);
    }
  };
}

function* split(whole: Piece, separator: RegExp): Generator<Piece> {
  const { text, offset } = whole;
  let start = 0;
  for (const found of text.matchAll(new RegExp(separator, 'gm'))) {
    yield { text: text.slice(start, found.index), offset: offset + start };
    start = found.index + found[0].length;
  }
  yield { text: text.slice(start), offset: offset + start };
}

function readDocument(
  whole: Piece,
  parse: (piece: Piece) => unknown,
): SnapshotDocument {
  const { text, offset } = whole;
  const first = FIRST_ITEM.exec(text);
  if (!first) return { value: parse(whole) };
  const indent = first[1];
  const start = first.index + first[0].length - indent.length - 2;
  const nextKey = /\n[^\s#-]/g;
  nextKey.lastIndex = start;
  const end = (nextKey.exec(text)?.index ?? text.length - 1) + 1;

  // An item may use an alias from another item. The whole document is then parsed instead.
  function* items(): Generator<unknown> {
    const list = { text: text.slice(start, end), offset: offset + start };
    let count = 0;
    try {
      for (const piece of split(list, new RegExp(`^(?=${indent}-\\s)`))) {
        for (const item of asList(parse(piece))) {
          count += 1;
          yield item;
        }
      }
    } catch (error) {
      if (!(error instanceof UnknownAlias)) throw error;
      yield* asList(at(parse(whole), 'items')).slice(count);
    }
  }

  // For an error outside the items, only parsing the whole document gives the right line.
  const head = text.slice(0, start);
  try {
    return {
      value: parse({ text: head + text.slice(end), offset }),
      items: items(),
    };
  } catch {
    return { value: parse(whole) };
  }
}

export function* yamlDocuments(text: string): Generator<SnapshotDocument> {
  const parse = createParser(text);
  for (const piece of split({ text, offset: 0 }, DOCUMENT_END)) {
    if (piece.text.trim() === '') continue;
    const document = readDocument(piece, parse);
    if (document.value !== null && document.value !== undefined) yield document;
  }
}
