import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import { asMapping, isMapping, type Mapping } from '../util/json/values';
import { didYouMean } from '../util/strings/phrases';
import {
  fieldSchema,
  keepsUnknownFields,
  propertiesOf,
  refusal,
  type Path,
  type Schema,
} from './schema';

const OBJECT_FIELDS = ['apiVersion', 'kind', 'metadata'];

const defaulted = new WeakMap<Schema, [string, Schema][]>();

function defaultedIn(schema: Schema): [string, Schema][] {
  const fields =
    defaulted.get(schema) ??
    propertiesOf(schema).filter(([, child]) => child.default !== undefined);
  defaulted.set(schema, fields);
  return fields;
}

/** Does what an API server does before it validates: finds unknown fields, drops nulls, and applies defaults. */
export function coerce(
  request: Mapping,
  root: Schema,
  explainField?: (path: Path) => string | undefined,
  isUpdate = false,
): { object: Mapping; reasons: PreflightReason[] } {
  const reasons: PreflightReason[] = [];

  function visit(
    written: unknown,
    schema: Schema,
    path: Path,
    isOpen: boolean,
  ): unknown {
    const value =
      written === null && !schema.nullable && schema.default !== undefined
        ? schema.default
        : written;
    const keepsUnknown = isOpen || keepsUnknownFields(schema);
    if (Array.isArray(value))
      return value.map((item, index) =>
        visit(item, asMapping(schema.items), [...path, index], keepsUnknown),
      );
    if (!isMapping(value)) return value;

    const isResource =
      path.length === 0 || schema['x-kubernetes-embedded-resource'] === true;
    const fields: [string, unknown][] = [];
    for (const [key, item] of Object.entries(value)) {
      const child = fieldSchema(schema, key);
      if (item === undefined) continue;
      if (
        (isResource && OBJECT_FIELDS.includes(key)) ||
        (!child && keepsUnknown)
      )
        fields.push([key, item]);
      else if (child) {
        if (item !== null || child.nullable || child.default !== undefined)
          fields.push([key, visit(item, child, [...path, key], false)]);
      } else if (schema.type === 'object' || isUpdate) {
        // Under any other type, the mapping itself is the mistake. The type check reports that once, unless an update
        // ratchets it.
        const explanation = explainField?.([...path, key]);
        const hint = explanation
          ? ` ${explanation}`
          : didYouMean(
              key,
              propertiesOf(schema).map(([name]) => name),
            );
        reasons.push(
          refusal('schema', [...path, key], `There is no such field.${hint}`),
        );
      }
    }
    for (const [key, child] of defaultedIn(schema))
      if (!Object.hasOwn(value, key) || value[key] === undefined)
        fields.push([key, visit(child.default, child, [...path, key], false)]);
    return Object.fromEntries(fields);
  }

  // Only controllers write status, and an API server ignores it on create.
  const { status, ...rest } = request;
  return { object: asMapping(visit(rest, root, [], false)), reasons };
}
