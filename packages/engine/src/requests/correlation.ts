// Pairs each value in an update with its old value, as an API server does for ratcheting and `oldSelf`.
import { isDeepStrictEqual } from 'node:util';
import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import {
  asList,
  asMapping,
  at,
  isMapping,
  type Mapping,
} from '../util/json/values';
import { fieldSchema, type Path, type Schema } from './schema';

export interface Correlation {
  old: unknown;
  isUnchanged: boolean;
  /** Keyed by field name or new list index. Values that are new, or cannot be paired, are absent. */
  children: Map<string | number, Correlation>;
}

function pairItems(items: unknown[], old: unknown[], schema: Schema) {
  const keys = asList(schema['x-kubernetes-list-map-keys']).map(String);
  const keyOf = (item: unknown) => {
    const parts = keys.map(key => at(item, key));
    const isScalar = (part: unknown) =>
      part !== undefined && typeof part !== 'object';
    return parts.every(isScalar) ? JSON.stringify(parts) : undefined;
  };
  const byKey = Map.groupBy(old, keyOf);
  byKey.delete(undefined);
  return items.flatMap((item, index) => {
    const match = byKey.get(keyOf(item))?.[0];
    return match
      ? [[index, pair(item, match, asMapping(schema.items))] as const]
      : [];
  });
}

function pairFields(fields: Mapping, old: Mapping, schema: Schema) {
  return Object.keys(fields).flatMap(key => {
    const child = Object.hasOwn(old, key) && fieldSchema(schema, key);
    return child ? [[key, pair(fields[key], old[key], child)] as const] : [];
  });
}

function pair(value: unknown, old: unknown, schema: Schema): Correlation {
  // Compared by children: a reordered map list is unchanged, and an object with an undeclared field is always changed.
  const ofParts = (
    parts: (readonly [string | number, Correlation])[],
    sides: object[],
  ) => ({
    old,
    children: new Map(parts),
    isUnchanged:
      sides.every(side => Object.keys(side).length === parts.length) &&
      parts.every(([, part]) => part.isUnchanged),
  });
  if (isMapping(value) && isMapping(old))
    return ofParts(pairFields(value, old, schema), [value, old]);
  if (
    Array.isArray(value) &&
    Array.isArray(old) &&
    schema['x-kubernetes-list-type'] === 'map'
  )
    return ofParts(pairItems(value, old, schema), [value, old]);
  return {
    old,
    children: new Map(),
    isUnchanged: isDeepStrictEqual(value, old),
  };
}

/** Both objects must have had their defaults applied. */
export function correlate(
  object: Mapping,
  old: Mapping,
  schema: Schema,
): Correlation {
  // The root always counts as changed, because a stored object has metadata that no schema describes.
  return { ...pair(object, old, schema), isUnchanged: false };
}

/** What a rule at this path gets as `oldSelf`, if anything. */
export function oldValueAt(root: Correlation | undefined, path: Path): unknown {
  return (
    path.reduce((part, step) => part?.children.get(step), root)?.old ??
    undefined
  );
}

function isUnchangedAt(part: Correlation, [step, ...rest]: Path): boolean {
  const child = part.children.get(step);
  return child ? isUnchangedAt(child, rest) : part.isUnchanged;
}

/** Validation ratcheting: an error is allowed if the update leaves the value, or its nearest paired parent, unchanged. */
export function ratchet(
  reason: PreflightReason,
  path: Path,
  root: Correlation | undefined,
): PreflightReason {
  return root && isUnchangedAt(root, path) ? tolerate(reason) : reason;
}

/** Downgrades a refusal to a warning, because the edit did not cause it. */
export function tolerate(reason: PreflightReason): PreflightReason {
  return reason.effect === 'blocks'
    ? {
        ...reason,
        effect: 'warns',
        message: `${reason.message} This problem existed before the edit, so it is allowed.`,
      }
    : reason;
}
