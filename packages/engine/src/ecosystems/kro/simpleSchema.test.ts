import { pluralOf } from './plural';
import { readSimpleSchema } from './simpleSchema';

const read = (spec, types = {}) => Object(readSimpleSchema(spec, types));
const field = (text, types?) => read({ a: text }, types).schema.properties.a;

describe('SimpleSchema', () => {
  it.each([
    ['float | default=0.5', { type: 'number', default: 0.5 }],
    ['boolean|default=false ', { type: 'boolean', default: false }],
    ['string | default=1.20', { type: 'string', default: '1.20' }],
    ['string | default=two words', { type: 'string', default: 'two' }],
    ['integer | enum="1, 2"', { type: 'integer', enum: [1, 2] }],
    [
      String.raw`string | pattern="^(a|b)\d$" description="Say \"x=1\" [now"`,
      { type: 'string', pattern: '^(a|b)\\d$', description: 'Say "x=1" [now' },
    ],
    [
      '[]string | default=["a b", "c"] uniqueItems=true maxItems=3',
      {
        type: 'array',
        items: { type: 'string' },
        default: ['a b', 'c'],
        'x-kubernetes-list-type': 'set',
        maxItems: 3,
      },
    ],
    [
      'map[string][]integer',
      {
        type: 'object',
        additionalProperties: { type: 'array', items: { type: 'integer' } },
      },
    ],
    [
      'string | immutable=true validation="self != \'x\'"',
      {
        type: 'string',
        'x-kubernetes-validations': [
          { rule: 'self == oldSelf', message: 'field is immutable' },
          { rule: "self != 'x'", message: 'validation failed' },
        ],
      },
    ],
  ])('reads %s', (text, schema) => expect(field(text)).toEqual(schema));

  it('defaults a parent object, unless it has a required field', () => {
    expect(field({ b: { c: 'integer | default=1' } }).default).toEqual({});
    expect(
      field({ b: 'integer | default=1', c: 'string | required=true' }),
    ).not.toHaveProperty('default');
  });

  it('gives each use of a custom type its own markers', () => {
    const { schema } = read(
      { a: 'Name | maxLength=5', b: 'Name', c: '[]Name' },
      { Name: 'string | required=true' },
    );
    expect(schema.required).toEqual(['a', 'b']);
    expect(schema.properties.b).toEqual({ type: 'string' });
  });

  it.each([
    ['strng', 'the type "strng" is not'],
    ['constructor', 'the type "constructor" is not'],
    ['map[integer]string', 'keys of a map'],
    ['[]', 'a type is missing'],
    ['string | requird=true', '"requird", kro has no such marker'],
    ['string | required', 'it has no value'],
    ['integer | default=many', '"many" is not an integer'],
    ['integer | minLength=1', 'for the type string'],
    ['string | pattern="("', 'not a regular expression'],
    ['string | description="open', 'a quote is not closed'],
    ['[]string | listMapKey=a', 'needs listType=map'],
    [`${'[]'.repeat(100)}string`, 'limit of 48 levels'],
    [3, 'it must be a type'],
  ])('refuses %s', (text, reason) =>
    expect(read({ a: { b: text } })).toEqual({
      path: 'spec.a.b',
      reason: expect.stringContaining(reason),
    }),
  );

  it('refuses types that contain themselves, or double at each step', () => {
    expect(read({}, { A: { b: '[]B' }, B: 'A' }).reason).toMatch(/itself/);
    const types = { T0: 'string' };
    for (let n = 1; n < 22; n++)
      types[`T${n}`] = { a: `T${n - 1}`, b: `T${n - 1}` };
    expect(read({ a: 'T21' }, types).reason).toMatch(/50,000/);
  });

  describe('on seeded random text', () => {
    let seed = 7;
    const below = n => (seed = (seed * 48271) % 2147483647) % n;
    const textOf = parts =>
      Array.from({ length: below(10) }, () => parts[below(parts.length)]).join(
        '',
      );
    const SIGNS = [...'"\\[]{}=|, a1é'];

    it('gives back any quoted description', () => {
      for (let run = 0; run < 1000; run++) {
        const description = textOf(SIGNS);
        const marker = `description=${JSON.stringify(description)}`;
        expect(field(`[]string | ${marker} minItems=1`)).toMatchObject({
          description,
          minItems: 1,
        });
      }
    });

    it('gives a schema or a reason, and never throws', () => {
      const parts = [...SIGNS, ' default=', ' enum=', ' pattern=', '__proto__'];
      const outcomes = new Set();
      for (let run = 0; run < 2000; run++) {
        const type = ['string', 'integer', '[]object'][below(3)];
        outcomes.add(`${Object.keys(read({ a: `${type}|${textOf(parts)}` }))}`);
      }
      expect(outcomes).toEqual(new Set(['schema', 'path,reason']));
    });
  });
});

it.each([
  ['WebApp', 'webapps'],
  ['NetworkPolicy', 'networkpolicies'],
  ['Gateway', 'gateways'],
  ['Redis', 'redis'],
  ['Ingress', 'ingresses'],
  ['GitRepo', 'gitrepoes'],
  ['SearchIndex', 'searchindices'],
  ['Sandbox', 'sandboxes'],
  ['TeamQuota', 'teamquotas'],
  ['UserData', 'userdata'],
  ['Schema', 'schemas'],
])('names the plural of %s as kro does', (kind, plural) =>
  expect(pluralOf(kind)).toBe(plural),
);
