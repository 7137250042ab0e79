// Where an API server's validation differs from JSON Schema's.
import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import { fingerprint } from '../util/json/fingerprint';
import { listOf } from '../util/strings/phrases';
import {
  asList,
  asMapping,
  asNumber,
  isMapping,
  unique,
} from '../util/json/values';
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
    return [refusal('schema', path, 'It is too large a number.')];
  // A 1.34 server stores it, and its controller may then be unable to read it.
  if (schema.format === 'int32' && exceeds(31))
    return [
      unchecked(path, 'It does not fit the 32 bits that its format names.'),
    ];
  const factor = asNumber(schema.multipleOf);
  if (!factor) return [];
  // Against a whole number, a server drops the factor's fraction.
  const quotient =
    value / (Number.isInteger(value) ? Math.trunc(factor) : factor);
  if (Math.abs(quotient - Math.round(quotient)) < 1e-9) return [];
  const message = Number.isFinite(quotient)
    ? `It must be a multiple of ${factor}.`
    : `An API server refuses any whole number where a multiple of ${factor} is asked for.`;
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
        ? 'It has the same item twice.'
        : `Two of its items have the same ${listOf(keys)}.`,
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
  // One repeated item anywhere in the stored object turns this check off for all lists.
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
