import type { ApiDefinition } from '../../model/definitions';
import { asMapping, isMapping, type Mapping } from '../../util/json/values';
import { didYouMean } from '../../util/strings/phrases';
import type { RegisterApi } from './apiEntry';

/** An entry's outputs, each with its name. */
export const listedOutputs = ({
  outputs = [],
}: Partial<RegisterApi>): { field: string; label: string }[] =>
  outputs.map(output =>
    typeof output === 'string'
      ? { field: output, label: output.replace(/^status\./, '') }
      : output,
  );

function faultIn(
  schema: Mapping,
  [step, ...rest]: string[],
): string | undefined {
  if (schema['x-kubernetes-preserve-unknown-fields']) return undefined;
  if (step === undefined)
    return [schema, asMapping(schema.items)].some(
      ({ type }) => type === 'object',
    )
      ? 'is an object. List its fields instead.'
      : undefined;
  const properties = asMapping(schema.properties);
  const inner =
    schema.items ??
    (Object.hasOwn(properties, step)
      ? properties[step]
      : schema.additionalProperties);
  return isMapping(inner)
    ? faultIn(inner, rest)
    : `is not in the schema.${didYouMean(step, Object.keys(properties))}`;
}

/** The outputs that no instance could have. */
export function missingOutputs(
  entry: RegisterApi,
  definition?: ApiDefinition,
): { position: number; message: string }[] {
  return listedOutputs(entry).flatMap(({ field }, position) => {
    const fault =
      definition && faultIn(definition.schema, field.match(/[\w-]+/g) ?? []);
    return fault
      ? { position, message: `The output ${field} of ${entry.kind} ${fault}` }
      : [];
  });
}
