// How many bytes are read from a real kube-apiserver, with and without Deployments that belong to no API.
const load = require('./load');
const { fill, prepare } = require('./filling');
const { progress, report, reportRatio } = require('./measuring');
const { GROUP, kindOf, range } = require('./objects');

const { compose, eventually, KubeApiServer, object, ready, withLabels } = load(
  'packages/test-support/src',
);
const { kubeconfigTransport, LiveEstate, toSnapshot } = load(
  'packages/engine/src',
);

const UNRELATED = 20_000;

function deployment(id) {
  const labels = { app: id.split('/')[1] };
  const containers = [{ name: 'main', image: 'registry.example.org/app:v1' }];
  const template = { metadata: { labels }, spec: { containers } };
  return withLabels(
    object('apps/v1', 'Deployment', id, {
      spec: { selector: { matchLabels: labels }, template },
    }),
    labels,
  );
}

/** An instance that composes two Deployments, of which one has lost Crossplane's label. */
function withDeployments() {
  const root = object(`${GROUP}/v1`, kindOf(0), 'team-0/site', {
    conditions: ready(),
  });
  const children = ['team-0/labelled', 'team-0/bare'].map(deployment);
  const composed = compose(
    root,
    children.map(child => [child]),
  );
  return composed.with(-1, children.at(-1));
}

async function addUnrelated(server) {
  let next = 0;
  await Promise.all(
    range(8).map(async () => {
      while (next < UNRELATED) {
        progress('Loading unrelated Deployments', next, UNRELATED);
        const item = deployment(`team-${next % 200}/unrelated-${next++}`);
        await server.request(
          'POST',
          `/apis/apps/v1/namespaces/${item.metadata.namespace}/deployments`,
          item,
        );
      }
    }),
  );
}

/** The megabytes of a cold sync, and of catching up after the server has restarted. */
async function read(server) {
  let bytes = 0;
  let latest;
  async function* counted(body) {
    for await (const chunk of body) {
      bytes += chunk.length;
      yield chunk;
    }
  }
  const real = kubeconfigTransport({ path: server.kubeconfigOf('admin') });
  async function get(...request) {
    const response = await real.get(...request);
    return { ...response, body: counted(response.body) };
  }
  const estate = new LiveEstate({
    transport: { ...real, get },
    plan: { crds: [], rules: [] },
    onReading: reading => void (latest = reading),
  });
  const until = test =>
    eventually(() => {
      if (!test(latest)) throw new Error('The estate was not read.');
    }, 180_000);
  async function bytesUntilRead() {
    await until(
      ({ observation: { items, kinds } }) =>
        kinds.every(({ error }) => !error) &&
        items.some(({ name }) => name === 'labelled') &&
        items.some(({ name }) => name === 'bare'),
    );
    const megabytes = bytes / 1e6;
    bytes = 0;
    return megabytes;
  }
  try {
    progress('Reading the estate');
    const cold = await bytesUntilRead();
    progress('Restarting the API server');
    await server.halt();
    await until(({ error }) => error);
    await server.resume();
    const again = await bytesUntilRead();
    return { cold, again, snapshot: toSnapshot(latest.observation) };
  } finally {
    await estate.stop();
  }
}

module.exports = async () => {
  const server = await KubeApiServer.start();
  try {
    await prepare(server);
    await fill(server, 0, 20);
    await server.apply(withDeployments());
    const none = await read(server);
    await addUnrelated(server);
    const many = await read(server);
    for (const [when, key] of [
      ['in a cold sync', 'cold'],
      ["after the server's restart", 'again'],
    ])
      reportRatio(
        `Bytes read ${when} with 20,000 unrelated Deployments, in those with none`,
        many[key],
        none[key],
        1.1,
        'MB',
      );
    report(
      'Unrelated Deployments that a snapshot names',
      many.snapshot.items.filter(({ name }) => name?.startsWith('unrelated-'))
        .length,
      0,
    );
  } finally {
    await server.stop();
  }
};
