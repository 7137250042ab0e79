// Flattens the request form's model into one row for each field.
import {
  formatPath,
  type FormField,
  type ReferenceField,
  type RequestForm,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi } from '../../repository/types';
import { asMapping, asMappings, asString } from '../../util/json/values';
import { asSentence } from '../../util/strings/phrases';
import { buildForm, declaredFields } from '../form/buildForm';
import { fieldSchema, type Schema } from '../schema';
import type { ServedApi } from '../servedApi';

/** Each CEL rule's message, or else its expression. */
export function rulesOf(schema: Schema): string[] {
  return asMappings(schema['x-kubernetes-validations']).map(
    ({ message, rule }) =>
      asSentence(
        asString(message) ??
          `It must satisfy \`${String(rule).replace(/\s+/g, ' ').trim()}\``,
      ),
  );
}

const itemSchema = (schema: Schema) =>
  asMapping(schema.items ?? schema.additionalProperties);

function typeOf(field: FormField, schema: Schema): string {
  if (field.item) {
    const item = typeOf(field.item, itemSchema(schema));
    return `${field.type} of ${item.replace(/^(?:string|integer|number|boolean|object|list|map)\b/, '$&s')}`;
  }
  if (schema['x-kubernetes-int-or-string']) return 'integer or string';
  if (field.type === 'enum') return asString(schema.type) ?? 'string';
  if (field.type !== 'yaml') return field.type;
  return schema.type ? `free-form ${schema.type}` : 'any value';
}

function dependenciesOf({ choices = [], onlyWhen }: FormField): string[] {
  const rules = choices.map(({ branches, required }) => {
    const names = branches.map(branch => `\`${branch.join('` with `')}\``);
    return `Set ${required ? 'exactly' : 'at most'} one of ${names.join(', ')}.`;
  });
  if (!onlyWhen) return rules;
  const { field, equals, required } = onlyWhen;
  return [
    `${required ? 'Required' : 'Applies'} when \`${field}\` is \`${equals}\`.`,
    ...rules,
  ];
}

function rowsBelow(
  field: FormField,
  schema: Schema,
  path: string,
): ReferenceField[] {
  if (field.item)
    return rowsBelow(
      field.item,
      itemSchema(schema),
      `${path}${field.type === 'list' ? '[]' : '.*'}`,
    );
  const children =
    field.type === 'yaml' ? declaredFields(schema) : (field.fields ?? []);
  return children.flatMap(child => {
    const own = fieldSchema(schema, child.name) ?? {};
    const step = formatPath([child.name]);
    const childPath = path + (path && step[0] !== '[' ? '.' : '') + step;
    return [rowOf(child, own, childPath), ...rowsBelow(child, own, childPath)];
  });
}

/** The row of a list or a map also says what holds for its items. */
function rowOf(field: FormField, schema: Schema, path: string): ReferenceField {
  const item = field.item && rowOf(field.item, itemSchema(schema), path);
  const ofEach = (texts: string[] = []) => texts.map(text => `Each: ${text}`);
  return {
    path,
    type: typeOf(field, schema),
    required: field.required,
    immutable: field.immutable,
    description: field.description ?? item?.description,
    default: field.default,
    options:
      schema.type === 'boolean' && field.options?.length === 2
        ? undefined
        : (field.options ?? item?.options),
    hints: [...field.hints, ...ofEach(item?.hints)],
    rules: [
      ...dependenciesOf(field),
      ...rulesOf(schema),
      ...ofEach(item?.rules),
    ],
  };
}

function forbiddenRows({ omitted }: RequestForm): ReferenceField[] {
  return omitted
    .filter(({ path }) => !path.includes(' = '))
    .map(({ path, reason }) => ({
      path: path.replaceAll('.each.', '[].'),
      type: 'not allowed',
      required: false,
      hints: [],
      rules: [reason],
    }));
}

export function fieldsOf(
  api: PlatformApi,
  { context, schema }: ServedApi,
): ReferenceField[] {
  // The form leaves out what a defect refuses or the owner hides. A manifest can still name those fields.
  const form = buildForm(
    { ...api, registeredDefects: [], settings: {} },
    context,
  );
  if (!form) return [];
  const rows = rowsBelow(form.root, schema, '');
  // Labels and annotations are the same for every kind.
  const isUsual = ({ path }: ReferenceField) =>
    /^metadata(?:\.labels|\.annotations)?$/.test(path);
  return [...rows.filter(row => !isUsual(row)), ...forbiddenRows(form)];
}
