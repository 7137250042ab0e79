// Schemas for the differential tests: one field for each thing that a server checks.
import { rules } from './requests';

export const text = { type: 'string', maxLength: 20 };
const whole = { type: 'integer' };
export const object = (properties: object, more = {}) => ({
  type: 'object',
  properties,
  ...more,
});
const list = (items: object, more = {}) => ({
  type: 'array',
  items,
  maxItems: 2,
  ...more,
});

export const FIELDS = {
  bounded: { type: 'string', minLength: 1, maxLength: 2 },
  pattern: { ...text, pattern: '(?i)^[a-z]+\\z' },
  choice: { type: 'string', enum: ['a', 'b'], default: 'a' },
  small: { type: 'integer', format: 'int32', minimum: 1 },
  large: {
    type: 'integer',
    format: 'int64',
    maximum: 5,
    exclusiveMaximum: true,
  },
  ratio: {
    type: 'number',
    minimum: 0,
    exclusiveMinimum: true,
    multipleOf: 0.5,
    ...rules('self / 2.0 < 4.0'),
  },
  flag: { type: 'boolean', default: false },
  nullable: { ...text, nullable: true, default: 'a' },
  nullableChoice: { type: 'string', nullable: true, enum: ['a'] },
  port: {
    'x-kubernetes-int-or-string': true,
    anyOf: [whole, { type: 'string' }],
    ...rules("type(self) == string ? self == 'off' : self >= 0"),
  },
  ...Object.fromEntries(
    [
      'byte',
      'cidr',
      'date',
      'date-time',
      'ipv4',
      'ipv6',
      'uuid',
      'made-up',
    ].map(format => [`as-${format}`, { type: 'string', format }]),
  ),
  when: {
    type: 'string',
    format: 'date-time',
    ...rules("self > timestamp('2026-01-02T03:00:00Z')"),
  },
  set: list(text, { 'x-kubernetes-list-type': 'set', minItems: 1 }),
  defaultedItems: list({ ...text, default: 'a' }),
  keyed: list(
    object(
      { name: text, size: { ...whole, default: 1 } },
      { required: ['name'] },
    ),
    {
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['name'],
      ...rules(
        'self.exists_one(x, x.size == 1) || self.all(x, x.size % 2 == 0)',
      ),
    },
  ),
  map: {
    type: 'object',
    additionalProperties: text,
    maxProperties: 2,
    ...rules(
      "self.all(k, k.matches('^[a-z./]+$') && self[k].lowerAscii() != 'main')",
    ),
  },
  free: {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
    properties: { known: object({ n: whole }) },
  },
  anything: { 'x-kubernetes-preserve-unknown-fields': true },
  union: object(
    { a: text, b: whole, c: text },
    {
      oneOf: [{ required: ['a'] }, { required: ['b'] }],
      not: { required: ['a', 'c'] },
    },
  ),
  nested: object(
    {
      on: { type: 'boolean', default: true },
      inner: object({ n: { ...whole, default: 3 } }, { default: {} }),
    },
    { default: { on: true }, ...rules('self.on || self.inner.n > 2') },
  ),
  absent: object(
    { a: text, b: object({ c: text }) },
    rules("self.a != 'b' || has(self.b.c)"),
  ),
  optional: object(
    { a: text },
    rules("self.?a.orValue('a').size() < 4", 'self == oldSelf', {
      rule: 'oldSelf.hasValue() || has(self.a)',
      optionalOldSelf: true,
    }),
  ),
  escaped: object(
    { 'x-y': whole, namespace: text },
    rules('has(self.x__dash__y) != has(self.__namespace__)'),
  ),
  unsupported: { ...text, ...rules('isQuantity(self)') },
  unordered: list(
    { type: 'string', enum: ['a', 'b'] },
    { 'x-kubernetes-list-type': 'set', ...rules("self != ['a', 'b']") },
  ),
  position: {
    type: 'string',
    enum: ['a-b', 'ab-', '🙂-b'],
    ...rules("self.indexOf('-') == 1"),
  },
};

const few = { type: 'string', enum: ['a', 'b', 'abc'], maxLength: 3 };
const short = { ...few, maxLength: 1 };
const keyedBy = (properties: object, item = {}, more = {}) =>
  list(object({ name: few, ...properties }, { required: ['name'], ...item }), {
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['name'],
    ...more,
  });
const FROZEN = rules('self == oldSelf');
const ONLY_UP = { ...whole, maximum: 2, ...rules('self >= oldSelf') };

/** Rules that compare with the stored object, and mistakes beside other fields that can change. */
export const UPDATE_FIELDS = {
  frozen: { ...few, ...FROZEN },
  frozenDefault: { ...few, default: 'a', ...FROZEN },
  frozenNullable: { ...few, nullable: true, ...FROZEN },
  frozenTime: { type: 'string', format: 'date-time', ...FROZEN },
  frozenPort: { 'x-kubernetes-int-or-string': true, ...FROZEN },
  frozenObject: object({ a: few, n: { ...whole, default: 1 } }, FROZEN),
  frozenList: list(few, FROZEN),
  frozenSet: list(few, { 'x-kubernetes-list-type': 'set', ...FROZEN }),
  frozenKeyed: keyedBy({ n: whole }, {}, FROZEN),
  growing: keyedBy({ n: ONLY_UP }, { required: ['name', 'n'] }),
  growingMap: { type: 'object', additionalProperties: ONLY_UP },
  appendOnly: list(few, rules('oldSelf.all(x, x in self)')),
  setOnce: object({ a: few, b: few }, rules('!has(oldSelf.a) || has(self.a)')),
  readsOld: object({ a: few, b: few }, rules('self.a == oldSelf.a')),
  grandfathered: {
    ...few,
    ...rules({
      rule: "self != 'b' || (oldSelf.hasValue() && oldSelf.value() == 'b')",
      optionalOldSelf: true,
    }),
  },
  optionalItems: keyedBy(
    { n: whole },
    rules({ rule: 'oldSelf.hasValue() || has(self.n)', optionalOldSelf: true }),
  ),
  siblings: object(
    { a: short, b: { ...few, ...rules("self != 'b'") }, c: few },
    { required: ['a', 'b', 'c'] },
  ),
  missing: object({ a: few, b: few }, { required: ['a'], maxProperties: 1 }),
  keyedItems: keyedBy({ a: short }, { required: ['name', 'a'] }),
  keyedRule: keyedBy({}, rules("self.name != 'b'"), rules('size(self) < 2')),
  atomicItems: list({ ...short, ...rules("self != 'b'") }),
  mapValues: { type: 'object', additionalProperties: short },
  open: object(
    { a: few },
    { 'x-kubernetes-preserve-unknown-fields': true, ...rules('!has(self.a)') },
  ),
  allOf: object(
    { a: few, b: few },
    { required: ['a', 'b'], allOf: [{ properties: { a: { maxLength: 1 } } }] },
  ),
  anyOf: object(
    { a: few, b: few },
    {
      required: ['a', 'b'],
      anyOf: [
        { properties: { a: { maxLength: 1 } } },
        { properties: { b: { maxLength: 1 } } },
      ],
    },
  ),
};
