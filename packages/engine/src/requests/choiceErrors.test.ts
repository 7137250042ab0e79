import { checkSchema } from './jsonSchema';

const text = { type: 'string' };
const source = (more: object) => ({
  type: 'object',
  properties: { type: text, url: text, ref: text, image: text, tag: text },
  ...more,
});
const BY_FIELDS = [
  { required: ['url', 'ref'] },
  { required: ['image', 'tag'] },
];
const BY_TYPE = [
  { properties: { type: { enum: ['git'] } }, required: ['type', 'ref'] },
  { properties: { type: { enum: ['oci'] } }, required: ['type', 'tag'] },
];
const check = (schema: object, spec: unknown) =>
  checkSchema({ spec }, { type: 'object', properties: { spec: schema } }).map(
    ({ path, message }) => `${path}: ${message}`,
  );
const NO_REF = 'spec.ref: This is required.';
const CHOOSE = expect.stringMatching(/^spec: It must have exactly one of/);

it.each([
  ['half a oneOf member', { oneOf: BY_FIELDS }, { url: 'u' }, NO_REF],
  ['half an anyOf member', { anyOf: BY_FIELDS }, { url: 'u' }, NO_REF],
  ['a member chosen by its type', { oneOf: BY_TYPE }, { type: 'git' }, NO_REF],
  [
    'a field that is required twice',
    { oneOf: BY_FIELDS, required: ['ref'] },
    { url: 'u' },
    NO_REF,
  ],
  [
    'a choice inside a choice',
    {
      anyOf: [{ required: ['type'], oneOf: BY_FIELDS }, { required: ['tag'] }],
    },
    { type: 'git', url: 'u' },
    NO_REF,
  ],
  ['no member', { oneOf: BY_FIELDS }, {}, CHOOSE],
  ['an unknown type', { oneOf: BY_TYPE }, { type: 'svn' }, CHOOSE],
  ['halves of two', { oneOf: BY_FIELDS }, { url: 'u', tag: 't' }, CHOOSE],
  [
    'two whole members',
    { oneOf: BY_FIELDS },
    { url: 'u', ref: 'r', image: 'i', tag: 't' },
    CHOOSE,
  ],
  [
    'only a shared field',
    { oneOf: [{ required: ['url', 'ref'] }, { required: ['url', 'tag'] }] },
    { url: 'u' },
    CHOOSE,
  ],
])('gives one error for %s', (_, choice, spec, expected) => {
  expect(check(source(choice), spec)).toEqual([expected]);
});

it("keeps the errors of a list's items apart", () => {
  expect(
    check({ type: 'array', items: source({ oneOf: BY_FIELDS }) }, [
      { url: 'u' },
      { url: 'u', ref: 'r' },
      { tag: 't' },
    ]),
  ).toEqual([
    'spec[0].ref: This is required.',
    'spec[2].image: This is required.',
  ]);
});
