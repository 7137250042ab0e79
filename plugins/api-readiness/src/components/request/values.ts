// The form edits the request itself. Whatever is undefined is left out of the manifest.
import type { FormField } from 'backstage-plugin-api-readiness-common';

export type Values = Record<string, unknown>;

export const isValues = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const valuesOf = (value: unknown): Values =>
  isValues(value) ? value : {};

export const ownValue = (values: Values, name: string): unknown =>
  Object.hasOwn(values, name) ? values[name] : undefined;

/** A field's initial value: empty, except for its required objects. */
export function initialValue(field: FormField): unknown {
  if (field.type === 'object') {
    const needed = (field.fields ?? []).filter(
      child => child.required && child.type === 'object',
    );
    return Object.fromEntries(
      needed.map(child => [child.name, initialValue(child)]),
    );
  }
  if (field.type === 'list') return [];
  if (field.type === 'enum') return field.options?.[0];
  return field.type === 'map' || field.type === 'yaml' ? {} : '';
}

/** Whether a conditional field applies, given its sibling's value or default. */
export function isChosen(
  { onlyWhen }: FormField,
  parent: FormField,
  values: Values,
): boolean {
  if (!onlyWhen) return true;
  const sibling = parent.fields?.find(field => field.name === onlyWhen.field);
  return (values[onlyWhen.field] ?? sibling?.default) === onlyWhen.equals;
}

/** Sets some fields of an object, and drops those of a union's member that is no longer chosen. */
export function withChanges(
  parent: FormField,
  values: Values,
  changes: Values,
): Values {
  const next = { ...values, ...changes };
  const dropped = (parent.fields ?? [])
    .filter(field => !isChosen(field, parent, next))
    .map(field => field.name);
  // In the form's order, whatever order they were filled in.
  const place = (name: string) =>
    parent.fields?.findIndex(field => field.name === name) ?? 0;
  const kept = Object.entries(next).filter(
    ([name, value]) => value !== undefined && !dropped.includes(name),
  );
  return Object.fromEntries(kept.sort(([a], [b]) => place(a) - place(b)));
}

/** Text that is not a number stays text, so that the preflight points at it and nothing typed is lost. */
export function fromText(text: string, { type }: FormField): string | number {
  if (type === 'string') return text;
  const pattern =
    type === 'int-or-string'
      ? /^(?:0|-?[1-9]\d*)$/
      : /^-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
  const number = Number(text);
  return pattern.test(text.trim()) &&
    Math.abs(number) <= Number.MAX_SAFE_INTEGER
    ? number
    : text;
}

/** Paths in the request that the form has no input for, as after a change of estate. */
export function unknownPaths(
  value: unknown,
  field: FormField | undefined,
  path: (string | number)[] = [],
): (string | number)[][] {
  if (!field) return [path];
  if (field.type === 'list' && Array.isArray(value))
    return value.flatMap((item, index) =>
      unknownPaths(item, field.item, [...path, index]),
    );
  if (field.type !== 'object' && field.type !== 'map') return [];
  return Object.entries(valuesOf(value)).flatMap(([name, item]) =>
    unknownPaths(
      item,
      field.item ?? field.fields?.find(child => child.name === name),
      [...path, name],
    ),
  );
}

export function without(
  value: unknown,
  [step, ...rest]: (string | number)[],
): unknown {
  if (Array.isArray(value))
    return value.map((item, index) =>
      index === step ? without(item, rest) : item,
    );
  const entries = Object.entries(valuesOf(value));
  return Object.fromEntries(
    rest.length === 0
      ? entries.filter(([name]) => name !== step)
      : entries.map(([name, item]) => [
          name,
          name === step ? without(item, rest) : item,
        ]),
  );
}
