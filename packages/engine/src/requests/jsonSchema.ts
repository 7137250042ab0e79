import Ajv, { type ErrorObject, type ValidateFunction } from 'ajv';
import {
  countOf,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import {
  asList,
  asMapping,
  asMappings,
  errorMessage,
  isMapping,
  uniqueBy,
  type Mapping,
} from '../util/json/values';
import { re2 } from '../util/regex/patterns';
import { listOf } from '../util/strings/phrases';
import { groupByChoice } from './choiceErrors';
import { ratchet, type Correlation } from './correlation';
import { checkExtensions, isListForFormat } from './extensions';
import { FORMATS, isKnownFormat } from './formats';
import {
  propertiesOf,
  refusal,
  unchecked,
  type Path,
  type Schema,
} from './schema';

const SAME_KEYWORDS = [
  'required',
  'enum',
  'pattern',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
];

/** Kubernetes' dialect of OpenAPI, as the JSON Schema that Ajv takes. */
function toJsonSchema(schema: Schema): Mapping {
  const converted: Mapping = Object.fromEntries(
    SAME_KEYWORDS.filter(
      key => schema[key] !== undefined && schema[key] !== null,
    ).map(key => [key, schema[key]]),
  );
  const isIntOrString = schema['x-kubernetes-int-or-string'] === true;
  const types = isIntOrString
    ? ['integer', 'string']
    : [schema.type].filter(Boolean);
  if (types.length > 0)
    converted.type = schema.nullable ? [...types, 'null'] : types;
  if (asList(schema.enum).length === 0) delete converted.enum;
  if (isKnownFormat(schema.format)) converted.format = schema.format;
  if (typeof schema.minimum === 'number')
    converted[schema.exclusiveMinimum ? 'exclusiveMinimum' : 'minimum'] =
      schema.minimum;
  if (typeof schema.maximum === 'number')
    converted[schema.exclusiveMaximum ? 'exclusiveMaximum' : 'maximum'] =
      schema.maximum;
  if (schema.properties)
    converted.properties = Object.fromEntries(
      propertiesOf(schema).map(([name, child]) => [name, toJsonSchema(child)]),
    );
  for (const key of ['items', 'additionalProperties', 'not']) {
    const child = schema[key];
    if (isMapping(child)) converted[key] = toJsonSchema(child);
  }
  for (const key of ['allOf', 'oneOf', 'anyOf']) {
    const branches = asMappings(schema[key]);
    // On an int-or-string, `anyOf` only repeats the type.
    if (
      branches.length > 0 &&
      !(
        isIntOrString &&
        key === 'anyOf' &&
        branches.every(branch => branch.type)
      )
    )
      converted[key] = branches.map(toJsonSchema);
  }
  return converted;
}

const validators = new WeakMap<Schema, ValidateFunction>();

function validatorFor(schema: Schema): ValidateFunction {
  // One Ajv for each schema, so that it is freed with it.
  const validator =
    validators.get(schema) ??
    new Ajv({
      allErrors: true,
      verbose: true,
      strict: false,
      meta: false,
      validateSchema: false,
      ownProperties: true,
      logger: false,
      formats: FORMATS,
      code: { regExp: Object.assign(re2, { code: 're2' }) },
    }).compile(toJsonSchema(schema));
  validators.set(schema, validator);
  return validator;
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping of keys to values',
};

function describeBranches(branches: unknown): string {
  const names = asMappings(branches).map(branch =>
    asList(branch.required).join(' with '),
  );
  return names.every(Boolean)
    ? `: ${names.join(', ')}`
    : ' the forms that its schema allows';
}

/** Never quotes the value, which may be a secret. */
function explain({ keyword, params, schema, data }: ErrorObject): string {
  const limit = Number(params.limit);
  const bound = keyword.startsWith('min') ? 'at least' : 'at most';
  switch (keyword) {
    case 'required':
      return 'This is required.';
    case 'type': {
      const types = asList(schema)
        .map(String)
        .filter(type => type !== 'null');
      const hint =
        types.includes('string') && typeof data !== 'object'
          ? ' Put it in quotes.'
          : '';
      return `It must be ${types.map(type => TYPE_NAMES[type]).join(' or ')}.${hint}`;
    }
    case 'enum':
      return `It must be one of ${listOf(asList(schema).map(String), 12).replace(/ and (?!\d+ more$)/, ' or ')}.`;
    case 'pattern':
      return `It must match \`${schema}\`.`;
    case 'format':
      return `It must be in the format ${schema}.`;
    case 'minLength':
    case 'maxLength':
      return `It must have ${bound} ${countOf(limit, 'character')}.`;
    case 'minItems':
    case 'maxItems':
      return `It must have ${bound} ${countOf(limit, 'item')}.`;
    case 'minProperties':
    case 'maxProperties':
      return `It must have ${bound} ${countOf(limit, 'entry', 'entries')}.`;
    case 'minimum':
    case 'maximum':
      return `It must be ${bound} ${limit}.`;
    case 'exclusiveMinimum':
      return `It must be more than ${limit}.`;
    case 'exclusiveMaximum':
      return `It must be less than ${limit}.`;
    case 'oneOf':
      return `It must have exactly one of${describeBranches(schema)}.`;
    case 'anyOf':
      return `It must have at least one of${describeBranches(schema)}.`;
    default:
      return 'The schema does not allow this value.';
  }
}

function pathOf({ instancePath, params }: ErrorObject, object: Mapping): Path {
  let value: unknown = object;
  const path = instancePath
    .split('/')
    .slice(1)
    .map(escaped => {
      const key = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
      const step = Array.isArray(value) ? Number(key) : key;
      value = Array.isArray(value) ? value[Number(key)] : asMapping(value)[key];
      return step;
    });
  return params.missingProperty === undefined
    ? path
    : [...path, String(params.missingProperty)];
}

/**
 * The depth of the value whose `allOf` contains the error. Such an error ratchets only if that whole value is
 * unchanged.
 */
function depthOfAllOf(schemaPath: string): number | undefined {
  const steps: string[] =
    schemaPath.match(
      /\/(?:properties\/[^/]*|items|additionalProperties|allOf)(?=\/)/g,
    ) ?? [];
  return steps.includes('/allOf') ? steps.indexOf('/allOf') : undefined;
}

/** Validates an object whose defaults have been applied. */
export function checkSchema(
  object: Mapping,
  schema: Schema,
  update?: Correlation,
): PreflightReason[] {
  let validate: ValidateFunction;
  try {
    validate = validatorFor(schema);
    validate(object);
  } catch (error) {
    return [
      unchecked(
        [],
        `The schema could not be used here: ${errorMessage(error)}`,
      ),
    ];
  }
  const refusals = groupByChoice(validate.errors ?? []).flatMap(
    ({ error, shown }) => {
      // A choice ratchets as a whole, whichever of its branch's errors are shown.
      const judged = pathOf(error, object).slice(
        0,
        depthOfAllOf(error.schemaPath),
      );
      return shown
        .filter(one => !isListForFormat(one.data, asMapping(one.parentSchema)))
        .map(one =>
          ratchet(
            refusal('schema', pathOf(one, object), explain(one)),
            judged,
            update,
          ),
        );
    },
  );
  return [
    // A branch may repeat a constraint of the schema around it.
    ...uniqueBy(refusals, reason => JSON.stringify(reason)),
    ...checkExtensions(object, schema, update),
  ];
}
