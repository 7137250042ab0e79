import fc from 'fast-check';
import { ListSplitter } from './ListSplitter';

function split(bytes: Buffer, chunkSize: number) {
  const splitter = new ListSplitter();
  const items: unknown[] = [];
  for (let start = 0; start < bytes.length; start += chunkSize) {
    const texts = splitter.push(bytes.subarray(start, start + chunkSize));
    items.push(...texts.map(text => JSON.parse(text)));
  }
  return { items, rest: JSON.parse(splitter.rest) };
}

const awkward = fc.string({
  unit: fc.constantFrom(...'"\\{}[],:é€😀a', '"items":['),
});
const value = fc.oneof(
  fc.jsonValue({ maxDepth: 3 }),
  awkward,
  fc.constant({ items: [{ nested: true }] }),
);
const mapping = fc.dictionary(awkward, value, { maxKeys: 4 });
const response = fc
  .tuple(mapping, fc.array(mapping, { maxLength: 5 }), mapping, fc.nat(2))
  .map(([before, items, metadata, indent]) =>
    Buffer.from(JSON.stringify({ ...before, items, metadata }, null, indent)),
  );
const runs = { seed: 1, numRuns: 300 };

describe('ListSplitter', () => {
  it('gives what JSON.parse gives, wherever the chunks end', () => {
    fc.assert(
      fc.property(response, fc.integer({ min: 1, max: 200 }), (bytes, size) => {
        const whole = JSON.parse(bytes.toString());
        expect(split(bytes, size)).toEqual({
          items: whole.items,
          rest: { ...whole, items: whole.items.map(() => null) },
        });
      }),
      runs,
    );
  });

  it('never takes part of a response for all of it', () => {
    fc.assert(
      fc.property(response, fc.nat(), (bytes, end) => {
        expect(() => split(bytes.subarray(0, end % bytes.length), 16)).toThrow(
          /JSON/,
        );
      }),
      runs,
    );
  });
});
