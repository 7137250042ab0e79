import { asList, asMapping, asString, at } from '../../util/json/values';

/** A schema that embeds a Pod's has thousands. Those nearest the top say what the API is for. */
const MAX_FIELDS = 300;

export interface NamedField {
  /** Below `spec`. */
  path: string[];
  description?: string;
  choices: string[];
}

/** The fields of a request, the shallowest first. */
export function fieldsIn(schema: unknown): NamedField[] {
  const queue = [
    { path: [] as string[], node: at(schema, 'properties', 'spec') },
  ];
  for (const { path, node } of queue) {
    const holder = at(node, 'items') ?? node;
    for (const [name, child] of Object.entries(
      asMapping(at(holder, 'properties')),
    ))
      if (queue.length <= MAX_FIELDS)
        queue.push({ path: [...path, name], node: child });
  }
  return queue.slice(1).map(({ path, node }) => ({
    path,
    description: asString(at(node, 'description')),
    choices: asList(at(node, 'enum')).flatMap(value => asString(value) ?? []),
  }));
}
