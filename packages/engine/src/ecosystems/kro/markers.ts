// The part of a SimpleSchema field after the bar: `required=true default=3`.
import { MAX_DEPTH } from '../../util/json/limits';
import { asList, type Mapping } from '../../util/json/values';
import { re2 } from '../../util/regex/patterns';

/** What is wrong with a schema, as a clause that may follow a field's path. */
export class SchemaError extends Error {}

function refuse(message: string): never {
  throw new SchemaError(message);
}

export const quoted = (text: string): string =>
  `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;

/** Splits at the spaces that are outside quotes and brackets. */
function wordsOf(text: string): string[] {
  const words: string[] = [];
  let start = 0;
  let depth = 0;
  let isQuoted = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') isQuoted = !isQuoted;
    else if (isQuoted) index += character === '\\' ? 1 : 0;
    else if ('[{'.includes(character)) depth++;
    else if (']}'.includes(character)) depth--;
    else if (depth === 0 && /\s/.test(character)) {
      words.push(text.slice(start, index));
      start = index + 1;
    }
    if (depth < 0) refuse('a bracket is closed that was never opened');
    if (depth > MAX_DEPTH)
      refuse(`a value is nested deeper than the limit of ${MAX_DEPTH} levels`);
  }
  if (isQuoted) refuse('a quote is not closed');
  if (depth > 0) refuse('a bracket is not closed');
  return [...words, text.slice(start)].filter(Boolean);
}

const unquote = (value: string) =>
  /^".*"$/s.test(value)
    ? value.slice(1, -1).replace(/\\(["\\])/g, '$1')
    : value;

function toBoolean(value: string): boolean {
  if (/^(?:1|t|T|true|True|TRUE)$/.test(value)) return true;
  if (/^(?:0|f|F|false|False|FALSE)$/.test(value)) return false;
  return refuse(`${quoted(value)} is neither true nor false`);
}

const toInteger = (value: string): number =>
  /^[+-]?\d{1,19}$/.test(value)
    ? Number(value)
    : refuse(`${quoted(value)} is not an integer`);

const toNumber = (value: string): number =>
  value.trim() && Number.isFinite(Number(value))
    ? Number(value)
    : refuse(`${quoted(value)} is not a number`);

function toDefault(value: string, { type }: Mapping): unknown {
  if (type === 'integer') return toInteger(value);
  if (type === 'number') return toNumber(value);
  if (type === 'boolean') return toBoolean(value);
  try {
    // kro reads a string as JSON too, so `\n` is a new line.
    return JSON.parse(type === 'string' ? `"${value}"` : value);
  } catch {
    return type === 'string' ? value : refuse(`${quoted(value)} is not JSON`);
  }
}

function toPattern(value: string): string {
  try {
    re2(value);
  } catch {
    refuse(`${quoted(value)} is not a regular expression`);
  }
  return value || refuse('it is empty');
}

function listType(value: string, schema: Mapping): Mapping {
  const earlier = schema['x-kubernetes-list-type'] ?? value;
  if (!['atomic', 'set', 'map'].includes(value))
    refuse(`${quoted(value)} is not atomic, set or map`);
  if (earlier !== value) refuse(`the list's type is already ${earlier}`);
  return { 'x-kubernetes-list-type': value };
}

const appended = (schema: Mapping, key: string, item: unknown) => ({
  [key]: [...asList(schema[key]), item],
});
const withRule = (schema: Mapping, rule: string, message: string) =>
  appended(schema, 'x-kubernetes-validations', { rule, message });

interface Marker {
  /** The field types that the marker applies to, if not all. */
  types?: string[];
  /** The keywords that the marker adds to the field's schema. */
  keywords(value: string, schema: Mapping): Mapping;
}

const size = (keyword: string, type: string): Marker => ({
  types: [type],
  keywords: value => ({ [keyword]: toInteger(value) }),
});

const MARKERS: Record<string, Marker> = {
  default: {
    keywords: (value, schema) => ({ default: toDefault(value, schema) }),
  },
  description: { keywords: description => ({ description }) },
  minimum: { keywords: value => ({ minimum: toNumber(value) }) },
  maximum: { keywords: value => ({ maximum: toNumber(value) }) },
  enum: {
    types: ['string', 'integer'],
    keywords: (value, { type }) => ({
      enum: value
        .split(',')
        .map(choice => choice.trim() || refuse('a choice is empty'))
        .map(choice => (type === 'integer' ? toInteger(choice) : choice)),
    }),
  },
  validation: {
    keywords: (rule, schema) =>
      rule.trim()
        ? withRule(schema, rule, 'validation failed')
        : refuse('it is empty'),
  },
  immutable: {
    keywords: (value, schema) =>
      toBoolean(value)
        ? withRule(schema, 'self == oldSelf', 'field is immutable')
        : {},
  },
  pattern: {
    types: ['string'],
    keywords: value => ({ pattern: toPattern(value) }),
  },
  minLength: size('minLength', 'string'),
  maxLength: size('maxLength', 'string'),
  minItems: size('minItems', 'array'),
  maxItems: size('maxItems', 'array'),
  uniqueItems: {
    types: ['array'],
    keywords: (value, schema) =>
      toBoolean(value) ? listType('set', schema) : {},
  },
  listType: { types: ['array'], keywords: listType },
  listMapKey: {
    types: ['array'],
    keywords: (key, schema) =>
      appended(schema, 'x-kubernetes-list-map-keys', key),
  },
};

const MAX_MARKERS = 100;

export interface Field {
  schema: Mapping;
  isRequired: boolean;
}

function withMarker(
  { schema, isRequired }: Field,
  name: string,
  value: string,
): Field {
  if (name === 'required')
    return { schema, isRequired: toBoolean(value) || isRequired };
  if (!Object.hasOwn(MARKERS, name)) refuse('kro has no such marker');
  const { types, keywords } = MARKERS[name];
  if (types && !types.includes(String(schema.type)))
    refuse(`it is for the type ${types.join(' or ')}, not ${schema.type}`);
  return { schema: { ...schema, ...keywords(value, schema) }, isRequired };
}

export function applyMarkers(plain: Field, text: string): Field {
  // kro allows a space before the equals sign.
  const words = wordsOf(text).flatMap((word, index, all) => {
    if (all[index + 1]?.startsWith('=')) return word + all[index + 1];
    return index > 0 && word.startsWith('=') ? [] : word;
  });
  if (words.length > MAX_MARKERS)
    refuse(`it is over the limit of ${MAX_MARKERS} markers`);
  // Older kro releases drop the rest of an unquoted `default=IRSA role`. The newest rejects it, and reports that in its
  // status.
  const last = words.findLastIndex(
    word =>
      word.includes('=') || word === 'required' || Object.hasOwn(MARKERS, word),
  );
  let field = plain;
  for (const word of last < 0 ? words : words.slice(0, last + 1)) {
    const [name] = word.split('=', 1);
    try {
      if (name === word) refuse('it has no value');
      field = withMarker(field, name, unquote(word.slice(name.length + 1)));
    } catch (error) {
      if (!(error instanceof SchemaError)) throw error;
      refuse(`in the marker ${quoted(name)}, ${error.message}`);
    }
  }
  if (
    field.schema['x-kubernetes-list-map-keys'] &&
    field.schema['x-kubernetes-list-type'] !== 'map'
  )
    refuse('listMapKey needs listType=map');
  return field;
}
