// Generates values for a schema: mostly valid, with the mistakes that people typically make.

interface Schema {
  type?: string;
  format?: string;
  enum?: unknown[];
  pattern?: string;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  'x-kubernetes-int-or-string'?: boolean;
}

const WORDS = [
  'a',
  'b',
  'abc',
  'main',
  '12',
  'off',
  'no',
  '1e3',
  '010',
  '12:30',
  '2026-01-02',
  'https://x.example.org',
  '10Gi',
  '5m',
  'a-b',
  'A_b',
  'é😀',
  'a\nb',
  ' ',
  '',
];
const FORMATTED: Record<string, string[]> = {
  byte: ['YQ==', 'YWJj', 'YQ', '!!!!', ''],
  cidr: ['10.0.0.0/8', '10.0.0.0/33', '::1/128', '10.0.0.1'],
  date: ['2026-02-28', '2026-02-30', '2026-2-3'],
  'date-time': [
    '2026-01-02T03:04:05Z',
    '2026-01-02T03:04:05.5+01:00',
    '2026-01-02 03:04:05',
    '2026-01-02T25:00:00Z',
  ],
  ipv4: ['10.0.0.1', '10.0.0.256', '::1'],
  ipv6: ['::1', '10.0.0.1'],
  uuid: ['123e4567-e89b-12d3-a456-426614174000', '123e4567'],
};
const WRONG: unknown[] = [
  null,
  null,
  0,
  1.5,
  -1,
  2 ** 31,
  true,
  'x',
  '',
  [],
  [null],
  {},
  { stray: 1 },
];

/** The same seed gives the same values. `slips` is the chance of a mistake at each node. */
export function createGenerator(
  seed: number,
): (schema: Schema, slips: number) => unknown {
  let state = seed;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const pick = <T>(values: T[]) => values[Math.floor(random() * values.length)];
  const few = <T>(make: () => T) =>
    Array.from({ length: pick([0, 1, 1, 2, 3]) }, make);

  function text(
    { format = '', pattern = '', minLength = 0, maxLength = 300 }: Schema,
    slips: number,
  ): string {
    const candidates = [
      ...(FORMATTED[format] ?? WORDS),
      'a'.repeat(Math.min(maxLength, 300)),
      'a'.repeat(Math.min(maxLength, 300) + 1),
    ];
    const expression = new RegExp(pattern.replace(/^\(\?i\)|\\z$/g, ''));
    const fitting = (FORMATTED[format]?.slice(0, 1) ?? candidates).filter(
      word =>
        word.length >= minLength &&
        word.length <= maxLength &&
        expression.test(word),
    );
    return pick(
      fitting.length === 0 || random() < 4 * slips ? candidates : fitting,
    );
  }

  function generate(schema: Schema, slips: number): unknown {
    const {
      type,
      minimum = 0,
      maximum = minimum + 10,
      additionalProperties: values,
    } = schema;
    if (random() < slips) return pick(WRONG);
    if (schema.enum) return pick(schema.enum);
    if (schema['x-kubernetes-int-or-string'])
      return pick([1, -1, 'off', '50%']);
    if (type === 'string') return text(schema, slips);
    if (type === 'boolean') return random() < 0.5;
    if (type === 'array') return few(() => generate(schema.items ?? {}, slips));
    if (type === 'integer' || type === 'number')
      return pick([
        minimum,
        minimum + 1,
        maximum,
        minimum + 2,
        ...(random() < 4 * slips
          ? [minimum - 1, maximum + 1, minimum + 0.5]
          : []),
      ]);
    if (typeof values === 'object')
      return Object.fromEntries(
        few(() => [
          pick(['a', 'b', 'x.y/z', 'Bad Key']),
          generate(values, slips),
        ]),
      );
    const fields = Object.entries(schema.properties ?? {}).filter(([name]) =>
      schema.required?.includes(name) ? random() >= slips : random() < 0.3,
    );
    return Object.fromEntries([
      ...fields.map(([name, child]) => [name, generate(child, slips)]),
      ...(random() < slips ? [['stray', 'x']] : []),
    ]);
  }
  return generate;
}
