// The form's state is the request object itself. Undefined values are left out of the manifest.
import type { FormField } from 'backstage-plugin-api-readiness-common';

export type Values = Record<string, unknown>;
export type Path = (string | number)[];

export const isValues = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const valuesOf = (value: unknown): Values =>
  isValues(value) ? value : {};

export const ownValue = (values: Values, name: string): unknown =>
  Object.hasOwn(values, name) ? values[name] : undefined;

export const valueAt = (value: unknown, path: Path): unknown =>
  path.reduce<unknown>(
    (parent, step) =>
      Array.isArray(parent) && typeof step === 'number'
        ? parent[step]
        : ownValue(valuesOf(parent), String(step)),
    value,
  );

export const isSame = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** Whether a field is required, given its siblings' values. */
export const isRequired = (
  field: FormField,
  parent: FormField,
  values: Values,
): boolean =>
  field.required ||
  (field.onlyWhen?.required === true &&
    field.default === undefined &&
    isChosen(field, parent, values));

/** A field's initial value: empty, except for its required objects and those that are always open. */
export function initialValue(field: FormField): unknown {
  if (field.type === 'object') {
    const needed = (field.fields ?? []).filter(
      child =>
        child.type === 'object' &&
        (isRequired(child, field, {}) ||
          (child.isOpen && child.default === undefined)),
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

/** Sets some fields of an object. Switching a union's member clears the old member and initialises the new one. */
export function withChanges(
  parent: FormField,
  values: Values,
  changes: Values,
): Values {
  const next = { ...values, ...changes };
  for (const field of parent.fields ?? []) {
    const isNowChosen = isChosen(field, parent, next);
    if (isNowChosen === isChosen(field, parent, values)) continue;
    if (!isNowChosen) next[field.name] = undefined;
    else if (field.type === 'object' && isRequired(field, parent, next))
      next[field.name] ??= initialValue(field);
  }
  // Sort the keys in the form's order, not in the order that they were filled in.
  const place = (name: string) =>
    parent.fields?.findIndex(field => field.name === name) ?? 0;
  const kept = Object.entries(next).filter(([, value]) => value !== undefined);
  return Object.fromEntries(kept.sort(([a], [b]) => place(a) - place(b)));
}

/**
 * Sets some fields of an object that was absent and has a default. The API server applies that default
 * only if the whole object is absent. So the first change copies the default's values in, and undoing
 * the last change removes the object again.
 */
export function withChangesToDefault(
  parent: FormField,
  value: unknown,
  changes: Values,
): Values | undefined {
  const written = Object.fromEntries(
    Object.entries(valuesOf(parent.default)).filter(
      ([name, item]) =>
        !isSame(
          item,
          parent.fields?.find(child => child.name === name)?.default,
        ),
    ),
  );
  const values = value === undefined ? written : valuesOf(value);
  const next = withChanges(parent, values, changes);
  // Removing one of the default's own values is deliberate. Removing any other value reverts to the default.
  const cleared = Object.keys(changes).filter(
    name =>
      changes[name] === undefined &&
      values[name] !== undefined &&
      !isSame(values[name], written[name]),
  );
  const restoring = (names: string[]) =>
    withChanges(
      parent,
      next,
      Object.fromEntries(names.map(name => [name, written[name]])),
    );
  const isUndone =
    cleared.length > 0 &&
    Object.values(changes).every(item => item === undefined) &&
    isSame(restoring(cleared), withChanges(parent, written, {}));
  if (isUndone || isSame(next, {})) return undefined;
  // Restore only lists and maps. A text input stays empty, because the user may be about to type more.
  return restoring(
    cleared.filter(name =>
      parent.fields?.some(
        child => child.name === name && ['list', 'map'].includes(child.type),
      ),
    ),
  );
}

/** Paths in the request that the form has no input for, as after a change of estate. */
export function unknownPaths(
  value: unknown,
  field: FormField | undefined,
  path: Path = [],
): Path[] {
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

export function without(value: unknown, [step, ...rest]: Path): unknown {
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
