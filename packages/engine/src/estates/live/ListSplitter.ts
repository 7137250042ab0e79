const [QUOTE, BACKSLASH, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] =
  Buffer.from('"\\{}[]');
const BEFORE_ITEMS = /"items"\s*:\s*$/;
/** The response is at 1, and its `items` at 2. */
const ITEM_DEPTH = 3;

/**
 * Cuts the items out of a list as its bytes arrive. A whole page is megabytes, which would hold the
 * event loop while they are parsed, and stay in memory long after.
 */
export class ListSplitter {
  #outside = '';
  #held: Uint8Array[] = [];
  #depth = 0;
  #isInItems = false;
  #isInString = false;
  #isEscaped = false;

  /** Returns the JSON of each item that ends in this chunk. */
  push(chunk: Uint8Array): string[] {
    const items: string[] = [];
    let start = 0;
    const cutAt = (end: number): string => {
      this.#held.push(chunk.subarray(start, end));
      start = end;
      return Buffer.concat(this.#held.splice(0)).toString();
    };
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index];
      if (this.#isInString) {
        index = this.#skipString(chunk, index);
      } else if (byte === QUOTE) {
        this.#isInString = true;
      } else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
        this.#depth += 1;
        if (this.#depth === ITEM_DEPTH - 1) {
          const before = cutAt(index);
          this.#outside += before;
          this.#isInItems = byte === OPEN_BRACKET && BEFORE_ITEMS.test(before);
        } else if (this.#depth === ITEM_DEPTH && this.#isInItems) {
          this.#outside += `${cutAt(index)}null`;
        }
      } else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) {
        if (this.#depth === ITEM_DEPTH && this.#isInItems)
          items.push(cutAt(index + 1));
        this.#depth -= 1;
      }
    }
    this.#held.push(chunk.subarray(start));
    return items;
  }

  /** Returns the index of the closing quote, or the chunk's length. */
  #skipString(chunk: Uint8Array, from: number): number {
    let index = this.#isEscaped ? from + 1 : from;
    while (index < chunk.length && chunk[index] !== QUOTE)
      index += chunk[index] === BACKSLASH ? 2 : 1;
    this.#isInString = index >= chunk.length;
    this.#isEscaped = index > chunk.length;
    return index;
  }

  /** The response with `null` for each item. It is not JSON if the response was cut off. */
  get rest(): string {
    return this.#outside + Buffer.concat(this.#held).toString();
  }
}
