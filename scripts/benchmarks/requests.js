// 5,000 unfinished requests beside 20,000 instances, in the real portal on SQLite.
const { setTimeout: sleep } = require('node:timers/promises');
const createKnex = require('knex');
const load = require('./load');
const { progress, report, round, startPortal, timed } = require('./measuring');
const { apiId, kindOf, range, repository } = require('./objects');
const { ReplayServer } = require('./ReplayServer');

const { eventually, GitHost } = load('packages/test-support/src');
const { openStores } = load(
  'plugins/api-readiness-backend/src/state/openStores',
);

const SHAPE = { apis: 1, instances: 20_000, parts: 1 };
const REQUESTS = 5000;
const ROOT = '/api/api-readiness';

/** A third wait for their pull request, a third for their instance, and a third for an edit to arrive. */
async function seed(knex, host) {
  const stores = await openStores({ getClient: async () => knex });
  await knex.raw('PRAGMA synchronous = OFF');
  const requestedAt = new Date().toISOString();
  const requester = 'user:default/guest';
  host.changes.push(
    ...range(REQUESTS).map(index => ({
      number: index + 1,
      url: `http://${host.host}/changes/${index + 1}`,
      branch: 'main',
      base: 'main',
      state: 'open',
    })),
  );
  for (const index of range(REQUESTS)) {
    const [id, isEdit] = [`${index}`, index % 3 === 2];
    const target = {
      estate: 'lab',
      api: apiId(0),
      namespace: `team-${index % 200}`,
      name: `${isEdit ? 'thing' : 'new'}-${index}`,
    };
    const instance = await stores.instances.find(target);
    const hasPullRequest = index % 3 === 0;
    if (hasPullRequest) {
      const { url, number } = host.changes[index];
      await stores.pullRequests.put(
        {
          id,
          source: 'estate lab',
          state: 'open',
          title: id,
          requestedAt,
          url,
          number,
        },
        0,
      );
    }
    await stores.requests.add(
      {
        ...target,
        id,
        requester,
        requestedAt,
        operation: isEdit ? 'edit' : 'create',
        kind: kindOf(0),
        file: `${id}.yaml`,
        before: instance && {
          id: instance.id,
          generation: instance.generation,
        },
      },
      hasPullRequest ? id : undefined,
    );
  }
  // Every request becomes due again when the estate is next read.
  await knex('requests').update({ due_at: Date.now() + 30 * 60_000 });
}

module.exports = async scratch => {
  const server = await ReplayServer.start({ lab: SHAPE });
  const host = await GitHost.start();
  const directory = scratch.folder();
  const { portal, probe } = await startPortal(
    {
      repositories: [{ path: scratch.folder(repository(1, 0)) }],
      estates: [
        {
          name: 'lab',
          kubeconfig: {
            path: scratch.file('kubeconfig', server.kubeconfig('lab')),
          },
          requests: { url: `http://${host.host}/acme/gitops` },
        },
      ],
    },
    {
      backend: { database: { connection: { directory } } },
      integrations: { github: [host.integration('github')] },
    },
  );
  const knex = createKnex({
    client: 'better-sqlite3',
    connection: { filename: `${directory}/api-readiness.sqlite` },
    useNullAsDefault: true,
  });
  async function waitForEstate() {
    progress('Reading the estate');
    const since = new Date().toISOString();
    await eventually(async () => {
      await sleep(1000);
      const { instances, observedAt } = (
        await portal.get(`${ROOT}/apis/${apiId(0)}`)
      ).estates.lab;
      if (!instances.healthy || observedAt < since)
        throw new Error('The estate has not been read.');
    }, 600_000);
  }

  try {
    await waitForEstate();
    await portal.halt();
    progress('Storing the requests');
    await seed(knex, host);
    await portal.resume();
    await waitForEstate();
    await portal.get(`${ROOT}/requests`);
    await sleep(10_000);

    progress('Following them');
    await knex('requests').update({ due_at: 0 });
    await probe('stalls');
    const pages = [];
    for (const turn of range(30)) {
      await sleep(2000);
      await portal.get('/.backstage/health/v1/liveness');
      pages.push(
        await timed(() => portal.get(`${ROOT}/requests?limit=${20 + turn}`)),
      );
    }
    const { stall } = await probe();
    const count = async where =>
      Number(
        (await knex('requests').where(where).count({ total: '*' }))[0].total,
      );
    if (
      (await count({ due_at: 0 })) > 0 ||
      (await count({ is_followed: true })) < REQUESTS
    )
      throw new Error('Not every request was looked at, and left unfinished.');
    report(
      'The longest stall with 5,000 unfinished requests, ms',
      stall,
      100,
      `My requests took at most ${round(Math.max(...pages))} ms`,
    );
  } finally {
    await portal.stop();
    await knex.destroy();
    host.stop();
    server.stop();
  }
};
