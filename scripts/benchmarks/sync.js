// What it costs to read one estate of 2,000 instances from a real kube-apiserver, and to follow a change.
const { KubeApiServer } = require('./load')('packages/test-support/src');
const { fill, INSTANCES, prepare, writeStatus } = require('./filling');
const { costOfChange, measure, reportRatio } = require('./measuring');
const { instance, pathOf } = require('./objects');

module.exports = async scratch => {
  const server = await KubeApiServer.start();
  try {
    const options = {
      kubeconfig: server.kubeconfigOf('admin'),
      folder: scratch.folder(),
    };
    await prepare(server);

    await fill(server, 0, INSTANCES / 10);
    const small = await costOfChange(
      { ...options, instances: INSTANCES / 10 },
      item => writeStatus(server, item),
    );
    await fill(server, INSTANCES / 10, INSTANCES);
    const large = await costOfChange(
      { ...options, instances: INSTANCES },
      item => writeStatus(server, item),
    );
    reportRatio(
      'One change at 2,000 instances, in changes at 200',
      large,
      small,
      2,
      'ms of CPU',
    );

    const sample = instance(0).at(-1);
    const stored = await server.request(
      'GET',
      `${pathOf(sample)}/${sample.metadata.name}`,
    );
    console.log(
      `An object is ${JSON.stringify(stored).length} bytes, as it is served`,
    );

    const list = await measure({ ...options, job: 'list' });
    const sync = await measure({
      ...options,
      job: 'sync',
      instances: INSTANCES,
    });
    reportRatio(
      "A cold sync's CPU, in bare lists",
      sync.cpu,
      list.cpu,
      1.5,
      'ms',
    );
    reportRatio(
      "A cold sync's wall time, in bare lists",
      sync.wall,
      list.wall,
      2,
      'ms',
    );
    reportRatio(
      'Heap kept, in informers',
      sync.heap,
      (await measure({ ...options, job: 'informer' })).heap,
      0.333,
      'MB',
    );
  } finally {
    await server.stop();
  }
};
