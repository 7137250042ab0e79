import { distance } from 'fastest-levenshtein';

/** "a, b and c", or "a, b and 4 more" past `max`. */
export function listOf(names: string[], max = 4): string {
  const shown =
    names.length > max
      ? [...names.slice(0, max - 1), `${names.length - max + 1} more`]
      : names;
  return shown.length < 2
    ? shown.join('')
    : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

export function asSentence(text: string): string {
  const trimmed = text.trim();
  return /[.!?…]$/.test(trimmed) ? trimmed : `${trimmed}.`;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentencesOf(text: string): string[] {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .split(/(?<=[.!?]) (?=[A-Z0-9`"'(])/);
}

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const space = text.lastIndexOf(' ', length - 1);
  return `${text.slice(0, space > 0 ? space : length - 1)}…`;
}

/** Close enough to be a typo. */
export function isNearMiss(word: string, other: string): boolean {
  return distance(word, other) <= 2;
}

/** Whether one word is a typo or a part of the other. A suffix that both have after their first dot is ignored. */
function isNearSpelling(word: string, other: string): boolean {
  const suffix = /\..*/.exec(word)?.[0] ?? '';
  const [short, long] = [word, other]
    .map(text =>
      suffix && other.endsWith(suffix) ? text.slice(0, -suffix.length) : text,
    )
    .sort((a, b) => a.length - b.length);
  const allowed = long.length < 4 ? 1 : Math.max(2, long.length / 3);
  return (
    distance(short, long) <= allowed ||
    (short.length >= 4 && long.includes(short))
  );
}

/** The nearest spelling, if any is near. */
export function nearest(
  word: string,
  candidates: readonly string[],
): string | undefined {
  const away = (candidate: string) =>
    distance(word.toLowerCase(), candidate.toLowerCase());
  return candidates
    .filter(candidate =>
      isNearSpelling(word.toLowerCase(), candidate.toLowerCase()),
    )
    .sort((a, b) => away(a) - away(b))[0];
}

export function didYouMean(
  word: string,
  candidates: readonly string[],
): string {
  const candidate = nearest(word, candidates);
  return candidate ? ` Did you mean "${candidate}"?` : '';
}

const flatten = (text: string) => text.replace(/\s+/g, ' ').toLowerCase();

/** Ignores letter case and line wrapping. */
export function containsLoosely(text: string, part: string): boolean {
  return flatten(text).includes(flatten(part));
}

/** In a defect's signature, it stands for any text. */
export const SIGNATURE_GAP = ' … ';

/** Whether the signature's parts are in the text, in order. Ignores letter case and line wrapping. */
export function hasSignature(text: string, signature: string): boolean {
  const flat = flatten(text);
  let from = 0;
  return flatten(signature)
    .split(SIGNATURE_GAP)
    .every(part => {
      const index = flat.indexOf(part, from);
      from = index + part.length;
      return index >= 0;
    });
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** Natural order: task-9 comes before task-10. */
export const compareNames = new Intl.Collator('en', { numeric: true }).compare;

/** Lower-cases a sentence's first letter, for use after a colon. A first word such as "IAM" or "ProviderConfig" keeps its capitals. */
export function asClause(sentence: string): string {
  return sentence.replace(/^[A-Z][a-z]*\b/, word => word.toLowerCase());
}
