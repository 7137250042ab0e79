// The schema that an API server really holds for a kind. For an XRD, Crossplane derives it.
import type { ApiDefinition } from '../model/definitions';
import { asMapping, asNumber, at, type Mapping } from '../json/values';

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

// An XRD does not say which Crossplane serves it, so the fields that only Crossplane 1 has are let through.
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

/** Crossplane uses the name as a label's value. */
const NAME_LENGTH = 63;

/** The fields that Crossplane adds to `spec`. */
export function crossplaneFields(
  definition: ApiDefinition,
  kind: string,
): Record<string, Mapping> {
  if (definition.type === 'crd') return {};
  if (definition.compositeKind && kind === definition.kind) return CLAIM_FIELDS;
  return definition.isLegacy ? LEGACY_FIELDS : MODERN_FIELDS;
}

function derive(written: Mapping, added: Record<string, Mapping>): Mapping {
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

// Compiled validators are kept by their schema's identity, so each is derived only once.
const derived = new WeakMap<ApiDefinition, Map<string, Mapping>>();

/** Nothing if the version is not served. `kind` is the claim's or the composite's. */
export function servedSchema(
  definition: ApiDefinition,
  version: string,
  kind: string,
): Mapping | undefined {
  if (!Object.hasOwn(definition.servedSchemas, version)) return undefined;
  const written =
    version === definition.version
      ? definition.schema
      : definition.otherSchemas[version];
  if (definition.type === 'crd') return written;
  const known = derived.get(definition) ?? new Map<string, Mapping>();
  const schema =
    known.get(`${version}/${kind}`) ??
    derive(written, crossplaneFields(definition, kind));
  derived.set(definition, known.set(`${version}/${kind}`, schema));
  return schema;
}
