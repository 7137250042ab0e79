import { JsonSplitter } from '../../util/json/JsonSplitter';
import type { SnapshotDocument } from './documents';

// The parser's own message quotes the file, which may hold a secret.
const INVALID = 'it is not valid JSON, and may have been cut off';

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(INVALID);
  }
}

function* parseEach(texts: string[]): Generator<unknown> {
  for (const text of texts) yield parse(text);
}

/** `kubectl get -o json >> file`, run more than once, leaves one document after another. */
export function* jsonDocuments(file: string): Generator<SnapshotDocument> {
  const splitter = new JsonSplitter({ hasLimits: true });
  // kubectl writes a list's kind after its items, so they wait for the end of the document.
  let items: string[] = [];
  for (const { type, text } of splitter.push(file)) {
    if (type === 'item') {
      items.push(text);
      continue;
    }
    const document = parse(text.trim());
    if (Array.isArray(document))
      for (const value of parseEach(items)) yield { value };
    else if (items.length === 0) yield { value: document };
    else yield { value: document, items: parseEach(items) };
    items = [];
  }
  if (splitter.remainder.trim() !== '') throw new Error(INVALID);
}
