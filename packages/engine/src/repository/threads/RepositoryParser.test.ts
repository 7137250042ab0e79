import fs from 'node:fs';
import path from 'node:path';
import { functionPin, suiteScratch } from 'api-readiness-test-support';
import { listDirectory, loadDirectory } from '../directory';
import { RepositoryParser } from './RepositoryParser';

jest.setTimeout(120_000);

const scratch = suiteScratch();
const pin = (name: string) => functionPin(name, `example.org/${name}:v1.0.0`);

/** Makes every file look settled. */
function skipAhead(milliseconds = 5000): void {
  const now = Date.now() + milliseconds;
  jest.spyOn(Date, 'now').mockReturnValue(now);
}

afterEach(() => jest.restoreAllMocks());

describe('listing a folder', () => {
  it('gives no stamp to a file that was just written, whatever time it claims', async () => {
    const file = scratch.file('a.yaml', pin('a'));
    fs.utimesSync(file, 1000, 1000);
    const stamp = async () =>
      (await listDirectory(path.dirname(file))).files[0].stamp;
    jest.spyOn(Date, 'now').mockReturnValue(fs.statSync(file).ctimeMs + 1000);
    expect(await stamp()).toBeUndefined();
    skipAhead();
    expect(await stamp()).toBeDefined();
  });

  it('finds one file by the same rules as all', async () => {
    const folder = scratch.folder({
      '.gitignore': 'b.yaml',
      'x/a.yaml': '',
      'x/b.yaml': '',
      'x/a.yaml.md': '',
    });
    const find = async (only: string) =>
      (await loadDirectory(folder, [], { only })).map(file => file.path);
    expect(await find('x/a.yaml')).toEqual(['x/a.yaml']);
    expect(await find('x/b.yaml')).toEqual([]);
  });
});

describe('RepositoryParser', () => {
  const settings = { name: 'r', estates: [], redactPatterns: [] };

  it('parses only the downloaded files that have changed, even after an abort', async () => {
    // A parse holds the name that it was made with, which shows whether it was made again.
    const parser = new RepositoryParser(settings, () => undefined);
    const parse = async (names: string[], signal?: AbortSignal) => {
      const files = names.map((name, index) => ({
        path: `${index}.yaml`,
        bytes: Buffer.from(pin(name)),
      }));
      const { content } = await parser.parseFiles(files, signal);
      return content.pins.map(found => `${found.name} in ${found.repository}`);
    };
    expect(await parse(['a', 'b'])).toEqual(['a in r', 'b in r']);
    await expect(parse([], AbortSignal.abort())).rejects.toBeDefined();
    settings.name = 'later';
    expect(await parse(['a', 'c'])).toEqual(['a in r', 'c in later']);
  });

  it('renders an unchanged folder again at once after a failure, and then less often', async () => {
    const folder = scratch.folder({
      'a.yaml': pin('a'),
      'kustomization.yaml':
        'resources: [a.yaml]\npatches: [{ patch: nonsense }]',
    });
    const parser = new RepositoryParser(settings, () => undefined);
    const parse = async () => (await parser.parseFolder(folder, [])).content;
    skipAhead();
    const first = await parse();
    expect(first.problems[0].message).toContain('It was not rendered');
    const second = await parse();
    expect(second).not.toBe(first);
    expect(await parse()).toBe(second);
    skipAhead(2 * 60_000);
    expect(await parse()).not.toBe(second);
  });
});
