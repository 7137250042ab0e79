import { matchDenial, namesAuthority } from './matchRule';
import { onOneLine } from './normalise';
import { say, type Match } from './wording';

const MAX_DENIALS = 20;

/** Where one of several denials on a line starts. */
const START =
  /(?<![\w.-])[a-z][a-z\d.-]{0,320}(?: "[^"]{1,253}")? is forbidden: User |User: arn:|The client '|googleapi: Error 403|admission webhook "/g;

const read = (text: string) => matchDenial(onOneLine(text));

/** A line that is not a denial by itself is taken as the wrapped end of the line before. */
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
  // A denial that starts with other words than the first one is quoted inside the first.
  const cuts = starts
    .filter(([words]) => words.endsWith(starts[0][0].slice(-10)))
    .slice(1)
    .map(({ index }) => index);
  return [0, ...cuts].map((from, next) => line.slice(from, cuts[next]));
}

/** Tells a whole denial from a fragment of one, and from a network fault that it quotes. */
function isWhole(denial: Match, text: string): boolean {
  const { authority } = denial.advice;
  const { identity, resource, target, name } = denial.facts;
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
    const { summary, cause = '' } = denial.advice;
    const key = `${say(summary, denial)} ${denial.facts.identity ? '' : say(cause, denial)}`;
    if (isWhole(denial, part) && !distinct.has(key)) distinct.set(key, part);
    if (distinct.size === MAX_DENIALS) break;
  }
  return distinct.size > 1 ? [...distinct.values()] : [];
}
