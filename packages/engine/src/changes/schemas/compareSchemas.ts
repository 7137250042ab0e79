// Compares two schemas statically, for differences that can affect a request.
import { isDeepStrictEqual } from 'node:util';
import { substanceOf } from '../../ecosystems/definitionParts';
import {
  fieldSchema,
  keepsUnknownFields,
  propertiesOf,
  type Schema,
} from '../../requests/schema';
import { fingerprint } from '../../util/json/fingerprint';
import { asList, asMapping, asNumber, isMapping } from '../../util/json/values';
import { listOf, shorten } from '../../util/strings/phrases';
import { EACH, fieldName } from './fieldNames';
import { newRules } from './newRules';

export interface Difference {
  /** `other` is not reported, but may change a request's outcome. */
  type: 'tighter' | 'default' | 'removed' | 'other';
  field: string;
  /** Goes after the field's name. */
  text: string;
}

const BOUNDS = [
  ['minimum', 'maximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
  ['minProperties', 'maxProperties'],
];
/** These keywords only restrict values, so removing one is harmless. */
const CONSTRAINTS = [
  'pattern',
  'format',
  'multipleOf',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'x-kubernetes-embedded-resource',
];
const CHOICES = ['allOf', 'anyOf', 'oneOf', 'not'];
/** These keywords change the value that a CEL rule sees. */
const VALUE_KEYWORDS = ['type', 'format', 'nullable', 'x-kubernetes-list-type'];

const ANYTHING: Schema = { 'x-kubernetes-preserve-unknown-fields': true };

const quote = (value: unknown) => shorten(JSON.stringify(value), 80);

const unordered = (value: unknown): unknown => {
  if (Array.isArray(value))
    return value.map(item => fingerprint(unordered(item))).sort();
  return isMapping(value)
    ? Object.entries(value)
        .map(([key, item]) => fingerprint([key, unordered(item)]))
        .sort()
    : value;
};

function typesOf(schema: Schema): unknown[] {
  if (schema['x-kubernetes-int-or-string']) return ['integer', 'string'];
  if (schema.type === 'number') return ['number', 'integer'];
  return schema.type ? [schema.type] : ['anything'];
}

function uniquenessOf(schema: Schema): string | undefined {
  const keys = asList(schema['x-kubernetes-list-map-keys']).map(String).sort();
  const type = schema['x-kubernetes-list-type'];
  if (type === 'map') return `the same ${listOf(keys)}`;
  return type === 'set' ? 'an item' : undefined;
}

function* tightenings(before: Schema, after: Schema): Generator<string> {
  const types = typesOf(after);
  if (
    !types.includes('anything') &&
    typesOf(before).some(type => !types.includes(type))
  )
    yield `must now be of the type ${after.type ?? 'integer or string'}`;
  for (const [lower, upper] of BOUNDS) {
    const least = lower === 'minimum' ? -Infinity : 0;
    if ((asNumber(after[lower]) ?? least) > (asNumber(before[lower]) ?? least))
      yield `now has ${lower} ${after[lower]}`;
    const most = (schema: Schema) => asNumber(schema[upper]) ?? Infinity;
    if (most(after) < most(before)) yield `now has ${upper} ${after[upper]}`;
  }
  for (const key of CONSTRAINTS)
    if (after[key] && after[key] !== before[key])
      yield `now has ${key} ${shorten(String(after[key]), 80)}`;
  for (const key of CHOICES)
    if (
      after[key] &&
      !after['x-kubernetes-int-or-string'] &&
      !isDeepStrictEqual(unordered(before[key]), unordered(after[key]))
    )
      yield `has a new or changed ${key}`;
  const allowed = asList(after.enum).map(fingerprint);
  const lost = asList(before.enum).filter(
    value => !allowed.includes(fingerprint(value)),
  );
  if (allowed.length > 0 && !before.enum)
    yield `now allows only ${listOf(asList(after.enum).map(quote), 8)}`;
  else if (allowed.length > 0 && lost.length > 0)
    yield `no longer allows ${listOf(lost.map(quote), 8)}`;
  if (uniquenessOf(after) && uniquenessOf(after) !== uniquenessOf(before))
    yield `may no longer have ${uniquenessOf(after)} twice`;
  const rules = newRules(before, after);
  if (rules.length > 1) yield `has ${rules.length} new or changed rules`;
  else if (rules.length === 1)
    yield `now has the rule \`${shorten(rules[0].replace(/\s+/g, ' '), 160)}\``;
}

function defaultChange({ default: from }: Schema, { default: to }: Schema) {
  if (isDeepStrictEqual(from, to)) return undefined;
  if (to === undefined) return `no longer defaults to ${quote(from)}`;
  return from === undefined
    ? `now defaults to ${quote(to)}`
    : `now defaults to ${quote(to)}, not ${quote(from)}`;
}

function* compareFields(
  before: Schema,
  after: Schema,
  path: string[],
): Generator<Difference> {
  const on = (key: string) => fieldName([...path, key]);
  for (const key of asList(after.required).map(String)) {
    if (asList(before.required).includes(key)) continue;
    if (fieldSchema(after, key)?.default === undefined)
      yield { type: 'tighter', field: on(key), text: 'is now required' };
  }
  for (const [key, was] of propertiesOf(before)) {
    const now = fieldSchema(after, key);
    if (now) yield* compare(was, now, [...path, key]);
    else
      yield {
        type: keepsUnknownFields(after) ? 'other' : 'removed',
        field: on(key),
        text: 'is no longer in the schema',
      };
  }
  for (const [key, now] of propertiesOf(after)) {
    if (Object.hasOwn(asMapping(before.properties), key)) continue;
    const was = fieldSchema(before, key);
    if (was || keepsUnknownFields(before))
      yield* compare(was ?? ANYTHING, now, [...path, key]);
    else if (now.default !== undefined)
      yield { type: 'other', field: on(key), text: 'is new' };
  }
  const [was, now] = [before, after].map(schema =>
    isMapping(schema.additionalProperties)
      ? schema.additionalProperties
      : keepsUnknownFields(schema) && ANYTHING,
  );
  if (was && now && was !== now) yield* compare(was, now, [...path, EACH]);
  else if (was && !now && after.type === 'object')
    yield {
      type: 'removed',
      field: on(EACH),
      text: 'takes only the fields that the schema names',
    };
}

function* compare(
  before: Schema,
  after: Schema,
  path: string[],
): Generator<Difference> {
  const field = fieldName(path);
  for (const text of tightenings(before, after))
    yield { type: 'tighter', field, text };
  const text = defaultChange(before, after);
  if (text) yield { type: 'default', field, text };
  if (VALUE_KEYWORDS.some(key => before[key] !== after[key]))
    yield { type: 'other', field, text: 'is read differently' };
  // If a field's type changes, differences in its children add nothing.
  if (before.type && after.type && before.type !== after.type) return;
  yield* compareFields(before, after, path);
  if (isMapping(after.items))
    yield* compare(
      isMapping(before.items) ? before.items : ANYTHING,
      after.items,
      [...path, EACH],
    );
}

function requestPart(schema: Schema): Schema {
  const { properties, ...rest } = asMapping(substanceOf(schema));
  const { status, apiVersion, kind, ...fields } = asMapping(properties);
  return { ...rest, properties: { metadata: { type: 'object' }, ...fields } };
}

/** Empty if the new schema accepts every request that the old one did, and stores it the same way. */
export function compareSchemas(before: Schema, after: Schema): Difference[] {
  return [...compare(requestPart(before), requestPart(after), [])];
}
