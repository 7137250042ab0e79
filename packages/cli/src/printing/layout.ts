import { stripVTControlCharacters } from 'node:util';

const widthOf = (text: string) => [...stripVTControlCharacters(text)].length;

export function table(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) =>
    Math.max(...rows.map(row => widthOf(row[column]))),
  );
  return rows.map(row =>
    row
      .map((cell, column) => cell + ' '.repeat(widths[column] - widthOf(cell)))
      .join('  ')
      .trimEnd(),
  );
}

/** Wraps at spaces. Lines after the first are indented a little further. */
export function wrap(text: string, indent: number, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.trim().split(/\s+/)) {
    const last = lines.at(-1);
    if (last === undefined) lines.push(' '.repeat(indent) + word);
    else if (widthOf(last) + 1 + widthOf(word) > width)
      lines.push(' '.repeat(indent + 2) + word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines;
}
