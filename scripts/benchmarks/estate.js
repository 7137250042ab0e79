// A portal that serves one estate of 2,000 instances, on a real kube-apiserver.
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { eventually, KubeApiServer, object } = require('./load')(
  'packages/test-support/src',
);
const { fill, INSTANCES, prepare, writeStatus } = require('./filling');
const {
  CHECKED_ROUTE,
  percentile,
  progress,
  report,
  reportRatio,
  round,
  startPortal,
  timed,
} = require('./measuring');
const { apiId, change, range, repository } = require('./objects');

const ROUTES = '/api/api-readiness';
const CARD = `${ROUTES}/apis/${apiId(0)}`;

/** The baseline route for the card, and the highest allowed ratio of their times. */
const EMPTY = {
  ask: portal => portal.get(`${ROUTES}/nothing`).catch(() => {}),
  most: 3,
};
const CHECKED = { ask: portal => portal.get(CHECKED_ROUTE), most: 1.5 };

const isRead = api => api.estates.e.verdict !== 'unknown';

/** Requests the card and a baseline route alternately, until `isDone`. */
async function compareRoutes(portal, isDone, { ask, most } = EMPTY) {
  const times = { card: [], base: [] };
  for (let api; !api || !isDone(api, times.card.length);) {
    times.base.push(await timed(() => ask(portal)));
    times.card.push(await timed(async () => (api = await portal.get(CARD))));
  }
  return [
    percentile(times.card, 0.95),
    percentile(times.base, 0.95),
    most,
    `ms, over ${times.card.length} views`,
  ];
}

async function measureLatency(server, portal) {
  const [rate, count] = [50, 1000];
  const start = performance.now();
  const tracked = [];
  const writes = [];
  for (const step of range(count)) {
    progress('Changing 50 objects a second', step, count);
    await sleep(Math.max(0, start + (step * 1000) / rate - performance.now()));
    const item = change(2 * step, `change ${step}.`);
    const isShown = async () =>
      JSON.stringify(
        await portal.get(
          `${ROUTES}/instances?namespace=${item.metadata.namespace}`,
        ),
      ).includes(`change ${step}.`);
    writes.push(writeStatus(server, item));
    if (step % 10 === 0)
      tracked.push(
        timed(async () => {
          while (!(await isShown())) await sleep(100);
        }),
      );
  }
  await Promise.all(writes);
  const achieved = (count * 1000) / (performance.now() - start);
  report(
    'A change until REST shows it, p95 in seconds',
    percentile(await Promise.all(tracked), 0.95) / 1000,
    2,
    `at ${round(achieved)} changes a second`,
  );
}

/** Measures the card's route without the call to the permission framework. */
async function measureWithoutPolicy(server, folder) {
  progress('Starting the portal without permissions');
  const { portal } = await startPortal(
    {
      repositories: [{ path: folder }],
      estates: [{ name: 'e', kubeconfig: { path: server.kubeconfig } }],
    },
    { permission: { enabled: false } },
  );
  try {
    await eventually(() => portal.get(CARD));
    await compareRoutes(portal, (api, views) => isRead(api) && views >= 500);
    await sleep(3000);
    reportRatio(
      "The card's p95 without permissions, in empty routes",
      ...(await compareRoutes(portal, (_, views) => views >= 500)),
    );
  } finally {
    await portal.stop();
  }
}

async function measurePortal(server, folder) {
  // The kubeconfig is not there until the portal has started and warmed up, so that its sync is measured alone.
  const kubeconfig = `${server.kubeconfig}.late`;
  progress('Starting the portal');
  const { portal, probe } = await startPortal({
    repositories: [{ path: folder }],
    estates: [{ name: 'e', kubeconfig: { path: kubeconfig } }],
  });
  try {
    await eventually(() => portal.get(CARD));
    await compareRoutes(portal, (_, views) => views >= 500, CHECKED);
    const known = server.portalRequests.length;
    fs.copyFileSync(server.kubeconfig, kubeconfig);
    progress('Waiting for its cold sync');
    while (server.portalRequests.length === known) await sleep(20);
    await probe('stalls');
    reportRatio(
      "The card's p95 in a cold sync, in empty routes",
      ...(await compareRoutes(portal, isRead)),
    );
    report(
      'The longest stall in a cold sync, in ms',
      (await probe()).stall,
      100,
    );

    await sleep(3000);
    const before = server.portalRequests.length;
    progress('Viewing the card');
    reportRatio(
      "The card's p95, in routes with one permission check",
      ...(await compareRoutes(portal, (_, views) => views >= 500, CHECKED)),
    );
    const upkeep = ({ verb, requestURI }) =>
      verb === 'watch' ||
      requestURI === '/api' ||
      requestURI.endsWith('/selfsubjectrulesreviews');
    report(
      'Kubernetes requests for 500 views',
      server.portalRequests.slice(before).filter(request => !upkeep(request))
        .length,
      0,
      'beside the probe, the review of our rules, and renewed watches',
    );
    progress('Idling');
    await sleep(100_000);
    report(
      'LIST requests while idle',
      server.portalRequests.slice(before).filter(({ verb }) => verb === 'list')
        .length,
      0,
    );
    await measureLatency(server, portal);
  } finally {
    await portal.stop();
  }
}

module.exports = async scratch => {
  const server = await KubeApiServer.start();
  try {
    const rules = [
      { apiGroups: ['*'], resources: ['*'], verbs: ['list', 'watch'] },
    ];
    await server.grant({
      ...object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'portal'),
      rules,
    });
    await prepare(server);
    await fill(server, 0, INSTANCES);

    const folder = scratch.folder(repository(1, 5));
    await measurePortal(server, folder);
    await measureWithoutPolicy(server, folder);
  } finally {
    await server.stop();
  }
};
