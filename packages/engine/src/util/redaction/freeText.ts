// Which parts of a value are free text. The rest are names, codes and rules, which configured patterns must not change.
import { fingerprint } from '../json/fingerprint';
import { isMapping, mapStrings, type Mapping } from '../json/values';
import { MARK } from './mark';
import type { Redactor } from './redact';

const FREE_TEXT = new Set([
  // Messages from an estate, a vendor or a Git host, and the text derived from them.
  ...['message', 'latestMessage', 'error', 'detail', 'summary', 'text'],
  ...['reason', 'next', 'diagnosis', 'cause', 'behindUnknown'],
  // What people wrote.
  ...['title', 'body', 'comment', 'quote', 'passage', 'statusText'],
  ...['resumeSteps', 'explanation', 'unusable', 'rejected', 'revisit'],
  ...['description', 'example'],
]);

/** Keys that are free text in some places only, as `parent.key`. */
const FREE_TEXT_IN = new Set([
  ...['step.action', 'details.action', 'changes.subject', 'behind.subject'],
  ...['narrowings.rule', 'cautions.object', 'cautions.previous'],
]);

/** Under these keys, `reason` is Kubernetes' reason code, and not free text. */
const HAS_CODED_REASON = new Set([
  'conditions',
  'warnings',
  'items',
  'x-kubernetes-validations',
]);

/** Maps with user-chosen keys, which could collide with the keys above. */
const USER_DATA = new Set(
  'default enum const labels owners picked servedSchemas'.split(' '),
);

function isFreeText(key: string, parent: string): boolean {
  if (key === 'reason' && HAS_CODED_REASON.has(parent)) return false;
  return (
    FREE_TEXT.has(key) ||
    FREE_TEXT_IN.has(`${parent}.${key}`) ||
    parent === 'deprecated'
  );
}

/** A hash of a criterion's original text, which identifies it after redaction. */
export const wordingHash = (text: string): string =>
  fingerprint({ title: text });

const WORD = /[\p{L}\p{N}]{3,}/gu;
const wordsOf = (text: string) => text.toLowerCase().match(WORD) ?? [];

/** Advice quotes fragments of its error, which a pattern may not match. So each word hidden in the error is hidden in the advice too. */
function hideQuotedWords(detail: Mapping, error: string): Mapping {
  const left = Map.groupBy(wordsOf(String(detail.error)), word => word);
  const taken = new Set(wordsOf(error).filter(word => !left.get(word)?.pop()));
  taken.delete('redacted');
  const hide = (text: string) =>
    text.replace(WORD, word => (taken.has(word.toLowerCase()) ? MARK : word));
  const advice = ['diagnosis', 'action', 'fix']
    .filter(key => detail[key] !== undefined)
    .map(key => [key, mapStrings(detail[key], hide)]);
  return { ...detail, ...Object.fromEntries(advice) };
}

function hideMapping(value: Mapping, redact: Redactor, key: string): Mapping {
  let result = value;
  for (const name of Object.keys(value)) {
    const hidden = hideAt(value[name], redact, name, key);
    if (hidden !== value[name]) result = { ...result, [name]: hidden };
  }
  if (key === 'criteria' && result.text !== value.text)
    return { textHash: wordingHash(String(value.text)), ...result };
  return typeof value.error === 'string' && result.error !== value.error
    ? hideQuotedWords(result, value.error)
    : result;
}

function hideAt(
  value: unknown,
  redact: Redactor,
  key: string,
  parent: string,
): unknown {
  if (typeof value === 'string')
    return isFreeText(key, parent) ? redact(value) : value;
  if (USER_DATA.has(key) && parent !== 'properties') return value;
  if (isMapping(value)) return hideMapping(value, redact, key);
  if (!Array.isArray(value)) return value;
  const items = value.map(item => hideAt(item, redact, key, parent));
  return items.every((item, index) => item === value[index]) ? value : items;
}

/** Redacts the free text in any value that is stored or printed. Returns the same object if nothing changes. */
export function hideFreeText<T>(value: T, redact: Redactor): T {
  return hideAt(value, redact, '', '') as T;
}
