import { demoFiles } from 'api-readiness-test-support';
import fc from 'fast-check';
import { xrd } from '../../__testUtils__/definitions';
import { platformOf } from '../../__testUtils__/judge';
import { PassageIndex } from './PassageIndex';
import { searchApis, type SearchScope } from './searchApis';

const task = (id: string, title: string, body: string) =>
  `---\nid: ${id}\ntitle: ${title}\nstatus: To Do\nlabels: [api:Bucket]\n---\n${body}`;

const platform = platformOf({
  'bucket.yaml': xrd('Bucket', 'storage.example.org'),
  'queue.yaml': xrd('Queue', 'messaging.example.org'),
  'backlog/tasks/t-1.md': task(
    'T-1',
    'Count digits',
    `${'Filler here. '.repeat(9)}Cold storage costs (a lot) more.`,
  ),
  'backlog/tasks/t-2.md': task(
    'T-2',
    'Lower the costs',
    'Soon, perhaps.\n\nOr never.',
  ),
  'api-readiness.yaml': `
apis: [{ kind: Queue, owner: couriers }]
defects: [{ id: lost, title: Letters vanish, apis: [Queue], effect: blocks, explanation: The broker drops them. }]
narrowings: [{ id: short, title: Short retention, apis: [Queue], summary: One week at most. }]`,
});

const composition = (kind: string, source: string) => ({
  apiVersion: 'apiextensions.crossplane.io/v1',
  kind: 'Composition',
  metadata: { name: kind.toLowerCase() },
  spec: {
    compositeTypeRef: { apiVersion: 'example.org/v1', kind },
    pipeline: [{ functionRef: { name: 'function-kcl' }, input: { source } }],
  },
});

const stores = platformOf({
  'ledger.yaml': xrd('Ledger', 'example.org'),
  'ledger-composition.yaml': JSON.stringify(
    composition(
      'Ledger',
      'items = [{ apiVersion = "postgresql.cnpg.io/v1"\n kind = "Cluster" }]',
    ),
  ),
  'pg.yaml': xrd('PGCluster', 'example.org'),
  'mongo.yaml': xrd('MongoDBCluster', 'example.org'),
  'backup.yaml': xrd('BackupPolicy', 'example.org'),
  'cluster.yaml': xrd('Cluster', 'example.org'),
  'api-readiness.yaml': 'apis: [{ kind: BackupPolicy, tags: [Recovery] }]',
});

const demo = platformOf(demoFiles());

async function kindsFor(
  from: typeof platform,
  query: string,
  scope?: SearchScope,
) {
  const found = await searchApis(await from, query, scope);
  return found.map(({ api }) => api.kind);
}

describe('searchApis', () => {
  it.each([
    ['BUCK', 'Bucket', undefined],
    ['messaging', 'Queue', undefined],
    ['couriers', 'Queue', { type: 'owner', text: 'couriers' }],
    [
      'broker',
      'Queue',
      { type: 'defect', id: 'lost', text: 'The broker drops them.' },
    ],
    ['queue  week', 'Queue', { type: 'narrowing', id: 'short' }],
    ['costs', 'Bucket', { id: 'T-2', text: 'Lower the costs' }],
    ['perhaps soon', 'Bucket', { text: 'Soon, perhaps.' }],
    ['t-1', 'Bucket', { type: 'record', text: 'Count digits' }],
    [
      '(a lot)',
      'Bucket',
      { text: expect.stringMatching(/^….*costs \(a lot\) more\.$/) },
    ],
  ])('finds "%s" in %s', async (query, kind, match) => {
    expect(await searchApis(await platform, query)).toMatchObject([
      { api: { kind }, ...(match && { match }) },
    ]);
  });

  it.each(['git', 'default', '.*', '[', '\\', '""', 'constructor'])(
    'finds nothing for "%s"',
    async query => expect(await kindsFor(platform, query)).toEqual([]),
  );

  it.each([
    ['postgres', ['PGCluster', 'Ledger']],
    ['I need a PostgreSQL database', ['PGCluster', 'Ledger', 'MongoDBCluster']],
    ['mongo', ['MongoDBCluster']],
    ['mongodb', ['MongoDBCluster']],
    ['back up', ['BackupPolicy']],
    ['policies', ['BackupPolicy']],
    ['recovery', ['BackupPolicy']],
    ['ledgr', ['Ledger']],
    ['legder', ['Ledger']],
    ['Lédger nonsense', ['Ledger']],
    ['function-kcl', ['Ledger']],
  ])('ranks the APIs for "%s"', async (query, kinds) => {
    expect(await kindsFor(stores, query)).toEqual(kinds);
  });

  it('finds every database for "db", and puts an exact kind first', async () => {
    expect((await kindsFor(stores, 'db')).sort()).toEqual([
      'Ledger',
      'MongoDBCluster',
      'PGCluster',
    ]);
    expect((await kindsFor(stores, 'cluster'))[0]).toBe('Cluster');
  });

  it.each([
    ['git sync connection API', 'GrafanaProvisioningConnection'],
    ['Git-Sync', 'GrafanaProvisioningConnection'],
    ['"git sync"', 'GrafanaProvisioningConnection'],
    ['kro', 'WebService'],
    ['function-grafana', 'GrafanaProvisioningConnection'],
    ['postgres database', 'PostgresDatabase'],
  ])('finds "%s" on the demo', async (query, kind) => {
    expect((await kindsFor(demo, query)).slice(0, 3)).toContain(kind);
  });

  it('leaves out an API that a record only mentions', async () => {
    const { records } = await demo;
    const record = records.find(({ relatedApis }) => relatedApis.length);
    const found = await searchApis(await demo, record?.id ?? '');
    expect(found.map(({ api }) => api.id)).toEqual(record?.apis);
  });

  it('follows the findings, and ranks only the listed APIs', async () => {
    const saying = (message: string): SearchScope => ({
      findingsOf: ({ kind }) => (kind === 'Ledger' ? [message] : []),
    });
    expect(await kindsFor(stores, 'quota', saying('Over quota.'))).toEqual([
      'Ledger',
    ]);
    expect(await kindsFor(stores, 'quota', saying('Denied.'))).toEqual([]);
    expect(
      await kindsFor(stores, 'pgcluster postgres', {
        isListed: ({ kind }) => kind !== 'PGCluster',
      }),
    ).toEqual(['Ledger']);
  });

  it('indexes a platform once', async () => {
    await kindsFor(stores, 'one');
    const add = jest.spyOn(PassageIndex.prototype, 'add');
    await kindsFor(stores, 'two');
    expect(add).not.toHaveBeenCalled();
    add.mockRestore();
  });

  it('answers any text', () =>
    fc.assert(
      fc.asyncProperty(fc.string({ unit: 'binary' }), async query => {
        const kinds = await kindsFor(demo, query);
        expect(new Set(kinds).size).toBe(kinds.length);
      }),
      { seed: 1, numRuns: 100 },
    ));
});
