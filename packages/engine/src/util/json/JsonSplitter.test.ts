import fc from 'fast-check';
import { JsonSplitter } from './JsonSplitter';

function split(json: string, chunkSize: number) {
  const splitter = new JsonSplitter();
  const items: unknown[] = [];
  let rest = '';
  for (let start = 0; start < json.length; start += chunkSize) {
    for (const part of splitter.push(json.slice(start, start + chunkSize))) {
      if (part.type === 'item') items.push(JSON.parse(part.text));
      else rest += part.text;
    }
  }
  return { items, rest: JSON.parse(rest + splitter.remainder) };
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
  .tuple(mapping, fc.array(value, { maxLength: 5 }), mapping, fc.nat(2))
  .map(([before, items, metadata, indent]) =>
    JSON.stringify({ ...before, items, metadata }, null, indent),
  );
const runs = { seed: 1, numRuns: 300 };

describe('JsonSplitter', () => {
  it('gives what JSON.parse gives, wherever the chunks end', () => {
    fc.assert(
      fc.property(response, fc.integer({ min: 1, max: 200 }), (json, size) => {
        const whole = JSON.parse(json);
        expect(split(json, size)).toEqual({
          items: whole.items,
          rest: { ...whole, items: [] },
        });
      }),
      runs,
    );
  });

  it('takes no other key for `items`', () => {
    const json = JSON.stringify({ 'a"items': [1], b: { items: [2] } });
    expect(split(json, 3)).toEqual({ items: [], rest: JSON.parse(json) });
  });

  it('sets no limit unless asked, so that one deep object cannot hide a live list', () => {
    const json = `{"items":[${'['.repeat(200)}${']'.repeat(200)}]}`;
    expect(split(json, 50).items).toHaveLength(1);
    expect(() => [...new JsonSplitter({ hasLimits: true }).push(json)]).toThrow(
      'limit of 128 levels',
    );
  });

  it('never takes part of a response for all of it', () => {
    fc.assert(
      fc.property(response, fc.nat(), (json, end) => {
        expect(() => split(json.slice(0, end % json.length), 16)).toThrow(
          /JSON/,
        );
      }),
      runs,
    );
  });
});
