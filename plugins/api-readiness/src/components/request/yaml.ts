import type { FormField } from 'backstage-plugin-api-readiness-common';
import { parseDocument } from 'yaml';
import { leavesOf } from './values';

export function readYaml(text: string): { value: unknown; fault?: string } {
  const document = parseDocument(text, { logLevel: 'silent' });
  try {
    const [error] = document.errors;
    if (!error)
      return {
        value: JSON.parse(JSON.stringify(document.toJS())) ?? undefined,
      };
    // It stays as text, so that nothing typed is lost.
    return {
      value: text,
      fault: `This is not valid YAML, at line ${error.linePos?.[0].line ?? 1}.`,
    };
  } catch {
    return {
      value: text,
      fault: 'This YAML has an alias that cannot be resolved.',
    };
  }
}

/** The preflight lets these through where the schema takes any type, text included. */
export function brokenYamlPaths(
  request: unknown,
  root: FormField,
): (string | number)[][] {
  return leavesOf(request, root)
    .filter(
      ({ field, value }) =>
        field?.type === 'yaml' &&
        typeof value === 'string' &&
        readYaml(value).fault,
    )
    .map(({ path }) => path);
}
