import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { createServiceFactory } from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef } from '@backstage/backend-plugin-api/alpha';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { actionsRegistryServiceMock } from '@backstage/backend-test-utils/alpha';
import { ScmIntegrations } from '@backstage/integration';
import { notificationService } from '@backstage/plugin-notifications-node';
import {
  connection,
  CONNECTION_API,
  erroring,
  GitHost,
  grafanaEstate,
  listOf,
  object,
  ready,
  REFUSAL,
  suiteScratch,
} from 'api-readiness-test-support';
import { DEMO, startPlugin } from '../../__testUtils__/backend';
import { describeOnEachDatabase } from '../../__testUtils__/databases';
import { daysAgo } from '../../state/columns';
import { MIGRATIONS, openStores } from '../../state/openStores';
import { HostClient } from '../../hosts/HostClient';
import { Journal } from '../../pullRequests/Journal';
import { Proposer } from '../../pullRequests/Proposer';
import { nextPoll } from '../../pullRequests/records';
import { TrackingService, versionOf } from './TrackingService';

jest.setTimeout(180_000);

const FILE = 'requests/team/git.yaml';
const USER = 'user:default/mock';
const scratch = suiteScratch();

function atGeneration(generation: number, observedGeneration: number) {
  const root = ready().map(item => ({ ...item, observedGeneration }));
  const objects = connection('team/git', { root });
  objects[0].metadata.generation = generation;
  return objects;
}

describeOnEachDatabase('following requests', open => {
  let knex;
  let stores;
  let host;
  let url;
  let config;
  let snapshot;
  let send;
  let actions;
  let plugins = [];

  async function start() {
    actions = actionsRegistryServiceMock();
    const features = [
      [notificationService, { send }],
      [actionsRegistryServiceRef, actions],
    ].map(([service, value]) =>
      createServiceFactory({ service, deps: {}, factory: () => value }),
    );
    const estate = {
      name: 'lab',
      snapshot,
      requests: { url, path: 'requests' },
    };
    plugins.push(
      await startPlugin(
        { ...DEMO, estates: [estate] },
        { knex, config, features },
      ),
    );
  }
  const stop = () =>
    Promise.all(plugins.splice(0).map(({ backend }) => backend.stop()));
  const list = async () => (await plugins[0].get('/requests')).items;
  const stages = async () => (await list()).map(({ stage }) => stage);
  const told = () =>
    send.mock.calls
      .map(([notification]) => notification)
      .filter(({ payload }) => payload.link.endsWith('/requests'))
      .map(
        ({ recipients, payload }) =>
          `${recipients.entityRef}: ${payload.title}`,
      );
  const polls = () =>
    host.requests.filter(request => /pulls\/\d+$/.test(request.url));

  async function become(objects = []) {
    // A poll is due only after a part of the request's age has passed.
    await knex('pull_requests').whereNotNull('due_at').update({ due_at: 0 });
    fs.writeFileSync(snapshot, listOf([...grafanaEstate(), ...objects]));
    // The file system's clock may lag, and date the snapshot before the request.
    fs.utimesSync(snapshot, new Date(), new Date());
    // The scheduler runs a global task on one replica at a time.
    for (const plugin of plugins) await plugin.sync();
  }

  const requestOf = (more = {}) => ({
    requester: USER,
    operation: 'create',
    api: CONNECTION_API,
    estate: 'lab',
    kind: 'Connection',
    namespace: 'team',
    name: 'git',
    file: FILE,
    requestedAt: new Date().toISOString(),
    ...more,
  });
  const record = (more = {}) =>
    stores.requests.add({ id: randomUUID(), ...requestOf(more) });

  async function propose(operation: string) {
    const repository = new HostClient(
      ScmIntegrations.fromConfig(mockServices.rootConfig({ data: config })),
    ).repositoryAt(url);
    const before = versionOf(await stores.instances.find(requestOf()));
    return new Proposer(
      new Journal(stores, mockServices.logger.mock()),
    ).propose({
      repository,
      source: 'estate lab',
      author: USER,
      request: requestOf({ operation, before }),
      name: operation,
      title: operation,
      description: '',
      changes: [
        {
          path: FILE,
          content: operation === 'delete' ? null : operation,
          expectedRevision: (await repository.readFile(FILE))?.revision ?? null,
        },
      ],
    });
  }

  beforeEach(async () => {
    [knex, host, send, plugins] = [
      await open(),
      await GitHost.start(),
      jest.fn(),
      [],
    ];
    url = `http://${host.host}/acme/gitops`;
    config = { integrations: { github: [host.integration('github')] } };
    snapshot = scratch.file('lab.json', listOf(grafanaEstate()));

    // Every test starts from the tables of before, with a row in them.
    const migrations = { directory: MIGRATIONS };
    while (!(await knex.schema.hasTable('replicas')))
      await knex.migrate.up(migrations);
    await knex('notices').insert({ key: 'kept', body: '{"state":"a"}' });
    stores = await openStores(mockServices.database({ knex }));
  });
  afterEach(async () => {
    await stop();
    host.stop();
  });

  it('migrates both ways, and keeps requests only for the retention', async () => {
    await record();
    await record({ name: 'old', requestedAt: daysAgo(91) });
    await stores.requests.prune(daysAgo(90));
    expect(await knex('requests').pluck('name')).toEqual(['git']);
    await knex.migrate.rollback({ directory: MIGRATIONS });
    expect(await knex.schema.hasTable('requests')).toBe(false);
    expect(await knex('notices').pluck('key')).toEqual(['kept']);
  });

  it('follows a create, an edit and a delete, and notifies once across a restart and two replicas', async () => {
    await start();
    await propose('create');
    await become();
    await become();
    expect([await stages(), polls().map(({ status }) => status)]).toEqual([
      ['open'],
      [200, 304],
    ]);
    host.merge();
    await become();
    expect(await stages()).toEqual(['merged']);

    const failing = connection('team/git', { child: erroring(REFUSAL) });
    await become(failing);
    expect(await list()).toMatchObject([
      {
        stage: 'failing',
        step: { who: expect.any(String) },
        details: { cause: { kind: 'ConnectionV0Alpha1', message: REFUSAL } },
      },
    ]);
    await stop();
    await start();
    await become(failing);
    await start();
    await become(failing);
    expect(polls()).toHaveLength(3);

    await propose('edit');
    host.merge();
    await become(atGeneration(2, 1));
    expect(await stages()).toEqual(['arrived', 'superseded']);
    await become(atGeneration(2, 2));
    await become(atGeneration(2, 2));
    expect(await stages()).toEqual(['ready', 'superseded']);

    await propose('delete');
    host.merge();
    fs.writeFileSync(snapshot, '{');
    await plugins[0].sync();
    expect((await stages())[0]).toBe('unknown');
    await become();
    expect((await stages())[0]).toBe('gone');
    expect(told()).toEqual([
      `${USER}: Connection team/git is failing on lab`,
      `${USER}: Connection team/git is ready on lab`,
    ]);
    expect(await knex('requests').where({ is_followed: true })).toEqual([]);
  });

  it('notifies once when an edit mends a failing create', async () => {
    await start();
    await propose('create');
    host.merge();
    await become(connection('team/git', { child: erroring(REFUSAL) }));
    await propose('edit');
    host.merge();
    await become(atGeneration(2, 2));
    expect(told()).toEqual(
      ['failing', 'ready'].map(
        stage => `${USER}: Connection team/git is ${stage} on lab`,
      ),
    );
  });

  it('does not give an instance to someone who only announced its name', async () => {
    const other = 'user:default/other';
    await start();
    await propose('create');
    await record({ requester: other });
    host.merge();
    const objects = connection('team/git');
    objects[0].metadata.creationTimestamp = new Date().toISOString();
    await become(objects);
    expect([
      await stores.requests.madeBy(USER),
      await stores.requests.madeBy(other),
    ]).toMatchObject([[{ name: 'git' }], []]);
  });

  it('looks only at requests whose instance has changed', async () => {
    await start();
    await become();
    for (const name of ['git', 'a', 'b']) await record({ name });
    await become();
    const looks = jest.spyOn(TrackingService.prototype, 'factsOf');
    await become();
    await become(connection('team/git'));
    expect(looks.mock.calls.map(([{ name }]) => name)).toEqual(['git']);
    looks.mockRestore();
  });

  it("keeps an instance's requester past the retention, until the instance is made anew", async () => {
    const madeAt = (creationTimestamp: string) => {
      const objects = connection('team/git');
      Object.assign(objects[0].metadata, {
        creationTimestamp,
        uid: creationTimestamp,
      });
      return objects;
    };
    const made = async () =>
      (await stores.requests.madeBy(USER)).map(({ name }) => name);
    await start();
    await propose('create');
    await become();
    expect(await made()).toEqual([]);
    host.merge();
    await become();
    expect(await made()).toEqual(['git']);
    await become(madeAt('2026-01-01T00:00:00Z'));
    await stores.requests.prune(daysAgo(-1));
    expect(await made()).toEqual(['git']);
    await become(madeAt('2026-02-02T00:00:00Z'));
    await stores.requests.prune(daysAgo(-1));
    expect([await made(), await knex('requests')]).toEqual([[], []]);
  });

  it('migrates the requests and actions that 0.2.0 stored', async () => {
    const migrations = { directory: MIGRATIONS };
    while (await knex.schema.hasColumn('instances', 'name'))
      await knex.migrate.down(migrations);
    const opened = (number, state) => ({
      url: `${url}/pull/${number}`,
      number,
      state,
    });
    const requests = [
      requestOf({
        id: 'a',
        pullRequest: opened(1, 'merged'),
        host: { checkedAt: daysAgo(0), mergeCommit: 'abc' },
        arrivedAt: daysAgo(0),
        told: ['ready'],
      }),
      requestOf({ id: 'b', name: 'other', pullRequest: opened(2, 'closed') }),
    ];
    for (const request of requests)
      await knex('requests').insert({
        id: request.id,
        requester: USER,
        target: 'x',
        requested_at: request.requestedAt,
        is_followed: false,
        body: JSON.stringify(request),
      });
    await knex('instances').insert({
      id: 'i',
      estate: 'lab',
      api: CONNECTION_API,
      namespace: 'team',
      state: 'healthy',
      sort_key: '6 lab team git i',
      body: JSON.stringify({ createdAt: daysAgo(1) }),
    });
    const action = { item: 'api:a', type: 'mark-unusable', apis: ['a'] };
    await knex('owner_actions').insert({
      id: 'c',
      body: JSON.stringify({
        ...action,
        repository: 'platform',
        title: 'Mark',
        author: USER,
        requestedAt: daysAgo(1),
        pullRequest: opened(3, 'open'),
      }),
    });
    await knex.migrate.latest(migrations);

    const { items } = await stores.requests.page(USER, 10);
    expect(items.toSorted((a, b) => a.id.localeCompare(b.id))).toMatchObject([
      { ...requests[0], host: { mergeCommit: 'abc' } },
      requests[1],
    ]);
    expect(
      await knex('requests').where({ is_followed: true }).pluck('id'),
    ).toEqual(['b']);
    expect(await stores.requests.madeBy(USER)).toEqual([
      { estate: 'lab', api: CONNECTION_API, namespace: 'team', name: 'git' },
    ]);
    expect(await stores.pullRequests.openActions()).toMatchObject([
      {
        ...opened(3, 'open'),
        action,
        source: 'repository platform',
        title: 'Mark',
      },
    ]);
  });

  it('says why a merged request has not arrived', async () => {
    const flux = (path: string, suspend = false) => [
      object('source.toolkit.fluxcd.io/v1', 'GitRepository', 'flux/git', {
        spec: { url },
        conditions: ready(),
      }),
      object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'flux/apps', {
        spec: {
          path,
          suspend,
          sourceRef: { kind: 'GitRepository', name: 'git' },
        },
        conditions: ready(),
      }),
    ];
    host.repository.commit('Add', { 'kustomization.yaml': 'resources: [a]' });
    await start();
    await propose('create');
    host.merge();
    for (const [objects, why] of [
      [flux('./requests', true), 'Flux Kustomization flux/apps is suspended'],
      [flux('./other'), 'No GitOps object there applies'],
      [flux('./'), '`kustomization.yaml` did not include'],
    ]) {
      await become(objects);
      expect((await list())[0].message).toContain(why);
    }
  });

  it('waits out a rate limit, and follows a pull request that is closed, reopened and merged', async () => {
    await start();
    await propose('create');
    host.refusal = {
      url: /pulls/,
      status: 429,
      headers: { 'retry-after': '600' },
    };
    await become();
    await become();
    expect([await stages(), polls().length]).toEqual([['unknown'], 1]);
    host.refusal = undefined;
    host.close();
    await stop();
    await start();
    await become();
    await become();
    expect([await stages(), polls().length]).toEqual([['closed'], 3]);

    // The instance's arrival has the host asked at once, however long the poll has been put off.
    await knex('pull_requests').update({ due_at: Date.now() + 30 * 60_000 });
    host.reopen();
    host.merge();
    fs.writeFileSync(
      snapshot,
      listOf([...grafanaEstate(), ...connection('team/git')]),
    );
    fs.utimesSync(snapshot, new Date(), new Date());
    await plugins[0].sync();
    await become(connection('team/git'));
    expect([await stages(), told()]).toEqual([
      ['ready'],
      [`${USER}: Connection team/git is ready on lab`],
    ]);
  });

  it("shows a download only to its requester, within that user's permissions, and retries a notification", async () => {
    await start();
    await record();
    await record();
    await become();
    expect(await stages()).toEqual(['awaited']);
    const failing = connection('team/git', { child: erroring(REFUSAL) });
    send.mockRejectedValue(new Error('Request failed with status 500'));
    await become(failing);
    send.mockReset();
    await knex('requests').update({ due_at: 1 });
    await become(failing);
    expect([told().length, host.requests]).toEqual([1, []]);

    plugins[0].policy['api-readiness.details.read'] = { result: 'DENY' };
    const ask = async credentials =>
      (
        await actions.invoke({
          id: 'test:list-my-requests',
          input: {},
          credentials,
        })
      ).output.items;
    const own = await ask(mockCredentials.user(USER));
    expect(own).toMatchObject([{ stage: 'failing', detailsWithheld: true }]);
    expect(JSON.stringify(own)).not.toContain('ConnectionV0Alpha1');
    expect(await ask(mockCredentials.user('user:default/other'))).toEqual([]);
    await expect(ask(mockCredentials.service())).rejects.toThrow('Only a user');
  });
});

it('asks about an old pull request seldom, and about a merged one never', () => {
  const now = Date.now();
  const minutes = record =>
    (nextPoll({ requestedAt: daysAgo(1), ...record }, now) - now) / 60_000;
  expect(
    [{ state: 'open' }, { state: 'closed', closedAt: daysAgo(9) }].map(minutes),
  ).toEqual([5, 60]);
  expect(minutes({ state: 'open', requestedAt: daysAgo(0) })).toBeLessThan(0.1);
  expect(nextPoll({ state: 'merged' }, now)).toBeNull();
});
