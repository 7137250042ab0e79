import { MAX_DEPTH, TOO_DEEP } from '../../json/limits';
import {
  MAX_VALUES,
  TOO_MANY_VALUES,
  type SnapshotDocument,
} from './documents';

// The parser's own message quotes the file, which may hold a secret.
const INVALID = 'it is not valid JSON, and may have been cut off';
const ITEMS = /"items"\s*:\s*\[/y;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(INVALID);
  }
}

function endOfString(text: string, start: number): number {
  for (let end = start; ;) {
    end = text.indexOf('"', end + 1);
    if (end < 0) throw new Error(INVALID);
    let slashes = 0;
    while (text[end - slashes - 1] === '\\') slashes += 1;
    if (slashes % 2 === 0) return end;
  }
}

/** Finds a document's end, and the brackets and commas of its list: the array that it is, or its `items`. */
function outline(text: string, start: number): { end: number; cuts: number[] } {
  const cuts: number[] = [];
  let listAt = text[start] === '[' ? start : -1;
  let [depth, listDepth, values] = [0, -1, 0];
  for (let index = start; index < text.length; index++) {
    const char = text[index];
    if (char === ' ') continue;
    if (char === '"') {
      ITEMS.lastIndex = index;
      if (depth === 1 && listAt < 0 && ITEMS.test(text))
        listAt = ITEMS.lastIndex - 1;
      index = endOfString(text, index);
    } else if (char === '{' || char === '[') {
      if (++depth > MAX_DEPTH) throw new Error(TOO_DEEP);
      if (index === listAt) [listDepth, cuts[0]] = [depth, index];
      values += 1;
    } else if (char === '}' || char === ']') {
      if (depth === listDepth) {
        if (char === '}') break;
        cuts.push(index);
        listDepth = -1;
      }
      if (--depth <= 0) return { end: index + 1, cuts };
    } else if (char === ',') {
      values = depth === listDepth ? 0 : values + 1;
      if (depth === listDepth && cuts.push(index) > MAX_VALUES)
        throw new Error(TOO_MANY_VALUES);
      if (values > MAX_VALUES) throw new Error(TOO_MANY_VALUES);
    }
  }
  throw new Error(INVALID);
}

function* itemsBetween(text: string, cuts: number[]): Generator<unknown> {
  for (let index = 1; index < cuts.length; index++) {
    const item = text.slice(cuts[index - 1] + 1, cuts[index]);
    if (cuts.length > 2 || item.trim() !== '') yield parse(item);
  }
}

/** `kubectl get -o json >> file`, run more than once, leaves one document after another. */
export function* jsonDocuments(text: string): Generator<SnapshotDocument> {
  const next = /\S/g;
  for (let found = next.exec(text); found; found = next.exec(text)) {
    const start = found.index;
    const { end, cuts } = outline(text, start);
    const items = itemsBetween(text, cuts);
    if (cuts.length === 0) {
      yield { value: parse(text.slice(start, end)) };
    } else if (cuts[0] === start) {
      for (const value of items) yield { value };
    } else {
      const rest =
        text.slice(start, cuts[0] + 1) + text.slice(cuts.at(-1), end);
      yield { value: parse(rest), items };
    }
    next.lastIndex = end;
  }
}
