import { parseDocument, stringify } from 'yaml';
import { ownValue, valuesOf } from './values';

type Path = (string | number)[];

/** Holds text that is not YAML, so that nothing typed is lost and it is not mistaken for a string value. */
const UNPARSED = 'api-readiness/unread-yaml';

function unparsedText(value: unknown): string | undefined {
  const text = ownValue(valuesOf(value), UNPARSED);
  return typeof text === 'string' ? text : undefined;
}

export function readYaml(text: string): { value: unknown; fault?: string } {
  const document = parseDocument(text, { logLevel: 'silent' });
  const unparsed = (fault: string) => ({ value: { [UNPARSED]: text }, fault });
  const [error] = document.errors;
  if (error)
    return unparsed(
      `This is not valid YAML, at line ${error.linePos?.[0].line ?? 1}.`,
    );
  try {
    return { value: JSON.parse(JSON.stringify(document.toJS())) ?? undefined };
  } catch {
    return unparsed('This YAML has an alias that cannot be resolved.');
  }
}

export function printYaml(value: unknown): string {
  return unparsedText(value) ?? stringify(value);
}

export function brokenYamlPaths(value: unknown, path: Path = []): Path[] {
  if (unparsedText(value) !== undefined) return [path];
  const entries = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(valuesOf(value));
  return entries.flatMap(([step, item]) =>
    brokenYamlPaths(item, [...path, step]),
  );
}
