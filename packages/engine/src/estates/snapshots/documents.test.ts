import fc from 'fast-check';
import { dump } from 'js-yaml';
import type { SnapshotDocument } from './documents';
import { jsonDocuments } from './jsonDocuments';
import { yamlDocuments } from './yamlDocuments';

const whole = (documents: Iterable<SnapshotDocument>) =>
  Array.from(documents, ({ value, items }) =>
    items ? { ...Object(value), items: [...items] } : value,
  );

const options = { seed: 13, numRuns: 200 };
const tricky = fc.string({
  unit: fc.constantFrom(
    ...'"\\[]{},*a \n',
    '\n- ',
    '\n---\n',
    'items:\n',
    '"items":[',
  ),
});
const lists = fc
  .array(
    fc.record({
      text: tricky,
      items: fc.array(tricky),
      rest: fc.jsonValue({ maxDepth: 2 }),
    }),
  )
  .map(items =>
    JSON.parse(JSON.stringify({ apiVersion: 'v1', items, kind: 'List' })),
  );

describe('a list that is read item by item', () => {
  it('is the list that was written', () => {
    fc.assert(
      fc.property(lists, fc.boolean(), (list, isTight) => {
        const json = JSON.stringify(list, null, isTight ? 0 : 4);
        const yaml = dump(list, { noArrayIndent: isTight });
        expect(whole(jsonDocuments(json + json))).toEqual([list, list]);
        expect(whole(yamlDocuments(`${yaml}---\n${yaml}`))).toEqual([
          list,
          list,
        ]);
      }),
      options,
    );
  });

  it('is refused if JSON.parse would refuse it', () => {
    const attempt = (read: () => unknown) => {
      try {
        return read();
      } catch {
        return 'refused';
      }
    };
    fc.assert(
      fc.property(
        lists,
        fc.nat(),
        fc.constantFrom('', ...'[]{},"\\'),
        (list, at, noise) => {
          const json = JSON.stringify(list);
          const cut = 1 + (at % (json.length - 1));
          const text = json.slice(0, cut) + noise + json.slice(cut + 1);
          expect(attempt(() => whole(jsonDocuments(text)))).toEqual(
            attempt(() => [JSON.parse(text)]),
          );
        },
      ),
      options,
    );
  });

  it('may have aliases from one item to another', () => {
    expect(
      whole(yamlDocuments('items:\n- &a {x: 1}\n- {<<: *a, y: 2}\n- 3\n')),
    ).toEqual([{ items: [{ x: 1 }, { x: 1, y: 2 }, 3] }]);
  });

  it.each([
    ['a: 1\n---\nitems:\n- a: 1\n- b: 1\n  b: 2\n', 'line 6 is not valid YAML'],
    ['items:\n- a\n- b\nkind: 1\nkind: 2\n', 'line 5 is not valid YAML'],
    ['['.repeat(100_000), 'limit of 128 levels'],
    ['&a [*a]', 'limit of 128 levels'],
    [
      `a: &a ${'x'.repeat(100_000)}\nb: [${'*a,'.repeat(100)}]`,
      'aliases expand',
    ],
  ])('names the fault of YAML %#', (text, message) => {
    expect(() => whole(yamlDocuments(text))).toThrow(message);
  });

  it.each([
    ['['.repeat(129), 'limit of 128 levels'],
    [`{"a":[${'1,'.repeat(2_000_001)}1]}`, 'limit of 2,000,000 values'],
  ])('names the fault of JSON %#', (text, message) => {
    expect(() => whole(jsonDocuments(text))).toThrow(message);
  });
});
