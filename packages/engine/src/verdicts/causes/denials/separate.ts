import { diagnose, namesAuthority } from './diagnose';
import { onOneLine } from './normalise';
import type { Explanation } from './types';

const MAX_DENIALS = 20;

/** Where one of several denials on a line starts. */
const START =
  /(?<![\w.-])[a-z][a-z\d.-]{0,320}(?: "[^"]{1,253}")? is forbidden: User |User: arn:|The client '|googleapi: Error 403|admission webhook "/g;

const read = (text: string) => diagnose(text, same => same);

/** A line that is no denial by itself goes on from the line before, which may have been wrapped. */
function byLine(text: string): string[] {
  const parts = [''];
  let hasDenial = false;
  for (const line of text.split('\n')) {
    const isDenial = line.length > 15 && namesAuthority(read(line));
    if (isDenial && hasDenial) parts.push('');
    parts[parts.length - 1] += `${line}\n`;
    hasDenial ||= isDenial;
  }
  return parts;
}

function byStart(text: string): string[] {
  const line = onOneLine(text);
  const starts = [...line.matchAll(START)];
  // One that starts otherwise than the first is quoted by it.
  const cuts = starts
    .filter(([words]) => words.endsWith(starts[0][0].slice(-10)))
    .slice(1)
    .map(({ index }) => index);
  return [0, ...cuts].map((from, next) => line.slice(from, cuts[next]));
}

/** Tells a whole denial from a fragment of one, and from a network fault that it quotes. */
function isWhole(denial: Explanation, text: string): boolean {
  const { authority, identity, resource, target, name } = denial;
  if (authority === 'kubernetes-rbac')
    return Boolean(identity && (resource ?? target));
  if (authority === 'kubernetes-admission')
    return Boolean(name ?? text.includes('admission webhook'));
  return (
    namesAuthority(denial) &&
    !['network', 'filesystem'].includes(authority) &&
    Boolean(identity ?? target)
  );
}

/**
 * The text of each different denial in a message, if it has several.
 *
 * @param lines - Redacted and unwrapped already.
 */
export function separateDenials(lines: string): string[] {
  const parts = (lines.includes('\n') ? byLine(lines) : [lines]).flatMap(
    byStart,
  );
  if (parts.length < 2) return [];
  const distinct = new Map<string, string>();
  for (const part of new Set(parts)) {
    const denial = read(part);
    const key = `${denial.summary} ${denial.identity ? '' : denial.cause}`;
    if (isWhole(denial, part) && !distinct.has(key)) distinct.set(key, part);
    if (distinct.size === MAX_DENIALS) break;
  }
  return distinct.size > 1 ? [...distinct.values()] : [];
}
