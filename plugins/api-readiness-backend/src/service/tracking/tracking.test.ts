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
import { daysAgo } from '../../database/columns';
import { MIGRATIONS, openStores } from '../../database/openStores';
import { HostClient } from '../../hosts/HostClient';
import { duePullRequests } from '../../sync/PullRequestPoller';
import { RequestTracker } from './RequestTracker';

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
    for (const request of await stores.requests.followed())
      if (request.host)
        await stores.requests.swap(request, {
          ...request,
          host: { ...request.host, checkedAt: daysAgo(1) },
        });
    fs.writeFileSync(snapshot, listOf([...grafanaEstate(), ...objects]));
    // The file system's clock may lag, and date the snapshot before the request.
    fs.utimesSync(snapshot, new Date(), new Date());
    await Promise.all(plugins.map(plugin => plugin.sync()));
  }

  const record = (more = {}) =>
    new RequestTracker(stores).record({
      requester: USER,
      operation: 'create',
      api: CONNECTION_API,
      estate: 'lab',
      kind: 'Connection',
      namespace: 'team',
      name: 'git',
      file: FILE,
      ...more,
    });

  async function propose(operation: string) {
    const repository = new HostClient(
      ScmIntegrations.fromConfig(mockServices.rootConfig({ data: config })),
    ).repositoryAt(url);
    const pullRequest = await repository.propose({
      branch: operation,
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
    await record({ operation, pullRequest });
    return pullRequest;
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
    await record({ spec: { size: 'large' } });
    const [request] = await stores.requests.of(USER);
    expect(JSON.stringify(await knex('requests'))).not.toContain('large');
    await stores.requests.add({
      ...request,
      id: 'old',
      requestedAt: daysAgo(91),
    });
    await stores.requests.prune(daysAgo(90));
    expect(await stores.requests.of(USER)).toEqual([request]);
    await knex.migrate.rollback({ directory: MIGRATIONS });
    expect(await knex.schema.hasTable('requests')).toBe(false);
    expect(await knex('notices').pluck('key')).toEqual(['kept']);
  });

  it('follows a create, an edit and a delete, and notifies once across a restart and two replicas', async () => {
    await start();
    await record({ pullRequest: await propose('create') });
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
    expect(await stores.requests.followed()).toEqual([]);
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

  it('waits out a rate limit, and stops asking about a closed pull request', async () => {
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
    expect([await stages(), polls().length]).toEqual([['closed'], 2]);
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

it('asks about a few pull requests at a time, and about old ones seldom', () => {
  const aRequest = (id, host?) => ({
    id,
    host,
    requestedAt: daysAgo(1),
    pullRequest: { state: 'open' },
  });
  const due = requests =>
    duePullRequests(requests, Date.now()).map(({ id }) => id);
  expect(due([1, 2, 3, 4, 5, 6].map(id => aRequest(id)))).toHaveLength(5);
  expect(
    due([
      aRequest('lately', { checkedAt: daysAgo(0.001) }),
      aRequest('long ago', { checkedAt: daysAgo(0.1) }),
      aRequest('never'),
    ]),
  ).toEqual(['never', 'long ago']);
});
