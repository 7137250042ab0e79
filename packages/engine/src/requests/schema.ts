// Helpers to read a structural schema, and to walk a value together with its schema.
import {
  formatPath,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import { asMapping, isMapping, type Mapping } from '../util/json/values';

export type Schema = Mapping;
export type Path = (string | number)[];

export const isWithin = (path: Path, outer: Path): boolean =>
  outer.every((step, index) => step === path[index]);

export function propertiesOf(schema: Schema): [string, Schema][] {
  return Object.entries(asMapping(schema.properties)).map(
    ([name, property]) => [name, asMapping(property)],
  );
}

/** The schema of a field, if the object declares one or is a map. */
export function fieldSchema(schema: Schema, key: string): Schema | undefined {
  const properties = asMapping(schema.properties);
  if (Object.hasOwn(properties, key)) return asMapping(properties[key]);
  return isMapping(schema.additionalProperties)
    ? schema.additionalProperties
    : undefined;
}

export const keepsUnknownFields = (schema: Schema): boolean =>
  schema['x-kubernetes-preserve-unknown-fields'] === true ||
  schema.additionalProperties === true;

export interface Node {
  value: unknown;
  schema: Schema;
  path: Path;
}

/** The value and everything in it that the schema describes, parents first. */
export function nodesOf(root: unknown, rootSchema: Schema): Node[] {
  const nodes: Node[] = [];
  function visit(value: unknown, schema: Schema, path: Path): void {
    nodes.push({ value, schema, path });
    const { items } = schema;
    if (Array.isArray(value) && isMapping(items))
      value.forEach((item, index) => visit(item, items, [...path, index]));
    if (!isMapping(value)) return;
    for (const key of Object.keys(value)) {
      const child = fieldSchema(schema, key);
      if (child) visit(value[key], child, [...path, key]);
    }
  }
  visit(root, rootSchema, []);
  return nodes;
}

export function refusal(
  code: PreflightReason['code'],
  path: Path,
  message: string,
): PreflightReason {
  return {
    code,
    effect: 'blocks',
    path: formatPath(path) || undefined,
    message,
  };
}

export function unchecked(path: Path, message: string): PreflightReason {
  return { ...refusal('unchecked', path, message), effect: 'warns' };
}
