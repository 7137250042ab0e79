// Where an API server's validation differs from JSON Schema's.
import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import { fingerprint } from '../util/json/fingerprint';
import {
  asList,
  asMapping,
  asNumber,
  isMapping,
  unique,
} from '../util/json/values';
import { listOf } from '../util/strings/phrases';
import { ratchet, tolerate, type Correlation } from './correlation';
import { isKnownFormat, UNCHECKED_FORMATS } from './formats';
import {
  nodesOf,
  refusal,
  unchecked,
  type Node,
  type Path,
  type Schema,
} from './schema';

/** An API server accepts a list where the schema asks for a string with a format. */
export function isListForFormat(value: unknown, schema: Schema): boolean {
  return (
    Array.isArray(value) &&
    isKnownFormat(schema.format) &&
    schema.enum === undefined
  );
}

function checkNumber(
  value: number,
  schema: Schema,
  path: Path,
): PreflightReason[] {
  const exceeds = (bits: number) =>
    schema.type === 'integer' && (value >= 2 ** bits || value < -(2 ** bits));
  if (exceeds(63))
    return [refusal('schema', path, 'This number is too large.')];
  // Kubernetes 1.34 stores such a value, but the controller may then fail to decode it.
  if (schema.format === 'int32' && exceeds(31))
    return [unchecked(path, 'This number does not fit in an int32.')];
  const factor = asNumber(schema.multipleOf);
  if (!factor) return [];
  // For an integer value, an API server truncates `multipleOf` to an integer.
  const quotient =
    value / (Number.isInteger(value) ? Math.trunc(factor) : factor);
  if (Math.abs(quotient - Math.round(quotient)) < 1e-9) return [];
  const message = Number.isFinite(quotient)
    ? `It must be a multiple of ${factor}.`
    : `An API server refuses every whole number when multipleOf is ${factor}.`;
  return [refusal('schema', path, message)];
}

export function checkUniqueness({
  value: items,
  schema,
  path,
}: Node): PreflightReason[] {
  if (!Array.isArray(items)) return [];
  const listType = schema['x-kubernetes-list-type'];
  if (listType !== 'set' && listType !== 'map') return [];
  const keys = asList(schema['x-kubernetes-list-map-keys']).map(String);
  const identities = items.map(item =>
    fingerprint(
      listType === 'set' ? item : keys.map(key => asMapping(item)[key]),
    ),
  );
  if (unique(identities).length === items.length) return [];
  return [
    refusal(
      'schema',
      path,
      listType === 'set'
        ? 'This list has the same item twice.'
        : `Two items in this list have the same ${listOf(keys)}.`,
    ),
  ];
}

function checkValue({ value, schema, path }: Node): PreflightReason[] {
  if (isListForFormat(value, schema))
    return [
      unchecked(
        path,
        'It should be text, though an API server may let a list through.',
      ),
    ];
  if (
    typeof value === 'string' &&
    UNCHECKED_FORMATS.has(String(schema.format))
  ) {
    return [
      unchecked(
        path,
        `Whether it is in the format ${schema.format} was not checked.`,
      ),
    ];
  }
  return typeof value === 'number' ? checkNumber(value, schema, path) : [];
}

function checkEmbedded({ value, schema, path }: Node): PreflightReason[] {
  if (!isMapping(value) || !schema['x-kubernetes-embedded-resource']) return [];
  return ['apiVersion', 'kind']
    .filter(key => !value[key] || typeof value[key] !== 'string')
    .map(key =>
      refusal('schema', [...path, key], 'This is required, as text.'),
    );
}

export function checkExtensions(
  object: unknown,
  schema: Schema,
  update?: Correlation,
): PreflightReason[] {
  // If any list in the stored object has a duplicate, an API server skips this check for all lists.
  const hadRepeats =
    update &&
    nodesOf(update.old, schema).some(node => checkUniqueness(node).length > 0);
  return nodesOf(object, schema).flatMap(node => [
    ...checkValue(node).map(reason => ratchet(reason, node.path, update)),
    ...checkUniqueness(node).map(reason =>
      hadRepeats ? tolerate(reason) : reason,
    ),
    ...checkEmbedded(node),
  ]);
}
