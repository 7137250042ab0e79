import fc from 'fast-check';
import { stringify } from 'yaml';
import { editYaml, splitDocuments } from './editYaml';
import { parseYaml } from 'backstage-plugin-api-readiness-common/internal';

const set = (path, value) => ({ op: 'set', path: path.split('.'), value });
const remove = (...path) => ({ op: 'delete', path });
const append = (path, value) => ({
  op: 'append',
  path: path.split('.'),
  value,
});
const edit = (text, ...edits) => editYaml(text, edits, { asKubectl: true });
const read = text => parseYaml(text, { asKubectl: true }).documents[0].value;

describe('editYaml', () => {
  it.each([
    ['a comment', 'a:   1 # why\nb: 2\n', set('a', 3), 'a:   3 # why\nb: 2\n'],
    ['quotes', `a: 'x'\n`, set('a', 'z'), `a: 'z'\n`],
    [
      'a BOM, CRLF and no last break',
      '\uFEFFa: 1\r\nb: 2',
      set('c.d', 'no'),
      '\uFEFFa: 1\r\nb: 2\r\nc:\r\n  d: "no"',
    ],
    [
      "kubectl's values",
      'm: 0400\no: yes\np: 12345678901234567890\nq: 1\n',
      set('q', 2),
      'm: 0400\no: yes\np: 12345678901234567890\nq: 2\n',
    ],
    [
      'the other lines of a block',
      'a: | # c\n    x\n    z\n\nb: 1\n',
      set('a', 'x\nw\n'),
      'a: | # c\n    x\n    w\n\nb: 1\n',
    ],
    [
      'a comment below new text',
      'a: x\n\n    # c\n',
      set('a', 'p\nq\n'),
      'a: "p\\nq\\n"\n\n    # c\n',
    ],
    [
      'an empty value',
      'a: # c\nb: 1\n',
      append('a', 'x'),
      'a: # c\n  - x\nb: 1\n',
    ],
    [
      'an unindented list',
      'a:\n- x\n# end\n',
      append('a', { b: [1] }),
      'a:\n- x\n- b:\n  - 1\n# end\n',
    ],
    ['a dash', '- a: 1\n  b: 2\n', remove(0, 'a'), '- b: 2\n'],
    [
      'an emptied list',
      'a: # c\n  - x\nb: 1\n',
      remove('a', 0),
      'a: [] # c\nb: 1\n',
    ],
    [
      'a flow list',
      'a: [x, z] # c\n',
      append('a', 'p, q'),
      'a: [x, z, "p, q"] # c\n',
    ],
    ['a flow map', 'a: { b: 1, c: 2 }\n', remove('a', 'c'), 'a: { b: 1 }\n'],
    [
      'JSON',
      '{\n  "a": 1\n}\n',
      set('b', 'x'),
      '{\n  "a": 1,\n  "b": "x"\n}\n',
    ],
    [
      "an item's own comment",
      'a:\n  - name: p # 1\n    v: 1\n  - name: q # 2\n    v: 2\n',
      set('a', [{ name: 'q', v: 3 }]),
      'a:\n  - name: q # 2\n    v: 3\n',
    ],
    [
      'the value of an alias',
      'a: &v 1\nb: *v\n',
      set('a', 2),
      'a: &v 2\nb: 1\n',
    ],
    [
      'a merge',
      'a: &v\n  p: 1\nb:\n  <<: *v\n',
      set('b.p', 2),
      'a: &v\n  p: 1\nb:\n  <<: *v\n  p: 2\n',
    ],
    [
      'what was merged',
      'a: &v\n  p: 1\nb:\n  <<: *v\n  q: 2\n',
      remove('a'),
      'b:\n  q: 2\n  p: 1\n',
    ],
    ['text without its tag', 'a: !!str 1\n', set('a', 2), 'a: 2\n'],
  ])('keeps %s', (_, text, change, expected) =>
    expect(edit(text, change)).toBe(expected),
  );

  it('says why it cannot', () => {
    expect(() => edit('a: 1\na: 2\n', set('a', 3))).toThrow(/Line 2.*unique/);
    expect(() => edit('a: 1\n---\nb: 1\n', set('a', 3))).toThrow(
      /one document/,
    );
    expect(() => edit('a: 1\n', append('a', 3))).toThrow('a is not a list.');
  });

  it('splits a file into its documents', () =>
    expect(splitDocuments('a: |\n  ---\n--- # b\nb: 1\n...\nc: 1')).toEqual([
      'a: |\n  ---\n',
      '--- # b\nb: 1\n...\n',
      'c: 1',
    ]));

  const key = fc.constantFrom('a', 'b', 'c', 'name', 'on', 'x/y.z', 'k: v');
  const scalar = fc.oneof(
    fc.constantFrom(
      null,
      true,
      0,
      1.5,
      '',
      'no',
      '010',
      ' p',
      'p\nq',
      'p\nq\n',
      '# c',
      "it's",
      '*x',
      '- ',
      'é,]',
    ),
    fc.string({ maxLength: 5 }),
  );
  const { value: anyValue } = fc.letrec(tie => ({
    value: fc.oneof(
      { maxDepth: 3 },
      scalar,
      fc.array(tie('value'), { maxLength: 4 }),
      fc.dictionary(key, tie('value'), { maxKeys: 4, noNullPrototype: true }),
    ),
  }));
  const style = fc.record({
    indent: fc.constantFrom(2, 4),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom('any', 'any', 'flow'),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_DOUBLE'),
    lineWidth: fc.constantFrom(0, 30),
    eol: fc.constantFrom('\n', '\r\n'),
  });

  const pathsIn = (value, path = []) => [
    { path, value },
    ...(typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([step, item]) =>
          pathsIn(item, [...path, Array.isArray(value) ? Number(step) : step]),
        )
      : []),
  ];

  it('gives the wanted value, and leaves the bytes of every other entry', () =>
    fc.assert(
      fc.property(
        anyValue,
        anyValue,
        anyValue,
        style,
        (other, before, after, { eol, ...options }) => {
          const write = (name, value) =>
            `# About ${name}\n${name}:  # here\n${stringify([value], { ...options, compat: 'yaml-1.1' }).replace(/^(?=.)/gm, '  ')}\n`.replaceAll(
              '\n',
              eol,
            );
          const [head, tail] = [write('head', other), write('tail', other)];
          const text = head + write('it', before) + tail;
          fc.pre(parseYaml(text).errors.length === 0);
          const result = edit(text, set('it', [after]));
          expect(read(result)).toEqual({ ...read(text), it: [after] });
          expect(result.startsWith(`${head}# About it${eol}it:  # here`)).toBe(
            true,
          );
          expect(result.endsWith(tail)).toBe(true);
          expect(result.replaceAll(eol, '')).not.toMatch(/[\r\n]/);
        },
      ),
      { seed: 13, numRuns: 300 },
    ));

  it('sets, deletes and appends at any path, among comments', () => {
    const op = fc.constantFrom('set', 'delete', 'append');
    fc.assert(
      fc.property(
        fc.array(anyValue, { minLength: 2, maxLength: 3 }),
        anyValue,
        op,
        fc.nat(),
        style,
        (list, value, name, choice, { eol, ...options }) => {
          const plain = stringify({ list }, { ...options, compat: 'yaml-1.1' });
          const commented = plain.replace(/(?<=[\w,])$/gm, ' # c');
          const text = (
            parseYaml(commented).errors.length > 0 ? plain : commented
          ).replaceAll('\n', eol);
          fc.pre(parseYaml(text).errors.length === 0);
          const wanted = read(text);
          const paths = pathsIn(wanted)
            .slice(1)
            .filter(at => name !== 'append' || Array.isArray(at.value));
          const { path } = paths[choice % paths.length];
          const [holder, step] = [
            path.slice(0, -1).reduce((at, next) => at[next], wanted),
            path.at(-1),
          ];
          if (name === 'set') holder[step] = value;
          else if (name === 'append') holder[step].push(value);
          else if (Array.isArray(holder)) holder.splice(step, 1);
          else delete holder[step];
          expect(read(edit(text, { op: name, path, value }))).toEqual(wanted);
        },
      ),
      { seed: 13, numRuns: 400 },
    );
  });

  it('changes one line for one value, wherever it is', () => {
    fc.assert(
      fc.property(anyValue, fc.nat(), (value, choice) => {
        const root = { first: 1, value };
        const choices = pathsIn(root).filter(
          at => typeof at.value !== 'object' && !/\n/.test(at.value),
        );
        const { path } = choices[choice % choices.length];
        const lines = stringify(root, { compat: 'yaml-1.1' }).split('\n');
        const changed = edit(lines.join('\n'), {
          op: 'set',
          path,
          value: 'changed',
        }).split('\n');
        expect(changed.filter((line, index) => line !== lines[index])).toEqual([
          expect.stringContaining('changed'),
        ]);
      }),
      { seed: 13, numRuns: 300 },
    );
  });
});
