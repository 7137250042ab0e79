// kubectl reads YAML 1.1, where `no` is false and `010` is 8. It leaves dates and times as text, and
// reads numbers as Go does: `0o10` is a number, and `.` and `e3` are not.
import {
  Document,
  Scalar,
  Schema,
  visit,
  type DocumentOptions,
  type ScalarTag,
  type SchemaOptions,
} from 'yaml';

function toNumber(text: string): number | string {
  const digits = text.replace(/^[-+]|_/g, '').replace(/^0(?=[0-7]+$)/, '0o');
  const size = Number(digits);
  // A commit's id, such as 123e456, is text because no float is that large.
  if (!Number.isFinite(size)) return text;
  return text.startsWith('-') && size > 0 ? -size : size;
}

const NUMBERS: ScalarTag[] = [
  {
    tag: 'tag:yaml.org,2002:int',
    default: true,
    test: /^[-+]?(?:0x[\da-f_]+|0o[0-7_]+|0b[01_]+|\d[\d_]*)$/i,
    resolve: toNumber,
  },
  {
    tag: 'tag:yaml.org,2002:float',
    default: true,
    test: /^[-+]?(?:\.\d[\d_]*|\d[\d_]*(?:\.[\d_]*)?)(?:e[-+]?\d+)?$/i,
    resolve: toNumber,
  },
];

const YAML_1_1 = new Schema({ schema: 'yaml-1.1' }).tags;

const MERGE = YAML_1_1.find(({ tag }) => tag.endsWith(':merge')) as ScalarTag;

/** As in kubectl, keys merged by `<<` override the keys written above it. The YAML spec says the opposite. */
const MERGE_IN_ORDER: ScalarTag = {
  ...MERGE,
  resolve(...args) {
    const key = MERGE.resolve(...args) as Scalar;
    const merge = key.addToJSMap;
    key.addToJSMap = (context, target, value) => {
      const merged = new Map<unknown, unknown>();
      merge?.(context, merged, value);
      for (const [name, item] of merged) {
        if (target instanceof Map) target.set(name, item);
        else
          Object.defineProperty(target, String(name), {
            value: item,
            writable: true,
            enumerable: true,
            configurable: true,
          });
      }
    };
    return key;
  },
};

export const KUBECTL_SCALARS: DocumentOptions & SchemaOptions = {
  version: '1.1',
  customTags: () => [
    MERGE_IN_ORDER,
    ...YAML_1_1.filter(
      ({ tag, test }: Pick<ScalarTag, 'tag' | 'test'>) =>
        !/:(?:timestamp|int|float)$/.test(tag) || test?.test('.inf'),
    ),
    ...NUMBERS,
  ],
};

/** Characters that kubectl reads as line breaks or control characters, and that the library does not escape. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff]/g;

/** Quotes whatever kubectl or either YAML version would take for a number or a boolean, such as `no` and `1e3`. */
export function toYaml(value: unknown): string {
  const document = new Document(value, {
    compat: [...YAML_1_1, ...NUMBERS],
    aliasDuplicateObjects: false,
  });
  visit(document, {
    Scalar(_, node) {
      // As a block, text that begins with white space can lose it.
      if (
        typeof node.value === 'string' &&
        (/^\s/.test(node.value) || node.value.search(UNPRINTABLE) >= 0)
      )
        node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document
    .toString({ lineWidth: 0, doubleQuotedAsJSON: true })
    .replace(
      UNPRINTABLE,
      letter => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}
