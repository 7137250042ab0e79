// The smallest value that a schema's own keywords allow. CEL rules are left to `generateExample`.
import {
  asList,
  asMapping,
  asMappings,
  asNumber,
  asString,
  unique,
  type Mapping,
} from '../../util/json/values';
import { re2 } from '../../util/regex/patterns';
import { fieldSchema, propertiesOf, type Schema } from '../schema';
import { textsLike } from './patterns';

/** Nested `minItems` multiply, so the size of the whole value is limited. */
const MAX_VALUES = 2000;
const MAX_TEXT = 2000;

const BY_FORMAT: Record<string, string> = {
  byte: 'ZXhhbXBsZQ==',
  cidr: '192.0.2.0/24',
  date: '2030-01-01',
  'date-time': '2030-01-01T00:00:00Z',
  duration: '1h',
  email: 'team@example.org',
  hostname: 'example.org',
  ipv4: '192.0.2.1',
  ipv6: '2001:db8::1',
  uri: 'https://example.org',
  uuid: '00000000-0000-4000-8000-000000000000',
};

/** These read better than a text that is made from the pattern. */
const USUAL_TEXTS = ['example', '1Gi', ...Object.values(BY_FORMAT)];

function matches(pattern: string, text: string): boolean {
  try {
    return re2(pattern).test(text);
  } catch {
    return false;
  }
}

function smallestText(schema: Schema, index: number): string {
  const min = Math.min(asNumber(schema.minLength) ?? 0, MAX_TEXT);
  const max = asNumber(schema.maxLength) ?? Infinity;
  const pattern = asString(schema.pattern);
  const word = index > 0 ? `example${index + 1}` : 'example';
  const candidates = [
    new Map(Object.entries(BY_FORMAT)).get(String(schema.format)),
    word.padEnd(min, 'x').slice(-max),
    ...USUAL_TEXTS,
    ...(pattern ? textsLike(pattern, min) : []),
  ];
  const fits = (text?: string) =>
    text &&
    text.length >= min &&
    text.length <= max &&
    (!pattern || matches(pattern, text));
  return candidates.find(fits) ?? '';
}

function smallestNumber(schema: Schema, index: number): number {
  const min = asNumber(schema.minimum) ?? -Infinity;
  const max = asNumber(schema.maximum) ?? Infinity;
  const step = asNumber(schema.multipleOf) || 1;
  const fits = (value: number) =>
    Number.isFinite(value) &&
    (schema.exclusiveMinimum ? value > min : value >= min) &&
    (schema.exclusiveMaximum ? value < max : value <= max);
  const [low, high] = [Math.ceil(min / step), Math.floor(max / step)];
  const multiples = [1 + index, low + index, low + 1, high, high - 1];
  return [...multiples.map(n => n * step), (min + max) / 2].find(fits) ?? 1;
}

/** A schema with its `allOf`, and the first alternative of its `oneOf` and `anyOf`, folded in. */
function withBranches(schema: Schema): Schema {
  const { allOf, oneOf, anyOf, ...own } = schema;
  const branches = [
    ...asMappings(allOf),
    ...[oneOf, anyOf].flatMap(list => asMappings(list).slice(0, 1)),
  ];
  return branches.map(withBranches).reduce(
    (merged, branch) => ({
      ...branch,
      ...merged,
      ...(branch.enum !== undefined && { enum: branch.enum }),
      required: [...asList(merged.required), ...asList(branch.required)],
      properties: Object.fromEntries(
        propertiesOf(merged).map(([name, child]) => {
          const more = fieldSchema(branch, name);
          return [
            name,
            more ? { ...child, allOf: [...asList(child.allOf), more] } : child,
          ];
        }),
      ),
    }),
    own,
  );
}

type Budget = { left: number };

function smallestObject(schema: Schema, index: number, budget: Budget) {
  const names = unique(asList(schema.required).map(String));
  const count = Math.min(asNumber(schema.minProperties) ?? 0, MAX_VALUES);
  const spare = schema.additionalProperties
    ? Array.from({ length: count }, (_, n) => `key${n + 1}`)
    : propertiesOf(schema).map(([name]) => name);
  const wanted = unique([...names, ...spare]).slice(
    0,
    Math.max(names.length, count),
  );
  return Object.fromEntries(
    wanted.flatMap(name => {
      const child = fieldSchema(schema, name) ?? { type: 'string' };
      return child.default === undefined
        ? [[name, smallestValue(child, index, budget)]]
        : [];
    }),
  );
}

/** @param index - The value's place in a list, whose items may have to differ. */
export function smallestValue(
  written: Schema,
  index = 0,
  budget: Budget = { left: MAX_VALUES },
): unknown {
  budget.left -= 1;
  const schema: Mapping = withBranches(written);
  const options = asList(schema.enum).filter(option => option !== null);
  if (options.length > 0) return options[index % options.length];
  if (schema['x-kubernetes-int-or-string'])
    return schema.pattern
      ? smallestText(schema, index)
      : smallestNumber(schema, index);
  switch (schema.type) {
    case 'string':
      return smallestText(schema, index);
    case 'integer':
    case 'number':
      return smallestNumber(schema, index);
    case 'boolean':
      return false;
    case 'array': {
      // An empty list would show nothing of its items.
      const count = Math.min(
        asNumber(schema.minItems) || 1,
        asNumber(schema.maxItems) ?? Infinity,
      );
      const items = [];
      while (items.length < count && budget.left > 0)
        items.push(
          smallestValue(asMapping(schema.items), items.length, budget),
        );
      return items;
    }
    default:
      return budget.left > 0 ? smallestObject(schema, index, budget) : {};
  }
}
