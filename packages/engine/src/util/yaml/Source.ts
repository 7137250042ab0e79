/** A text, and the splices that are to be made in it. Offsets are always those of the original. */
export class Source {
  readonly eol: string;
  readonly #splices: { from: number; to: number; text: string }[] = [];

  constructor(readonly text: string) {
    this.eol = /\r?\n/.exec(text)?.[0] ?? '\n';
  }

  /** What a pattern matches at exactly this offset. It must have the flag `y`. */
  matchAt(pattern: RegExp, offset: number): string | undefined {
    pattern.lastIndex = offset;
    return pattern.exec(this.text)?.[0];
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
  }

  /** The offset of the line break that ends this line. */
  lineEnd(offset: number): number {
    return offset + (this.matchAt(/[^\r\n]*/y, offset) ?? '').length;
  }

  nextLine(offset: number): number {
    return this.text.indexOf('\n', offset) + 1 || this.text.length;
  }

  column(offset: number): number {
    return offset - this.lineStart(offset);
  }

  beginsLine(offset: number): boolean {
    return /^\s*$/.test(this.text.slice(this.lineStart(offset), offset));
  }

  /** The offset before any white space that ends here. */
  trimmed(offset: number): number {
    let end = offset;
    while (end > 0 && ' \t\r\n'.includes(this.text[end - 1])) end--;
    return end;
  }

  /** Each line break in `text` becomes the file's own, followed by `indent` spaces. */
  splice(from: number, to: number, text = '', indent = 0): void {
    this.#splices.push({
      from,
      to,
      text: text
        .replace(/\n(?!\n)/g, `\n${' '.repeat(indent)}`)
        .replaceAll('\n', this.eol),
    });
  }

  toString(): string {
    let [result, done] = ['', 0];
    for (const { from, to, text } of this.#splices.toSorted(
      (a, b) => a.from - b.from,
    )) {
      result += this.text.slice(done, from) + text;
      done = Math.max(done, to);
    }
    return result + this.text.slice(done);
  }
}
