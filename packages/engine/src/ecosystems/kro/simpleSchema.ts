// Turns kro's SimpleSchema into the OpenAPI schema that kro gives the CRD.
import { weightOf } from '../../util/json/limits';
import { isMapping, type Mapping } from '../../util/json/values';
import { applyMarkers, quoted, SchemaError, type Field } from './markers';

/** A custom type is written out at each use, so a few lines can describe a vast schema. */
const MAX_SIZE = 50_000;
const MAX_LEVELS = 48;

export const ANY_OBJECT = {
  type: 'object',
  'x-kubernetes-preserve-unknown-fields': true,
};

const BUILT_IN = new Map<string, Mapping>([
  ['string', { type: 'string' }],
  ['integer', { type: 'integer' }],
  ['boolean', { type: 'boolean' }],
  ['float', { type: 'number' }],
  ['object', ANY_OBJECT],
]);

class SchemaReader {
  /** The path being read. After an error, the path of the faulty field. */
  path = '';
  #size = 0;
  readonly #openTypes = new Set<string>();

  constructor(private readonly types: Mapping) {}

  field(written: unknown, path: string, level: number): Field {
    this.path = path;
    this.#size += weightOf(written);
    if (this.#size > MAX_SIZE)
      throw new SchemaError(
        'with its types written out, the schema is over the limit of 50,000 values',
      );
    if (isMapping(written))
      return { schema: this.#object(written, path, level), isRequired: false };
    if (typeof written !== 'string')
      throw new SchemaError(
        'it must be a type, such as "string", or a mapping of fields',
      );
    const [type] = written.split('|', 1);
    const plain = this.#type(type.trim(), level);
    this.path = path;
    return applyMarkers(plain, written.slice(type.length + 1));
  }

  custom(name: string, level: number): Field {
    if (!Object.hasOwn(this.types, name))
      throw new SchemaError(
        `the type ${quoted(name)} is not string, integer, float, boolean or object, and is not under "types"`,
      );
    if (this.#openTypes.has(name))
      throw new SchemaError(`the type ${quoted(name)} contains itself`);
    this.#openTypes.add(name);
    const field = this.field(this.types[name], `types.${name}`, below(level));
    this.#openTypes.delete(name);
    return field;
  }

  #object(written: Mapping, path: string, level: number): Mapping {
    const fields = Object.entries(written).map(([name, value]) => ({
      name,
      ...this.field(value, `${path}.${name}`, below(level)),
    }));
    const required = fields.filter(f => f.isRequired).map(f => f.name);
    // An API server fills in the defaults of an object's fields only if the object is there.
    const isDefaulted =
      required.length === 0 && fields.some(f => 'default' in f.schema);
    return {
      type: 'object',
      properties: Object.fromEntries(fields.map(f => [f.name, f.schema])),
      ...(required.length > 0 && { required: required.sort() }),
      ...(isDefaulted && { default: {} }),
    };
  }

  #type(name: string, level: number): Field {
    const optional = (schema: Mapping) => ({ schema, isRequired: false });
    const after = (prefix: string) => {
      this.#size++;
      return this.#type(name.slice(prefix.length).trim(), below(level)).schema;
    };
    const builtIn = BUILT_IN.get(name);
    if (builtIn) return optional(builtIn);
    if (name.startsWith('[]'))
      return optional({ type: 'array', items: after('[]') });
    if (name.startsWith('map[string]'))
      return optional({
        type: 'object',
        additionalProperties: after('map[string]'),
      });
    if (name.startsWith('map['))
      throw new SchemaError('the keys of a map must be of the type string');
    if (!name) throw new SchemaError('a type is missing');
    return this.custom(name, level);
  }
}

function below(level: number): number {
  if (level < MAX_LEVELS) return level + 1;
  throw new SchemaError(
    `it is nested deeper than the limit of ${MAX_LEVELS} levels`,
  );
}

/** The schema of `spec`, or the first field that kro would refuse, and why. */
export function readSimpleSchema(
  spec: unknown,
  types: unknown,
): { schema: Mapping } | { path: string; reason: string } {
  const reason = 'it must be a mapping';
  if (!isMapping(spec)) return { path: 'spec', reason };
  if (!isMapping(types)) return { path: 'types', reason };
  const reader = new SchemaReader(types);
  try {
    // kro also refuses a faulty type that nothing uses.
    for (const name of Object.keys(types)) reader.custom(name, 0);
    return { schema: reader.field(spec, 'spec', 0).schema };
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    return { path: reader.path, reason: error.message };
  }
}
