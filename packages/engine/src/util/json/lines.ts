// JSON with each item of an object's lists on a line of its own, so that megabytes can be written and read in slices.
import { inSlices } from '../runtime/timeSlices';

function* write(value: object): Generator<void, string> {
  const lines = ['{'];
  const entries = Object.entries(value).filter(([, v]) => v !== undefined);
  const comma = (index: number, all: unknown[]) =>
    index < all.length - 1 ? ',' : '';
  for (const [position, [key, field]] of entries.entries()) {
    const [name, end] = [JSON.stringify(key), comma(position, entries)];
    if (!Array.isArray(field)) {
      lines.push(`${name}:${JSON.stringify(field)}${end}`);
      continue;
    }
    lines.push(`${name}:[`);
    for (const [index, item] of field.entries()) {
      lines.push(`${JSON.stringify(item) ?? 'null'}${comma(index, field)}`);
      yield;
    }
    lines.push(`]${end}`);
  }
  lines.push('}');
  return lines.join('\n');
}

function* read(text: string): Generator<void, object> {
  const entries: [string, unknown][] = [];
  let list: unknown[] | undefined;
  for (const whole of text.split('\n').slice(1, -1)) {
    const line = whole.endsWith(',') ? whole.slice(0, -1) : whole;
    if (line === ']') list = undefined;
    else if (list) list.push(JSON.parse(line));
    else if (line.endsWith('['))
      entries.push([JSON.parse(line.slice(0, -2)), (list = [])]);
    else entries.push(...Object.entries(JSON.parse(`{${line}}`)));
    yield;
  }
  return Object.fromEntries(entries);
}

/** The result is ordinary JSON too. */
export const toJsonLines = (value: object): Promise<string> =>
  inSlices(write(value));

/** Reads what `toJsonLines` wrote, or JSON on one line. */
export async function fromJsonLines<T>(text: string): Promise<T> {
  return text.startsWith('{\n')
    ? ((await inSlices(read(text))) as T)
    : JSON.parse(text);
}
