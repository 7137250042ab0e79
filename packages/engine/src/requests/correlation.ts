// Pairs each part of an update with what it replaces, as an API server does.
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
  /** By key or by new index. A part that is new, or cannot be paired, is not among them. */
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
  // So a keyed list may be reordered, and a mapping with a field that has no schema always counts as changed.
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
  // A stored object has metadata that no schema describes.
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

/** A server lets a mistake stay if the update leaves its part, or the nearest one that can be paired, as it was. */
export function ratchet(
  reason: PreflightReason,
  path: Path,
  root: Correlation | undefined,
): PreflightReason {
  return root && isUnchangedAt(root, path) ? tolerate(reason) : reason;
}

/** Makes a warning of a refusal that the edit did not bring about. */
export function tolerate(reason: PreflightReason): PreflightReason {
  return reason.effect === 'blocks'
    ? {
        ...reason,
        effect: 'warns',
        message: `${reason.message} It was so before this edit, so it may stay.`,
      }
    : reason;
}
