// Ten times the instances, on a replaying server, and ten times the records.
const { costOfChange, measure, reportRatio } = require('./measuring');
const { ReplayServer } = require('./ReplayServer');

function compare(what, [small, large]) {
  reportRatio(`Ten times the ${what}: time`, large.wall, small.wall, 12, 'ms');
  reportRatio(`Ten times the ${what}: heap`, large.heap, small.heap, 12, 'MB');
}

module.exports = async scratch => {
  const sizes = [2000, 20_000];
  const server = await ReplayServer.start(
    Object.fromEntries(
      sizes.map(instances => [instances, { apis: 1, instances }]),
    ),
  );
  try {
    const [syncs, changes] = [[], []];
    for (const instances of sizes) {
      const options = {
        kubeconfig: scratch.file('config', server.kubeconfig(instances)),
        folder: scratch.folder(),
        instances,
      };
      syncs.push(await measure({ ...options, job: 'sync' }));
      changes.push(
        await costOfChange(options, item => server.modify(instances, item)),
      );
    }
    compare('instances', syncs);
    reportRatio(
      'One change at 20,000 instances, in changes at 2,000',
      changes[1],
      changes[0],
      2,
      'ms of CPU',
    );
  } finally {
    server.stop();
  }
  compare('records', [
    await measure({ job: 'records', tasks: 500 }),
    await measure({ job: 'records', tasks: 5000 }),
  ]);
};
