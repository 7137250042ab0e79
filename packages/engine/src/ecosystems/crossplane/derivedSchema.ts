// The schema of the CRDs that Crossplane derives from an XRD.
import { fingerprint } from '../../util/json/fingerprint';
import {
  asMapping,
  asNumber,
  at,
  isMapping,
  unique,
  type Mapping,
} from '../../util/json/values';
import type { ApiDefinition } from '../../model/definitions';
import { substanceOf } from '../definitionParts';

const text = { type: 'string' };
const texts = (required: string[], optional: string[] = []) => ({
  type: 'object',
  required,
  properties: Object.fromEntries(
    [...required, ...optional].map(name => [name, text]),
  ),
});
const selector = {
  type: 'object',
  required: ['matchLabels'],
  properties: { matchLabels: { type: 'object', additionalProperties: text } },
};
const anything = { 'x-kubernetes-preserve-unknown-fields': true };

const COMPOSITION_FIELDS = {
  compositionRef: texts(['name']),
  compositionSelector: selector,
  compositionRevisionRef: texts(['name']),
  compositionRevisionSelector: selector,
  compositionUpdatePolicy: { ...text, enum: ['Automatic', 'Manual'] },
};
const resourceRefs = {
  type: 'array',
  items: texts(['apiVersion', 'kind'], ['name', 'namespace']),
};

// An XRD does not say which Crossplane version serves it, so fields that exist only in Crossplane 1 are accepted.
const CLAIM_FIELDS = {
  ...COMPOSITION_FIELDS,
  resourceRef: texts(['apiVersion', 'kind', 'name']),
  compositeDeletePolicy: { ...text, enum: ['Background', 'Foreground'] },
  writeConnectionSecretToRef: texts(['name']),
  publishConnectionDetailsTo: anything,
};
const LEGACY_FIELDS = {
  ...COMPOSITION_FIELDS,
  resourceRefs,
  environmentConfigRefs: anything,
  claimRef: texts(['apiVersion', 'kind', 'namespace', 'name']),
  writeConnectionSecretToRef: texts(['name', 'namespace']),
  publishConnectionDetailsTo: anything,
};
const MODERN_FIELDS = {
  crossplane: {
    type: 'object',
    properties: { ...COMPOSITION_FIELDS, resourceRefs },
  },
};

/** Crossplane uses the name as a label value, which is limited to 63 characters. */
const NAME_LENGTH = 63;

/** The fields that Crossplane adds to `spec`. */
export function crossplaneFields(
  definition: ApiDefinition,
  kind: string,
): Record<string, Mapping> {
  if (definition.compositeKind && kind === definition.kind) return CLAIM_FIELDS;
  return definition.isLegacy ? LEGACY_FIELDS : MODERN_FIELDS;
}

export function deriveSchema(
  written: Mapping,
  added: Record<string, Mapping>,
): Mapping {
  const spec = asMapping(at(written, 'properties', 'spec'));
  const maxLength = Math.min(
    NAME_LENGTH,
    asNumber(
      at(written, 'properties', 'metadata', 'properties', 'name', 'maxLength'),
    ) ?? NAME_LENGTH,
  );
  // Of `spec` itself, Crossplane copies only these keywords.
  const copied = [
    'description',
    'required',
    'oneOf',
    'x-kubernetes-validations',
    'x-kubernetes-preserve-unknown-fields',
  ];
  return {
    type: 'object',
    required: ['spec'],
    'x-kubernetes-validations': written['x-kubernetes-validations'],
    properties: {
      metadata: {
        type: 'object',
        properties: { name: { ...text, maxLength } },
      },
      spec: {
        type: 'object',
        ...Object.fromEntries(
          copied.filter(key => key in spec).map(key => [key, spec[key]]),
        ),
        properties: { ...asMapping(spec.properties), ...added },
      },
    },
  };
}

/** The keywords that reach the CRD. An XRD's schema is free JSON, and Crossplane drops any other keyword. */
const CRD_KEYWORDS =
  /^(?:type|format|default|enum|pattern|nullable|required|items|properties|additionalProperties|not|(?:all|any|one)Of|multipleOf|uniqueItems|(?:min|max)(?:imum|Length|Items|Properties)|exclusiveM(?:in|ax)imum|x-kubernetes-.*|rule|message|messageExpression)$/;

/** Hash of the part of `spec` that the XRD's author writes, and that every Crossplane version copies to the CRD. */
function authoredSpecHash(schema: Mapping | undefined, added: Mapping): string {
  const spec = asMapping(at(schema, 'properties', 'spec'));
  const own = Object.entries(asMapping(spec.properties)).filter(
    ([name]) => !Object.hasOwn(added, name),
  );
  const part = {
    required: spec.required ?? [],
    'x-kubernetes-validations': spec['x-kubernetes-validations'] ?? [],
    properties: Object.fromEntries(own),
  };
  return fingerprint(substanceOf(part, CRD_KEYWORDS));
}

// Every judgement of an API asks, and its schemas are the same objects until they change.
const knownHashes = new WeakMap<Mapping, { added: Mapping; hash: string }>();

function cachedSpecHash(schema: Mapping | undefined, added: Mapping): string {
  const known = schema && knownHashes.get(schema);
  if (known?.added === added) return known.hash;
  const hash = authoredSpecHash(schema, added);
  if (isMapping(schema)) knownHashes.set(schema, { added, hash });
  return hash;
}

export function staleVersions(
  definition: ApiDefinition,
  served: Record<string, Mapping>,
): string[] {
  const added = crossplaneFields(definition, definition.kind);
  const written = {
    ...definition.otherSchemas,
    [definition.version]: definition.schema,
  };
  return unique([
    ...Object.keys(definition.servedSchemas),
    ...Object.keys(served),
  ]).filter(
    version =>
      Object.hasOwn(definition.servedSchemas, version) !==
        Object.hasOwn(served, version) ||
      cachedSpecHash(written[version], added) !==
        cachedSpecHash(served[version], added),
  );
}

const NO_CONNECTION_SECRET =
  'Only Crossplane 1 claims and composites have this field. In Crossplane 2, the Composition composes the Secret.';
const ONLY_IN_1: Record<string, string> = {
  writeConnectionSecretToRef: NO_CONNECTION_SECRET,
  publishConnectionDetailsTo: NO_CONNECTION_SECRET,
  compositeDeletePolicy:
    'Only Crossplane 1 claims have this field, and a Crossplane 2 API has no claim.',
};

export function explainField(
  path: (string | number)[],
  { isLegacy }: ApiDefinition,
): string | undefined {
  const where = path.join('.');
  if (isLegacy)
    return where === 'spec.crossplane'
      ? 'This field is from Crossplane 2. This API uses the Crossplane 1 layout, with these fields directly under spec, such as spec.compositionRef.'
      : undefined;
  const field = /^spec\.(?:crossplane\.)?(\w+)$/.exec(where)?.[1] ?? '';
  if (Object.hasOwn(ONLY_IN_1, field)) return ONLY_IN_1[field];
  return path.length === 2 &&
    Object.hasOwn(MODERN_FIELDS.crossplane.properties, field)
    ? `This is the Crossplane 1 path. In Crossplane 2 the field is spec.crossplane.${field}.`
    : undefined;
}
