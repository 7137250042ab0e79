import type { ASTNode } from '@marcbachmann/cel-js';
import {
  formatPath,
  type FormField,
  type RequestForm,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import { preferredVersion, servedSchema } from '../../repository/servedSchema';
import type { PlatformApi } from '../../repository/types';
import { parseExpression } from '../../util/cel/compile';
import { asList, asString, at, isMapping } from '../../util/json/values';
import { evaluateAssuming, type Assumption } from '../expressions';
import { definitionFor } from '../identity';
import { describeDefect, unfixedDefects } from '../readiness';
import { celName, rulesOnCreate, staticMessage } from '../rules';
import { keepsUnknownFields, propertiesOf, type Schema } from '../schema';
import { choicesOf, unionMember } from './choices';
import { formSchema } from './formSchema';
import { hintsOf } from './hints';
import { withImmutable } from './immutable';
import { shapeForm, type FormContext } from './shapeForm';

/** A CEL rule or a blocking defect's `when`, with the path to one field beneath it. */
interface Guard {
  expression: ASTNode;
  refusesWhen: boolean;
  reason: string;
  /** From the expression's `self` to the field. */
  path: string[];
}

type Omitted = RequestForm['omitted'];
/** A form field and what was omitted from it, or the reason why the field can never be valid. */
type Built = { field: FormField; omitted: Omitted } | { never: string };

function guardOf(
  source: string,
  refusesWhen: boolean,
  reason: string,
): Guard[] {
  const expression = parseExpression(source);
  return expression ? [{ expression, refusesWhen, reason, path: [] }] : [];
}

function whyNeverValid(
  guards: Guard[],
  value?: Assumption['value'],
): string | undefined {
  return guards.find(
    ({ expression, path, refusesWhen }) =>
      evaluateAssuming(expression, { path, value }) === refusesWhen,
  )?.reason;
}

function optionsOf(schema: Schema): FormField['options'] {
  const listed = asList(schema.enum).filter(value => value !== null);
  if (listed.length === 0)
    return schema.type === 'boolean' ? [true, false] : undefined;
  const scalars = listed.filter(
    value =>
      typeof value === 'string' ||
      typeof value === 'number' ||
      typeof value === 'boolean',
  );
  return scalars.length === listed.length ? scalars : undefined;
}

function buildObject(
  base: FormField,
  schema: Schema,
  path: string[],
  guards: Guard[],
): Built {
  const required = asList(schema.required);
  const forbidden = asList(at(schema, 'not', 'required'));
  const fields: FormField[] = [];
  const omitted: Omitted = [];
  for (const [name, child] of propertiesOf(schema)) {
    const inherited = guards.map(guard => ({
      ...guard,
      path: [...guard.path, celName(name)],
    }));
    const built =
      forbidden.length === 1 && forbidden[0] === name
        ? { never: 'The schema forbids this field.' }
        : buildField(name, child, [...path, name], inherited);
    // A field with a default is never missing, so the user need not give it.
    const isRequired = required.includes(name) && child.default === undefined;
    if ('never' in built && isRequired && path.length > 0) return built;
    if ('never' in built) {
      omitted.push({ path: formatPath([...path, name]), reason: built.never });
    } else {
      fields.push({
        ...built.field,
        required: isRequired,
        onlyWhen: isRequired ? undefined : unionMember(name, schema),
      });
      omitted.push(...built.omitted);
    }
  }
  if (fields.length === 0 && omitted.length > 0 && path.length > 1)
    return { never: omitted[0].reason };

  const isOffered = (name: string) => fields.some(field => field.name === name);
  const choices = choicesOf(schema).map(choice => ({
    ...choice,
    branches: choice.branches.filter(branch => branch.every(isOffered)),
  }));
  // An API server sorts properties by name, so `required` is the only trace of the author's order.
  const rank = (field: FormField) =>
    field.required ? required.indexOf(field.name) : required.length;
  return {
    field: {
      ...base,
      type: 'object',
      fields: fields.sort((a, b) => rank(a) - rank(b)),
      choices,
    },
    omitted,
  };
}

function buildField(
  name: string,
  schema: Schema,
  path: string[],
  inherited: Guard[],
): Built {
  const guards = [
    ...inherited,
    ...rulesOnCreate(schema).flatMap(rule =>
      guardOf(String(rule.rule), false, staticMessage(rule)),
    ),
  ];
  const never = path.length > 0 ? whyNeverValid(guards) : undefined;
  if (never) return { never };

  const base: FormField = {
    name,
    type: 'yaml',
    required: false,
    description: asString(schema.description),
    default: schema.default,
    hints: hintsOf(schema),
  };
  const options = optionsOf(schema);
  if (options) {
    const judged = options.map(value => ({
      value,
      reason: whyNeverValid(guards, value),
    }));
    const omitted = judged.flatMap(({ value, reason }) =>
      reason ? [{ path: `${formatPath(path)} = ${value}`, reason }] : [],
    );
    const offered = judged
      .filter(({ reason }) => !reason)
      .map(({ value }) => value);
    return offered.length > 0
      ? { field: { ...base, type: 'enum', options: offered }, omitted }
      : { never: omitted[0].reason };
  }
  if (schema['x-kubernetes-int-or-string'])
    return { field: { ...base, type: 'int-or-string' }, omitted: [] };
  if (
    schema.type === 'string' ||
    schema.type === 'integer' ||
    schema.type === 'number'
  )
    return { field: { ...base, type: schema.type }, omitted: [] };

  const item =
    schema.type === 'array' ? schema.items : schema.additionalProperties;
  if (isMapping(item)) {
    // A parent's rules cannot refer to a single item, so none are inherited.
    const built = buildField('', item, [...path, 'each'], []);
    return 'never' in built
      ? built
      : {
          field: {
            ...base,
            type: schema.type === 'array' ? 'list' : 'map',
            item: built.field,
          },
          omitted: built.omitted,
        };
  }
  // Use a YAML input, because inputs for only the declared fields would leave no way to set the others.
  const isFreeForm =
    schema.type !== 'object' || (keepsUnknownFields(schema) && path.length > 0);
  return isFreeForm
    ? { field: base, omitted: [] }
    : buildObject(base, schema, path, guards);
}

/** The fields that a free-form object declares. The form offers one YAML input for them all. */
export function declaredFields(schema: Schema): FormField[] {
  const built = buildObject(
    { name: '', type: 'object', required: false, hints: [] },
    schema,
    [],
    [],
  );
  return 'field' in built ? (built.field.fields ?? []) : [];
}

/**
 * The form for an API on one estate, or nothing if that estate's schema is not known.
 *
 * @param servedVersion - The default is the version that a new request should use.
 * @public
 */
export function buildForm(
  api: PlatformApi,
  context: FormContext,
  servedVersion?: string,
): RequestForm | undefined {
  const definition = definitionFor(api, context.definitions);
  if (!definition) return undefined;
  const version = servedVersion ?? preferredVersion(definition, api.kind);
  const served = servedSchema(definition, version, api.kind);
  if (!served) return undefined;

  const defects = unfixedDefects(api, context.estate).flatMap(defect =>
    defect.when && defect.effect === 'blocks'
      ? guardOf(defect.when, true, describeDefect(defect))
      : [],
  );
  const schema = formSchema(
    served,
    definition.namespaced,
    Object.keys(
      frameworkOf(definition).addedFields?.(definition, api.kind) ?? {},
    ),
  );
  const built = buildField('', schema, [], defects);
  if ('never' in built) return undefined;
  const form = {
    apiVersion: `${api.group}/${version}`,
    kind: api.kind,
    root: withImmutable(built.field, schema),
    omitted: built.omitted,
  };
  return shapeForm(form, api, definition, context);
}
