// The sockets and the idle requests of one estate with 300 APIs, on a real kube-apiserver.
const { subscribe, unsubscribe } = require('node:diagnostics_channel');
const { setTimeout: sleep } = require('node:timers/promises');
const load = require('./load');
const { progress, report } = require('./measuring');
const { fixtures, range } = require('./objects');

const { eventually, KubeApiServer, object } = load('packages/test-support/src');
const { kubeconfigTransport, LiveEstate } = load('packages/engine/src');

/** The watches start together, and are renewed fastest from the fifth minute on. */
const MINUTES = Number(process.env.BENCH_IDLE_MINUTES ?? 7);

async function measureIdle(server) {
  const sockets = [];
  const note = ({ socket }) => sockets.push(socket);
  subscribe('net.client.socket', note);
  const countSockets = () =>
    sockets.filter(
      ({ destroyed, remotePort }) =>
        !destroyed && `${remotePort}` === new URL(server.url).port,
    ).length;
  const countWatches = () =>
    server.portalRequests.filter(({ verb }) => verb === 'watch').length;

  const readings = [];
  const estate = new LiveEstate({
    transport: kubeconfigTransport({ path: server.kubeconfig }),
    plan: { crds: [], rules: [] },
    onReading: ({ error, observation }) =>
      readings.push(error ?? observation.kinds.find(kind => kind.error)),
  });
  try {
    progress('Waiting for the cold sync');
    await eventually(() => {
      if (readings.length === 0 || countWatches() < 300)
        throw new Error('The estate is not watched.');
    }, 180_000);
    await sleep(10_000);
    const watches = countWatches();
    const [requests, open] = [[], []];
    for (const minute of range(MINUTES)) {
      progress('Idling, in minutes', minute, MINUTES);
      const before = server.portalRequests.length;
      while (open.length < (minute + 1) * 60)
        open.push(await sleep(1000).then(countSockets));
      requests.push(server.portalRequests.length - before);
    }
    if (readings.at(-1)) throw new Error(JSON.stringify(readings.at(-1)));
    report(
      'Sockets for an estate',
      Math.max(...open),
      5,
      `for ${watches} watches`,
    );
    report(
      'Requests in the busiest idle minute',
      Math.max(...requests),
      60,
      `of ${requests.join(', ')}`,
    );
  } finally {
    unsubscribe('net.client.socket', note);
    await estate.stop();
  }
}

module.exports = async () => {
  const server = await KubeApiServer.start();
  try {
    await server.grant({
      ...object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'portal'),
      rules: [
        { apiGroups: ['*'], resources: ['*'], verbs: ['get', 'list', 'watch'] },
      ],
    });
    progress('Installing 300 APIs');
    await server.apply(
      fixtures(300).filter(
        ({ kind }) => !['Namespace', 'CompositionRevision'].includes(kind),
      ),
    );
    await measureIdle(server);
  } finally {
    await server.stop();
  }
};
