// Our own, since the streaming parsers (@streamparser/json, stream-json) take several times the
// processor time of this scan and JSON.parse together.
import {
  LimitError,
  MAX_DEPTH,
  MAX_VALUES,
  TOO_DEEP,
  TOO_MANY_VALUES,
} from './limits';

const [
  QUOTE,
  BACKSLASH,
  COMMA,
  OPEN_BRACE,
  CLOSE_BRACE,
  OPEN_BRACKET,
  CLOSE_BRACKET,
] = Buffer.from('"\\,{}[]');
const ITEMS_KEY = /[{,]\s*"items"\s*:\s*\[$/;

/** JSON text that is not parsed or validated yet. A `document` follows its items, and has `[]` in their place. */
export interface JsonPart {
  type: 'item' | 'document';
  text: string;
}

/**
 * Splits a stream of JSON documents into the items of their lists and what surrounds them, so that a
 * large list is never parsed in one go. A document's list is its `items`, or itself if it is an array.
 */
export class JsonSplitter {
  readonly #hasLimits: boolean;
  /** The current document so far, without its items. */
  #document = '';
  /** Text from earlier chunks that belongs to the part being read. */
  #pending = '';
  #depth = 0;
  /** The depth of the list, while inside it. */
  #listDepth = -1;
  #items = 0;
  #values = 0;
  #isInString = false;
  #isEscaped = false;

  /** @param options - With `hasLimits`, too much nesting or too many values throw a LimitError. */
  constructor({ hasLimits = false } = {}) {
    this.#hasLimits = hasLimits;
  }

  /** Yields the parts that end in this chunk. */
  *push(chunk: string): Generator<JsonPart> {
    let start = 0;
    for (;;) {
      const end = this.#nextBoundary(chunk, start);
      if (end === chunk.length) break;
      const char = chunk[end];
      const text = this.#pending + chunk.slice(start, end);
      this.#pending = '';
      start = end + 1;
      if (char === '[') {
        this.#document += text + char;
        if (this.#depth === 1 || ITEMS_KEY.test(text + char))
          this.#listDepth = this.#depth;
        continue;
      }
      if (this.#listDepth < 0) {
        this.#document += text + char;
      } else {
        const isEmptyList = char !== ',' && this.#items === 0 && !text.trim();
        if (!isEmptyList) yield this.#item(text);
        if (char === ',') continue;
        this.#document += char;
        this.#listDepth = -1;
      }
      if (this.#depth <= 0) yield this.#endDocument();
    }
    this.#pending += chunk.slice(start);
  }

  /** What follows the last whole document. It is blank unless the input is malformed or was cut off. */
  get remainder(): string {
    return this.#document + this.#pending;
  }

  /** Whether the input so far ends with the comma after an item. The caller may then skip whole items. */
  get isBetweenItems(): boolean {
    return this.#listDepth >= 0 && this.#items > 0 && this.#pending === '';
  }

  #item(text: string): JsonPart {
    this.#items += 1;
    this.#values = 0;
    if (this.#hasLimits && this.#items > MAX_VALUES)
      throw new LimitError(TOO_MANY_VALUES);
    return { type: 'item', text };
  }

  #endDocument(): JsonPart {
    const text = this.#document;
    this.#document = '';
    this.#depth = this.#items = this.#values = 0;
    return { type: 'document', text };
  }

  /** Finds where a list may start, or an item or a document ends. Without one, returns the chunk's length. */
  #nextBoundary(chunk: string, from: number): number {
    let index = this.#isInString ? this.#endOfString(chunk, from) + 1 : from;
    for (; index < chunk.length; index++) {
      const code = chunk.charCodeAt(index);
      if (code < QUOTE) continue;
      if (code === QUOTE) {
        index = this.#endOfString(chunk, index + 1);
      } else if (code === COMMA) {
        if (this.#depth === this.#listDepth) return index;
        this.#countValue();
      } else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
        this.#depth += 1;
        this.#countValue();
        if (code === OPEN_BRACKET && this.#depth <= 2 && this.#listDepth < 0)
          return index;
      } else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) {
        this.#depth -= 1;
        if (this.#depth <= 0 || this.#depth < this.#listDepth) return index;
      }
    }
    return chunk.length;
  }

  #countValue(): void {
    if (!this.#hasLimits) return;
    if (this.#depth > MAX_DEPTH) throw new LimitError(TOO_DEEP);
    if (++this.#values > MAX_VALUES) throw new LimitError(TOO_MANY_VALUES);
  }

  /** Returns the index of the closing quote, or at least the chunk's length. */
  #endOfString(chunk: string, from: number): number {
    let index = this.#isEscaped ? from + 1 : from;
    for (; index < chunk.length; index++) {
      const code = chunk.charCodeAt(index);
      if (code === QUOTE) break;
      if (code === BACKSLASH) index += 1;
    }
    this.#isInString = index >= chunk.length;
    this.#isEscaped = index > chunk.length;
    return index;
  }
}
