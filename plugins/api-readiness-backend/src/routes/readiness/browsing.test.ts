import fs from 'node:fs';
import path from 'node:path';
import {
  DATABASE_API,
  demoFiles,
  suiteScratch,
} from 'api-readiness-test-support';
import { DEMO, demoEstate, startPlugin } from '../../__testUtils__/backend';

const scratch = suiteScratch();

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
    const { rows } = await get('/overview?q=Git+Sync&estate=staging');
    expect(rows.map(row => [row.id, row.match, row.estates])).toEqual(
      items.map(({ id, match, estates: { staging } }) => [
        id,
        match,
        { staging: { verdict: staging.verdict, reason: staging.reason } },
      ]),
    );
    expect((await get('/apis?q=+')).total).toBe((await get('/apis')).total);
    await call('get', `/apis?q=${'a'.repeat(1001)}`).expect(400);
    await backend.stop();
  });

  it('searches findings, and hides an internal API on request', async () => {
    const repository = scratch.folder({
      ...demoFiles(),
      'api-readiness.yaml':
        'apis: [{ kind: GrafanaStack, internal: true, unusable: Mothballed }]',
    });
    const { get, sync, backend } = await startPlugin({
      repositories: [{ path: repository }],
      estates: [demoEstate('prod-eu')],
    });
    await sync();
    expect((await get('/overview?q=mothballed')).rows).toMatchObject([
      { kind: 'GrafanaStack', internal: true, match: { type: 'finding' } },
    ]);
    expect((await get('/overview?q=mothballed&internal=hide')).rows).toEqual(
      [],
    );
    expect((await get('/apis?internal=hide')).total).toBe(
      (await get('/apis')).total - 1,
    );
    await backend.stop();
  });
});

describe('GET /inventory', () => {
  it('has a digest that follows what the APIs are, and not their verdicts', async () => {
    const repository = scratch.folder(demoFiles());
    const { get, sync, backend } = await startPlugin({
      repositories: [{ path: repository }],
      estates: [demoEstate('prod-eu')],
    });
    expect((await get('/inventory')).isComplete).toBe(false);
    const inventoryWith = async (settings: string) => {
      fs.writeFileSync(
        path.join(repository, 'api-readiness.yaml'),
        `apis: [{ kind: GrafanaStack, ${settings} }]`,
      );
      await sync();
      return get('/inventory');
    };
    const first = await inventoryWith('title: Stack');
    expect(first).toMatchObject({
      isComplete: true,
      estates: [{ name: 'prod-eu' }],
    });
    expect(await inventoryWith('title: Stack, unusable: Gone')).toEqual(first);
    expect(await inventoryWith('title: Stack, internal: true')).not.toEqual(
      first,
    );
    const query = '?include=schema&internal=hide';
    expect((await get(`/apis${query}`)).items).toMatchObject(
      (await get(`/inventory/apis${query}`)).items,
    );
    await backend.stop();
  });
});

describe('a register that names a kind which no readable source defines', () => {
  it('leaves the unreadable estate alone unknown, until the kind proves a mistake', async () => {
    const snapshot = path.join(scratch.folder(), 'lab.yaml');
    const repository = scratch.folder({
      ...demoFiles(),
      'api-readiness.yaml':
        'apis: [{ kind: Telescope, unusable: Not yet }, { kind: GrafanaStack, unusable: Withdrawn }]',
    });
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
  });
});

describe('a kind that is in two groups', () => {
  it('has its group in the APIs, the estates and the evidence', async () => {
    const repository = scratch.folder({
      ...demoFiles(),
      'api-readiness.yaml':
        'apis: [{ kind: PostgresDatabase, group: rival.test }]',
    });
    const { get, sync, backend } = await startPlugin({
      repositories: [{ path: repository }],
      estates: [demoEstate('prod-us')],
    });
    await sync();
    const shown = [
      await get(`/apis/${DATABASE_API}`),
      (await get('/estates/prod-us')).apis.find(
        ({ id }) => id === DATABASE_API,
      ),
      (await get(`/evidence?api=${DATABASE_API}`)).items[0],
    ];
    expect(shown.map(({ label }) => label)).toEqual(
      Array(3).fill('PostgresDatabase (platform.example.org)'),
    );
    await backend.stop();
  });
});
