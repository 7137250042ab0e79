import { Readable } from 'node:stream';
import fc from 'fast-check';
import type { Mapping } from '../../util/json/values';
import { parseJson, readPage } from './responses';

async function read(json: string, chunkSize: number) {
  const bytes = Buffer.from(json);
  const chunks = [];
  for (let start = 0; start < bytes.length; start += chunkSize)
    chunks.push(bytes.subarray(start, start + chunkSize));
  const items: Mapping[] = [];
  const rest = await readPage(Readable.from(chunks), some =>
    items.push(...some),
  );
  return { items, rest: parseJson(rest) };
}

const plain = (size: number) => ({ metadata: { name: 'é😀'.repeat(size) } });
/** Lists whose entries begin as the page's items do. */
const decoys = (size: number) => Array.from({ length: 20 }, () => plain(size));
const item = fc.oneof(
  fc.nat(2000).map(plain),
  fc.nat(1500).map(size => ({ ...plain(1), items: decoys(size) })),
  fc
    .nat(2000)
    .map(size => ({ ...plain(1), text: ',{"metadata":{'.repeat(size) })),
  fc.constant({ other: true }),
);
const page = fc.record({
  before: fc.nat(1500).map(decoys),
  items: fc.array(item, { maxLength: 30, size: 'max' }),
  after: fc.nat(1500).map(decoys),
});
const chunkSize = fc.integer({ min: 1000, max: 100_000 });
const runs = { seed: 1, numRuns: 40 };

describe('readPage', () => {
  it('gives what JSON.parse gives, though other lists look like its items', () =>
    fc.assert(
      fc.asyncProperty(page, chunkSize, async (whole, size) => {
        const { items, rest } = await read(JSON.stringify(whole), size);
        expect(JSON.stringify(items)).toBe(JSON.stringify(whole.items));
        expect(rest).toEqual({ ...whole, items: [] });
      }),
      runs,
    ));

  it('refuses a page that is cut off, or has a broken item in the middle', async () => {
    const json = JSON.stringify({
      items: [...decoys(2), { metadata: { name: null } }, ...decoys(2)],
    });
    for (const broken of [json.slice(0, -2), json.replace('null', 'nul')])
      await expect(read(broken, 100)).rejects.toThrow('is not JSON');
  });
});
