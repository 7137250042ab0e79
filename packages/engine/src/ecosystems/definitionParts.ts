// Parsing that XRDs, CRDs and ResourceGraphDefinitions share.
import type { ApiDefinition } from '../model/definitions';
import { isTemplated } from '../model/images';
import { NAME } from '../model/kinds';
import { fingerprint } from '../util/json/fingerprint';
import {
  asMapping,
  asMappings,
  asString,
  at,
  isMapping,
  type Mapping,
} from '../util/json/values';
import type { Incomplete } from './types';

/** Names go into paths, URLs and templates, so one that Kubernetes would refuse is refused here. */
export function asName(value: unknown): string | undefined {
  const name = asString(value);
  return name && (NAME.test(name) || isTemplated(name)) ? name : undefined;
}

const EMPTY_VALUES = new Set(['false', '""', '[]', '{}', 'null']);
const SCHEMA_MAPS = ['properties', 'patternProperties'];
const SCHEMA_LISTS = ['allOf', 'anyOf', 'oneOf', 'x-kubernetes-validations'];
const SCHEMA_VALUES = ['items', 'additionalProperties', 'not'];

/** The schema without documentation fields, or the empty values that an API server drops when it stores a schema. */
export function substanceOf(schema: unknown, keywords?: RegExp): unknown {
  if (!isMapping(schema)) return schema;
  const inner = (child: unknown) => substanceOf(child, keywords);
  const entries = Object.entries(schema).flatMap(
    ([key, value]): [string, unknown][] => {
      if (['description', 'title', 'example', 'externalDocs'].includes(key))
        return [];
      if (keywords?.test(key) === false) return [];
      if (key === 'default' && value !== null) return [[key, value]];
      if (EMPTY_VALUES.has(JSON.stringify(value))) return [];
      if (SCHEMA_VALUES.includes(key)) return [[key, inner(value)]];
      if (SCHEMA_LISTS.includes(key))
        return [[key, asMappings(value).map(inner)]];
      if (!SCHEMA_MAPS.includes(key)) return [[key, value]];
      const fields = Object.entries(asMapping(value));
      return [
        [
          key,
          Object.fromEntries(
            fields.map(([name, field]) => [name, inner(field)]),
          ),
        ],
      ];
    },
  );
  return Object.fromEntries(entries);
}

/** A keyword with no value, such as a bare `default:`, is not set: the API server drops it. */
function withoutNulls(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(withoutNulls);
  if (!isMapping(schema)) return schema;
  const inner = (key: string, value: unknown) => {
    if (SCHEMA_MAPS.includes(key) && isMapping(value))
      return Object.fromEntries(
        Object.entries(value).map(([name, field]) => [
          name,
          withoutNulls(field),
        ]),
      );
    return SCHEMA_VALUES.includes(key) || SCHEMA_LISTS.includes(key)
      ? withoutNulls(value)
      : value;
  };
  return Object.fromEntries(
    Object.entries(schema)
      .filter(([, value]) => value !== null)
      .map(([key, value]) => [key, inner(key, value)]),
  );
}

/** The schema of a version in a CRD's form. */
export const schemaOf = (version: Mapping): Mapping =>
  asMapping(withoutNulls(at(version, 'schema', 'openAPIV3Schema')));

type Names = Pick<ApiDefinition, 'id' | 'group' | 'kind' | 'plural'>;

/** @param field - Where under `spec` the kind and the plural are. */
export function readNames(spec: Mapping, field: string): Names | Incomplete {
  const group = asName(spec.group);
  const kind = asName(at(spec, field, 'kind'));
  const plural = asName(at(spec, field, 'plural'));
  if (!group) return { lacks: 'spec.group' };
  if (!kind) return { lacks: `spec.${field}.kind` };
  if (!plural) return { lacks: `spec.${field}.plural` };
  return { id: `${plural}.${group}`, group, kind, plural };
}

function inWords(value: unknown): string {
  if (!isMapping(value)) return String(value);
  const fields = Object.keys(value)
    .sort()
    .filter(key => String(value[key] ?? '') !== '');
  return `{${fields.map(key => `${key}: ${String(value[key])}`).join(', ')}}`;
}

/** A definition's `immutable`, from values by their path. A template's value is not known. */
export function immutableFrom(values: Mapping): Record<string, string> {
  return Object.fromEntries(
    Object.entries(values)
      .filter(([, value]) => value !== undefined && value !== null)
      .map(([path, value]) => [path, inWords(value)])
      .filter(([, text]) => !isTemplated(text)),
  );
}

type Versions = Pick<
  ApiDefinition,
  | 'version'
  | 'offersStatus'
  | 'description'
  | 'schema'
  | 'otherSchemas'
  | 'servedSchemas'
  | 'deprecated'
  | 'columns'
  | 'unservedVersions'
>;

/** Reads a list of versions in a CRD's form. */
export function readVersions(list: unknown): Versions | Incomplete {
  const versions = asMappings(list).filter(version => asString(version.name));
  if (versions.length === 0) return { lacks: 'spec.versions' };

  const served = versions.filter(version => version.served !== false);
  const main =
    served.find(v => v.referenceable || v.storage) ?? served[0] ?? versions[0];
  const schema = schemaOf(main);
  const warnings = served
    .filter(version => version.deprecated === true)
    .map(v => [String(v.name), asString(v.deprecationWarning) ?? '']);
  const columns = asMappings(main.additionalPrinterColumns)
    .filter(
      ({ type, name, jsonPath }) =>
        type !== 'date' && asString(name) && asString(jsonPath),
    )
    .map(({ name, jsonPath }) => ({
      name: String(name),
      path: String(jsonPath),
    }));
  return {
    version: String(main.name),
    ...(columns.length > 0 && { columns }),
    offersStatus:
      isMapping(at(main, 'subresources', 'status')) ||
      isMapping(at(schema, 'properties', 'status')),
    description:
      asString(schema.description) ??
      asString(at(schema, 'properties', 'spec', 'description')),
    schema,
    otherSchemas: Object.fromEntries(
      served
        .filter(version => version !== main)
        .map(version => [String(version.name), schemaOf(version)]),
    ),
    servedSchemas: Object.fromEntries(
      served.map(version => [
        String(version.name),
        fingerprint(substanceOf(schemaOf(version))),
      ]),
    ),
    ...(warnings.length > 0 && { deprecated: Object.fromEntries(warnings) }),
    ...(served.length < versions.length && {
      unservedVersions: versions
        .filter(v => !served.includes(v))
        .map(v => String(v.name)),
    }),
  };
}
