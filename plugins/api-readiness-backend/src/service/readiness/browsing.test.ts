import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { DEMO_PLATFORM } from 'api-readiness-test-support';
import { DEMO, demoEstate, startPlugin } from '../../__testUtils__/backend';

jest.setTimeout(60_000);

describe('GET /apis?q=', () => {
  it('finds an API by the words of its record, and says so', async () => {
    const { get, call, sync, backend } = await startPlugin(DEMO);
    await sync();
    const { items, total } = await get('/apis?q=Git+Sync');
    expect(total).toBe(items.length);
    expect(items).toMatchObject([
      {
        kind: expect.stringContaining('Connection'),
        match: { type: 'record', text: 'Git Sync connections are refused' },
      },
      {
        kind: expect.stringContaining('Repository'),
        match: { text: expect.stringMatching(/git.*sync/i) },
      },
    ]);
    expect((await get('/apis?q=+')).total).toBe((await get('/apis')).total);
    await call('get', `/apis?q=${'a'.repeat(1001)}`).expect(400);
    await backend.stop();
  });
});

describe('a register that names a kind which no readable source defines', () => {
  it('leaves the unreadable estate alone unknown, until the kind proves a mistake', async () => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'browsing-'));
    const [repository, snapshot] = ['platform', 'lab.yaml'].map(name =>
      path.join(folder, name),
    );
    fs.cpSync(DEMO_PLATFORM, repository, { recursive: true });
    fs.writeFileSync(
      path.join(repository, 'api-readiness.yaml'),
      'apis: [{ kind: Telescope, unusable: Not yet }, { kind: GrafanaStack, unusable: Withdrawn }]',
    );
    const { get, sync, backend } = await startPlugin({
      repositories: [{ path: repository }],
      estates: [demoEstate('prod-eu'), { name: 'lab', snapshot }],
    });
    const settle = async () => {
      // What one round finds of an estate, the next applies to the others.
      for (let round = 0; round < 3; round++) await sync();
      const { estates } = await get('/apis/grafanastacks.platform.example.org');
      const { repositories, problems } = await get('/platform');
      return {
        verdicts: [estates['prod-eu'].verdict, estates.lab.verdict],
        register: repositories[0].register,
        problem: problems[0].message,
      };
    };
    expect(await settle()).toEqual({
      verdicts: ['blocked', 'unknown'],
      register: 'current',
      problem: expect.stringContaining('may be defined on lab'),
    });

    fs.copyFileSync(demoEstate('prod-eu').snapshot, snapshot);
    expect(await settle()).toMatchObject({
      verdicts: ['unknown', 'unknown'],
      register: 'broken',
    });
    await backend.stop();
    fs.rmSync(folder, { recursive: true });
  });
});
