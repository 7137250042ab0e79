import { pathsIn } from '../../util/cel/paths';
import { didYouMean } from '../../util/strings/phrases';
import { asMapping, unique, type Mapping } from '../../util/json/values';
import type { ApiDefinition } from '../../model/definitions';
import { servedSchema } from '../servedSchema';

/** The API server adds fields under these, so a definition does not list them all. */
const OPEN_AT_THE_ROOT = ['apiVersion', 'kind', 'metadata', 'status'];

const takesAnyField = (schema: Mapping) =>
  !!schema.additionalProperties ||
  schema['x-kubernetes-preserve-unknown-fields'] === true;

/** Describes the first step of a path that none of the schemas declares, if there is one. */
function describeUnknownPath(path: string[], roots: Mapping[]): string[] {
  let schemas = roots;
  for (const [index, field] of path.entries()) {
    if (schemas.some(takesAnyField)) return [];
    const declared = schemas.map(schema => asMapping(schema.properties));
    schemas = declared
      .filter(properties => Object.hasOwn(properties, field))
      .map(properties => asMapping(properties[field]));
    if (schemas.length === 0)
      return [
        `"when" reads ${path.slice(0, index + 1).join('.')}, which no request can have.${didYouMean(field, declared.flatMap(Object.keys))}`,
      ];
  }
  return [];
}

/** An absent field makes a `when` rule false, so a mistyped one would silently disable its defect. */
export function describeUnknownFields(
  when: string,
  definitions: ApiDefinition[],
): string[] {
  const roots = definitions.flatMap(definition =>
    Object.keys(definition.servedSchemas).map(
      version => servedSchema(definition, version, definition.kind) ?? {},
    ),
  );
  if (roots.length === 0) return [];
  return unique(
    pathsIn(when)
      .filter(([first]) => !OPEN_AT_THE_ROOT.includes(first))
      .flatMap(path => describeUnknownPath(path, roots)),
  );
}
