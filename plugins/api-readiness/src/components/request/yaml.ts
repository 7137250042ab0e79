import { parseDocument, stringify } from 'yaml';
import { ownValue, valuesOf } from './values';

type Path = (string | number)[];

/** Holds text that is not YAML, so that nothing typed is lost and it cannot pass for a string. */
const UNREAD = 'api-readiness/unread-yaml';

function unreadText(value: unknown): string | undefined {
  const text = ownValue(valuesOf(value), UNREAD);
  return typeof text === 'string' ? text : undefined;
}

export function readYaml(text: string): { value: unknown; fault?: string } {
  const document = parseDocument(text, { logLevel: 'silent' });
  const unread = (fault: string) => ({ value: { [UNREAD]: text }, fault });
  const [error] = document.errors;
  if (error)
    return unread(
      `This is not valid YAML, at line ${error.linePos?.[0].line ?? 1}.`,
    );
  try {
    return { value: JSON.parse(JSON.stringify(document.toJS())) ?? undefined };
  } catch {
    return unread('This YAML has an alias that cannot be resolved.');
  }
}

export function printYaml(value: unknown): string {
  return unreadText(value) ?? stringify(value);
}

export function brokenYamlPaths(value: unknown, path: Path = []): Path[] {
  if (unreadText(value) !== undefined) return [path];
  const entries = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(valuesOf(value));
  return entries.flatMap(([step, item]) =>
    brokenYamlPaths(item, [...path, step]),
  );
}
