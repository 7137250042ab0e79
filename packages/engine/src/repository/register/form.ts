import { z } from 'zod';
import type { ApiDefinition } from '../../model/definitions';
import {
  asList,
  asMapping,
  isMapping,
  type Mapping,
} from '../../util/json/values';
import { didYouMean } from '../../util/strings/phrases';
import { frameworkOf } from '../../ecosystems';
import { servedSchema } from '../servedSchema';
import { text, texts } from './values';

export const formShapeSchema = z
  .strictObject({
    order: texts
      .optional()
      .describe('The fields that come first, as paths such as spec.size'),
    advanced: texts.optional().describe('The fields to fold under Advanced'),
    hidden: texts
      .optional()
      .describe('The fields to leave out, unless a request needs or sets them'),
    labels: z
      .record(z.string(), text)
      .optional()
      .describe("By path, what to show instead of a field's name"),
    references: z
      .record(z.string(), text.nullable())
      .optional()
      .describe(
        'By path, the kind whose instance a field names. Null removes a guess',
      ),
    presets: z
      .array(
        z.strictObject({
          name: text.describe("The text of the preset's button"),
          description: text.optional().describe('Shown beside the button'),
          values: z
            .record(z.string(), z.unknown())
            .describe('By path, the values that the preset fills in'),
        }),
      )
      .optional()
      .describe('Sets of values to start a request from'),
  })
  .describe('Shapes the request form');

export type FormShape = z.infer<typeof formShapeSchema>;

/** The schema of a list's item or a map's value, at any depth. Otherwise the schema itself. */
function entryOf(schema: Mapping): Mapping {
  const entry = schema.items ?? schema.additionalProperties;
  return isMapping(entry) ? entryOf(entry) : schema;
}

/** Without the fields that the framework adds, which are not in the form. */
function rootsOf(definition: ApiDefinition): Mapping[] {
  const { kind, servedSchemas } = definition;
  const added = frameworkOf(definition).addedFields?.(definition, kind) ?? {};
  return Object.keys(servedSchemas).map(version => {
    const root = servedSchema(definition, version, kind);
    const spec = asMapping(asMapping(root?.properties).spec);
    const own = Object.entries(asMapping(spec.properties)).filter(
      ([name]) => !Object.hasOwn(added, name),
    );
    return {
      properties: { spec: { ...spec, properties: Object.fromEntries(own) } },
    };
  });
}

function describePathProblem(
  key: keyof FormShape,
  path: string,
  roots: Mapping[],
): string | undefined {
  const steps = path.split('.');
  if (steps[0] !== 'spec' || steps.length < 2)
    return `"${path}" must be a field under spec, such as spec.${steps.at(-1) === 'spec' ? 'size' : steps.at(-1)}.`;
  let [parents, schemas] = [roots, roots];
  for (const [index, step] of steps.entries()) {
    if (key === 'presets' && schemas.some(one => entryOf(one) !== one))
      return `A preset must give the whole of ${steps.slice(0, index).join('.')}, which is a list or a map.`;
    parents = schemas.map(entryOf);
    const declared = parents.map(parent => asMapping(parent.properties));
    schemas = declared
      .filter(properties => Object.hasOwn(properties, step))
      .map(properties => asMapping(properties[step]));
    if (schemas.length === 0)
      return `The form has no field ${steps.slice(0, index + 1).join('.')}.${didYouMean(step, declared.flatMap(Object.keys))}`;
  }
  const isNeeded =
    parents.some(({ required }) => asList(required).includes(steps.at(-1))) &&
    schemas.every(one => one.default === undefined && one.type !== 'object');
  return key === 'hidden' && isNeeded
    ? `${path} is required and has no default, so the form still shows it.`
    : undefined;
}

/** The paths in `form` that fit no version of the API, each with its place under that key. */
export function findFormProblems(
  shape: FormShape,
  definitions: ApiDefinition[],
): { place: PropertyKey[]; message: string }[] {
  const roots =
    Object.keys(shape).length > 0 ? definitions.flatMap(rootsOf) : [];
  if (roots.length === 0) return [];
  const check = (
    key: keyof FormShape,
    path: string,
    ...rest: PropertyKey[]
  ) => {
    const message = describePathProblem(key, path, roots);
    return message ? [{ place: [key, ...rest], message }] : [];
  };
  return [
    ...(['order', 'advanced', 'hidden'] as const).flatMap(key =>
      (shape[key] ?? []).flatMap((path, index) => check(key, path, index)),
    ),
    ...(['labels', 'references'] as const).flatMap(key =>
      Object.keys(shape[key] ?? {}).flatMap(path => check(key, path, path)),
    ),
    ...(shape.presets ?? []).flatMap(({ values }, index) =>
      Object.keys(values).flatMap(path =>
        check('presets', path, index, 'values', path),
      ),
    ),
  ];
}
