// Loads the made-up platform into a real kube-apiserver.
const { setTimeout: sleep } = require('node:timers/promises');
const { ownedBy } = require('./load')('packages/test-support/src');
const { progress } = require('./measuring');
const { fixtures, GROUP, instance, pathOf, range } = require('./objects');

const INSTANCES = 2000;

const prepare = server => server.apply(fixtures(1));

/** While a CRD has no status subresource, one write creates an object together with its status. */
async function fill(server, from, to) {
  const crds = fixtures(1).filter(
    ({ kind, spec }) =>
      kind === 'CustomResourceDefinition' && spec.group === GROUP,
  );
  await server.apply(
    crds.map(item => ({
      ...item,
      spec: {
        ...item.spec,
        versions: item.spec.versions.map(version => ({
          ...version,
          subresources: undefined,
        })),
      },
    })),
  );
  await sleep(2000);
  const create = item => server.request('POST', pathOf(item), item);
  let next = from;
  await Promise.all(
    range(8).map(async () => {
      while (next < to) {
        progress('Loading instances', next - from, to - from);
        const [root, ...parts] = instance(next++);
        const owner = await create(root);
        for (const part of parts) await create(ownedBy(part, owner));
      }
    }),
  );
  await server.apply(crds);
  await sleep(2000);
}

const writeStatus = (server, item) =>
  server.request(
    'PATCH',
    `${pathOf(item)}/${item.metadata.name}/status`,
    { status: item.status },
    'application/merge-patch+json',
  );

module.exports = { fill, INSTANCES, prepare, writeStatus };
