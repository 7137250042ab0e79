import fs from 'node:fs';
import path from 'node:path';
import {
  grafanaEstate,
  listOf,
  suiteScratch,
} from 'api-readiness-test-support';
import { loadSnapshot } from './load';

const scratch = suiteScratch();
const list = listOf(grafanaEstate());
const load = (location: string) =>
  loadSnapshot(location, { crds: [], rules: [] });

describe('loadSnapshot', () => {
  it('reads a ConfigMap volume once, and is not caught by a loop', async () => {
    const root = scratch.folder({ '..data/all.json': list });
    fs.symlinkSync('..data/all.json', path.join(root, 'all.json'));
    fs.symlinkSync('.', path.join(root, 'loop'));
    const reading = await load(root);
    expect(reading).toHaveProperty('observation');
    expect(reading).toEqual(await load(path.join(root, '..data/all.json')));
  });

  it('believes an empty list only if it was saved with the other files', async () => {
    const root = scratch.folder({
      'apis.json': list,
      'instances.json': listOf([]),
    });
    expect(await load(root)).toHaveProperty('observation');
    const earlier = new Date(Date.now() - 60 * 60_000);
    fs.utimesSync(path.join(root, 'apis.json'), earlier, earlier);
    expect(await load(root)).toMatchObject({
      error: {
        detail: expect.stringMatching(
          /instances.json: it lists no objects.*delete the file/,
        ),
      },
    });
  });

  it('follows no link out of a folder', async () => {
    const root = scratch.folder({ 'a.json': list });
    fs.symlinkSync(scratch.file('other.json', list), path.join(root, 'b.json'));
    expect(await load(root)).toMatchObject({
      error: {
        detail: expect.stringContaining('b.json: this link leads outside'),
      },
    });
  });

  it('refuses a device', async () => {
    expect(await load('/dev/zero')).toMatchObject({
      error: { detail: '/dev/zero: it is a device' },
    });
  });
});
