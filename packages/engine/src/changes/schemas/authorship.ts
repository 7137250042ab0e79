// Separates the fields that a requester wrote from those that the API server or a controller added.
import { isDeepStrictEqual } from 'node:util';
import { coerce } from '../../requests/coerce';
import {
  fieldSchema,
  nodesOf,
  propertiesOf,
  type Path,
  type Schema,
} from '../../requests/schema';
import {
  asMapping,
  asMappings,
  asString,
  at,
  isMapping,
  type Mapping,
} from '../../util/json/values';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

const writesTo = (object: Mapping): Mapping[] =>
  asMappings(at(object, 'metadata', 'managedFields')).filter(
    ({ subresource }) => !subresource,
  );

/** A default, with the defaults of its own fields. */
function filledDefault(schema: Schema): unknown {
  return coerce({}, { properties: { value: schema } }).object.value;
}

/** The fields whose default changes, each with its old default. Only for these does it matter who set the value. */
export function changedDefaults(
  before: Schema,
  after: Schema | undefined,
): [Schema, unknown][] {
  const was = filledDefault(before);
  const children = [
    ...propertiesOf(before).map(([key, child]) => [
      child,
      after && fieldSchema(after, key),
    ]),
    ...['items', 'additionalProperties'].map(key => [
      before[key],
      after?.[key],
    ]),
  ];
  const inner = children.flatMap(([child, other]) =>
    isMapping(child)
      ? changedDefaults(child, isMapping(other) ? other : undefined)
      : [],
  );
  return was === undefined || isDeepStrictEqual(was, filledDefault(after ?? {}))
    ? inner
    : [[before, was], ...inner];
}

/** Fields that the requester may not have written: the controller's own, and those equal to one of these defaults. */
export function doubtfulFields(
  request: Mapping,
  schema: Schema,
  defaults: Map<Schema, unknown>,
  controllerFields: string[],
): Path[] {
  const paths: Path[] = controllerFields
    .filter(key => Object.hasOwn(asMapping(request.spec), key))
    .map(key => ['spec', key]);
  if (defaults.size === 0) return paths;
  for (const { value, schema: own, path } of nodesOf(request, schema))
    if (
      defaults.has(own) &&
      typeof path.at(-1) === 'string' &&
      isDeepStrictEqual(value, defaults.get(own))
    )
      paths.push(path);
  return paths;
}

function withoutField(value: unknown, [step, ...rest]: Path): unknown {
  if (Array.isArray(value))
    return value.map((item, index) =>
      index === step ? withoutField(item, rest) : item,
    );
  if (!isMapping(value) || !Object.hasOwn(value, step)) return value;
  const { [step]: inner, ...others } = value;
  return rest.length > 0
    ? { ...others, [step]: withoutField(inner, rest) }
    : others;
}

export const without = (request: Mapping, paths: Path[]): Mapping =>
  asMapping(paths.reduce<unknown>(withoutField, request));

/** Whether the requester wrote the field at `path`. Undefined if that is unknown. */
type Authorship = (path: Path) => boolean | undefined;

function lastApplied(object: Mapping): Authorship[] {
  let applied: unknown;
  try {
    applied = JSON.parse(
      asString(at(object, 'metadata', 'annotations', LAST_APPLIED)) ?? '',
    );
  } catch {
    return [];
  }
  if (!isMapping(at(applied, 'spec'))) return [];
  return [
    path =>
      path.reduce<unknown>(
        (value, step) =>
          Array.isArray(value) ? value[Number(step)] : asMapping(value)[step],
        applied,
      ) !== undefined,
  ];
}

function owns(fields: Mapping, [step, ...rest]: Path): boolean | undefined {
  // Lists are not followed, and a field with nothing beneath it is owned as a whole.
  if (typeof step === 'number' || Object.keys(fields).length === 0)
    return undefined;
  const inner = fields[`f:${step}`];
  if (!isMapping(inner)) return false;
  return rest.length === 0 || owns(inner, rest);
}

/** Says whether the requester wrote a field, from what kubectl and server-side apply record. */
export function authorshipOf(
  object: Mapping,
  controllerFields: string[],
): Authorship {
  const isRequesters = (key: string) =>
    key.startsWith('f:') && !controllerFields.includes(key.slice(2));
  // Only Apply entries count, because an Update also owns the defaults that the server filled in.
  const applies = writesTo(object)
    .filter(({ operation }) => operation === 'Apply')
    .map(({ fieldsV1 }) => asMapping(fieldsV1))
    .filter(fields =>
      Object.keys(asMapping(fields['f:spec'])).some(isRequesters),
    );
  const records =
    applies.length > 0
      ? applies.map(
          (fields): Authorship =>
            path =>
              owns(fields, path),
        )
      : lastApplied(object);
  return path => {
    const answers = records.map(has => has(path));
    if (answers.includes(true)) return true;
    return answers.length === 0 || answers.includes(undefined)
      ? undefined
      : false;
  };
}
