import { compileExpression, toCel } from './cel/compile';
import { re2 } from './regex/patterns';
import { createRedactor } from './redaction/redact';
import { parseYaml } from './yaml/parseYaml';

const doubling = (wrap: (alias: string) => string) =>
  Array.from({ length: 40 }, (_, level) =>
    level
      ? `a${level}: &a${level} ${wrap(`*a${level - 1}`)}`
      : 'a0: &a0 {x: 1}',
  ).join('\n');
const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels);

describe('parseYaml', () => {
  it.each([
    ['nesting', nested(129), 'limit of 128 levels'],
    ['nesting that never closes', '['.repeat(100_000), 'limit of 128 levels'],
    [
      'nesting by alias',
      `a: &a ${nested(127)}\nb: [*a]`,
      'limit of 128 levels',
    ],
    ['aliases that double', doubling(a => `[${a}, ${a}]`), 'aliases expand'],
    [
      'merges that double',
      doubling(a => `{<<: [${a}, ${a}]}`),
      'aliases expand',
    ],
    [
      'aliases of a long text',
      `a: &a ${'x'.repeat(100_000)}\nb: [${'*a,'.repeat(100)}]`,
      'aliases expand',
    ],
    ['an alias inside its anchor', '&a [*a]', 'An alias must come after'],
    ['tiny nodes', `[${'{},'.repeat(260_000)}]`, 'limit of 750,000 tokens'],
    [
      'tiny documents',
      '---\na: 1\n'.repeat(20_002),
      'limit of 20,000 documents',
    ],
  ])('refuses %s', (_, text, message) => {
    expect(parseYaml(text)).toMatchObject({
      documents: [],
      errors: [{ message: expect.stringContaining(message) }],
    });
  });

  it('reads what is at the limit of nesting', () => {
    expect(parseYaml(nested(128)).errors).toEqual([]);
  });

  it('reads aliases and merges, and the documents around a bad one', () => {
    const { documents, errors } = parseYaml(
      'a: &a {x: 1}\nb: {<<: *a, y: 2}\n---\nc: 1\nc: 2\n---\nd: 1\n',
      { uniqueKeys: true },
    );
    expect(documents.map(({ value }) => value)).toEqual([
      { a: { x: 1 }, b: { x: 1, y: 2 } },
      { d: 1 },
    ]);
    expect(errors).toEqual([
      { line: 5, message: 'Not valid YAML: Map keys must be unique' },
    ]);
  });
});

describe('costs', () => {
  it.each([
    'self.all(a, self.all(b, a == b))',
    `[self]${'.map(a, a + a)'.repeat(40)}.size() > 0`,
  ])('gives up on costly rule %#', rule => {
    expect(compileExpression(rule)(toCel(Array(2000).fill(1)))).toEqual({
      fault: 'unsupported',
      why: 'It costs too much to evaluate',
    });
  });

  it('gives up on a large pattern over a long text', () => {
    expect(() => re2('(.*a){1000}b').test('a'.repeat(100_000))).toThrow(
      'costs too much',
    );
  });

  it.each([
    ['(a+)+$', `${'a'.repeat(80)}! a`, `${'a'.repeat(80)}! [redacted]`],
    ['(?<=pin=)\\d+', 'pin=1234', 'pin=[redacted]'],
    ['pin:\\s\\d+', '😀 pin:\u00a012.', '😀 [redacted].'],
    ['<[^]*[>]', 'a <b\nc> d', 'a [redacted] d'],
  ])('redacts by the pattern %s', (pattern, text, expected) => {
    expect(createRedactor([pattern])(text)).toBe(expected);
  });
});
