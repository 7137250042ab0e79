// The schema of the CRDs that Crossplane derives from an XRD.
import { asMapping, asNumber, at, type Mapping } from '../../json/values';
import type { ApiDefinition } from '../../model/definitions';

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
