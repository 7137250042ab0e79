import fc from 'fast-check';
import { stringify } from 'yaml';
import { parseYaml } from 'backstage-plugin-api-readiness-common/internal';
import { editYaml } from './editYaml';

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

  // Each value is what kubectl reads.
  it.each([
    ['a: [cat, -]', { a: ['cat', '-'] }],
    ['a: [-,-, {b: -, c: [-]}]', { a: ['-', '-', { b: '-', c: ['-'] }] }],
    ['b:\n  a: [\nx,\n\tz\n]\n  c: 1', { b: { a: ['x', 'z'], c: 1 } }],
    ['b:\n- a: {\n  "x": 1\n}', { b: [{ a: { x: 1 } }] }],
    ['b:\n  a: "x\nz"\n  c: |\n    -\n', { b: { a: 'x z', c: '-\n' } }],
    ['a: "x"# c', { a: 'x' }],
    ['a: "it\\\'s \\\\\'"', { a: "it's \\'" }],
    ['a: &x k\n*x: 1', { a: 'k', k: 1 }],
  ])('reads %j as kubectl does', (text, value) => {
    expect(parseYaml(`${text}\n---\nnext: 1`)).toMatchObject({
      documents: [{ value }, { line: text.split('\n').length + 2 }],
      errors: [],
    });
  });

  it.each([
    ['a: 1\nb: [- x]', 2],
    ['a:\n  b: "x\nc: 2\nd: 3', 2],
    ['a: [x\nb: 1\nc: 2', 2],
  ])('still refuses %j, at line %d', (text, line) => {
    expect(parseYaml(text)).toMatchObject({
      documents: [],
      errors: [{ line }],
    });
  });

  it('reads JSON under a key, however it is indented', () => {
    fc.assert(
      fc.property(fc.array(fc.jsonValue({ maxDepth: 3 })), generated => {
        const json = JSON.stringify(generated, null, 1);
        const { documents } = parseYaml(`a:\n    b: ${json}\n    c: [-]`);
        expect(documents[0].value).toEqual({
          a: { b: JSON.parse(json), c: ['-'] },
        });
      }),
      { seed: 11, numRuns: 100 },
    );
  });

  it('edits what only kubectl accepts', () => {
    expect(
      editYaml('a:\n  run: [cat, -]\n  args: [\n  x\n]\n  size: 1\n', [
        { op: 'set', path: ['a', 'size'], value: 2 },
      ]),
    ).toBe('a:\n  run: [cat, -]\n  args: [\n  x\n]\n  size: 2\n');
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

  it('reads back what was written, with aliases', () => {
    fc.assert(
      fc.property(fc.array(fc.jsonValue({ maxDepth: 3 })), generated => {
        const value = JSON.parse(JSON.stringify(generated));
        const { documents, errors } = parseYaml(stringify([value, value]));
        expect([errors, documents[0].value]).toEqual([[], [value, value]]);
      }),
      { seed: 11, numRuns: 200 },
    );
  });
});
