// Readers for parsed YAML and JSON, whose shape cannot be trusted.

export type Mapping = Record<string, unknown>;

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asMapping(value: unknown): Mapping {
  return isMapping(value) ? value : {};
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asMappings(value: unknown): Mapping[] {
  return asList(value).filter(isMapping);
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined;
}

export function at(value: unknown, ...path: string[]): unknown {
  let current = value;
  for (const key of path) {
    if (!isMapping(current)) return undefined;
    current = current[key];
  }
  return current;
}

/** A copy of `value` in which every string, keys aside, has been through `change`. */
export function mapStrings<T>(
  value: T,
  change: (text: string, key?: string) => string,
  ownKey?: string,
): T {
  if (typeof value === 'string') return change(value, ownKey) as T;
  if (Array.isArray(value))
    return value.map(item => mapStrings(item, change)) as T;
  if (!isMapping(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      mapStrings(item, change, key),
    ]),
  ) as T;
}

export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

export function uniqueBy<T>(values: T[], keyOf: (value: T) => string): T[] {
  return [...Map.groupBy(values, keyOf).values()].map(([first]) => first);
}

export function errorMessage(error: unknown): string {
  const message =
    asString(at(error, 'message')) ??
    asString(at(error, 'code')) ??
    String(error);
  // `fetch` says only "fetch failed", and keeps the reason in `cause`.
  const cause = asString(at(error, 'cause', 'message'));
  return cause && !message.includes(cause) ? `${message}: ${cause}` : message;
}

/** Every string in a JSON value, except its keys. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object'
    ? Object.values(value ?? {}).flatMap(stringsIn)
    : [];
}
