import { shorten } from '../../util/strings/phrases';
import { termsOf } from './terms';

const LENGTH = 120;
/** How many characters are kept before what was found. */
const CONTEXT = 45;

/** The part of a passage that has the most of the terms. A passage's first line is preferred, since it is a title. */
export function quote(lines: string[], terms: string[]): string {
  // "policy" is the term for "policies".
  const starts = terms.map(term => term.replace(/(?<=..)y$/, ''));
  let best = { line: lines[0], count: 0 };
  for (const line of lines) {
    const lower = line.toLowerCase();
    if (starts.filter(start => lower.includes(start)).length <= best.count)
      continue;
    const own = new Set(termsOf(line));
    const count = terms.filter(term => own.has(term)).length;
    if (count > best.count) best = { line, count };
  }
  const text = best.line.replace(/\s+/g, ' ').trim();
  const found = text.search(new RegExp(starts.join('|'), 'i'));
  return text.length > LENGTH && found > CONTEXT
    ? `…${shorten(text.slice(found - CONTEXT).replace(/^\S*\s/, ''), LENGTH)}`
    : shorten(text, LENGTH);
}
