// An ApplicationSet's placeholders, in its plain syntax and as Go templates.
import { isMapping, mapStrings } from '../../../util/json/values';

/** By dotted name, such as `path.basename`. */
export type Parameters = Map<string, string>;

export const normalize = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^-a-z0-9.]/g, '-')
    .replace(/^[-.]+|(?<![-.])[-.]+$/g, '');

export function flatten(value: unknown, name = ''): [string, string][] {
  if (!isMapping(value) && !Array.isArray(value))
    return [[name, `${value ?? ''}`]];
  return Object.entries(value).flatMap(([key, item]) =>
    flatten(item, name ? `${name}.${key}` : key),
  );
}

/** Go's functions. A pipe gives its value as the last argument. */
const FUNCTIONS = new Map<string, (...args: string[]) => string>([
  ['lower', text => text.toLowerCase()],
  ['upper', text => text.toUpperCase()],
  ['normalize', normalize],
  ['toString', text => text],
  ['quote', text => JSON.stringify(text)],
  ['default', (fallback, text) => text || fallback],
  ['replace', (old, by, text) => text.replaceAll(old, () => by)],
  [
    'trimPrefix',
    (a, text) => (text.startsWith(a) ? text.slice(a.length) : text),
  ],
  [
    'trimSuffix',
    (a, text) => (a && text.endsWith(a) ? text.slice(0, -a.length) : text),
  ],
]);

function evaluate(pipeline: string, parameters: Parameters, isWhole: boolean) {
  const literal = (word: string) => word.replace(/^"(.*)"$/, '$1');
  const field = (name: string) =>
    parameters.get(name) ??
    (isWhole && /\bdefault\b/.test(pipeline) ? '' : undefined);
  function valueOf(word: string) {
    if (word.startsWith('.')) return field(word.slice(1));
    return /^["\d]/.test(word) ? literal(word) : undefined;
  }
  let piped: (string | undefined)[] = [];
  for (const command of pipeline.split('|')) {
    const [first = '', ...rest] = command.match(/"[^"]*"|\S+/g) ?? [];
    const call = FUNCTIONS.get(first);
    const args = [...rest.map(valueOf), ...piped].flatMap(arg => arg ?? []);
    if (first === 'index')
      piped = [field(rest.map(literal).join('.').replace(/^\.+/, ''))];
    else if (
      call?.length === args.length &&
      args.length === rest.length + piped.length
    )
      piped = [call(...args)];
    else piped = [rest.length + piped.length ? undefined : valueOf(first)];
  }
  return piped[0];
}

/**
 * Leaves a placeholder as it is written if its value is not known.
 *
 * @param isWhole - No parameter is unknown, so one that is absent takes its default.
 */
export function fill<T>(
  template: T,
  parameters: Parameters,
  { isGo, isWhole }: { isGo: boolean; isWhole: boolean },
): T {
  return mapStrings(template, text =>
    text.replace(/\{\{-?([^{}]{1,300}?)-?\}\}/g, (found, inner: string) => {
      const value = isGo
        ? evaluate(inner, parameters, isWhole)
        : parameters.get(inner.trim());
      return value ?? found;
    }),
  );
}
