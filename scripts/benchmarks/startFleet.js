const { setTimeout: sleep } = require('node:timers/promises');
const { eventually } = require('./load')('packages/test-support/src');
const { progress, startPortal } = require('./measuring');
const { repository } = require('./objects');
const { ReplayServer } = require('./ReplayServer');

/** @param files - Added to the repository. */
async function startFleet(scratch, shapes, files) {
  progress('Starting the fleet');
  const server = await ReplayServer.start(shapes);
  const estates = Object.keys(shapes).map(name => ({
    name,
    kubeconfig: { path: scratch.file('config', server.kubeconfig(name)) },
  }));
  const { portal, probe } = await startPortal({
    repositories: [
      { path: scratch.folder({ ...repository(300, 600), ...files }) },
    ],
    estates,
  });
  return { server, portal, probe, estates };
}

/** Waits until every estate has its verdicts. */
async function readAll(portal, estates) {
  for (let read = 0; read < estates.length; await sleep(1000)) {
    read = (
      await eventually(() => portal.get('/api/api-readiness/estates'))
    ).items.filter(
      ({ apis }) =>
        apis.length > 0 && apis.every(({ verdict }) => verdict !== 'unknown'),
    ).length;
    progress('Reading the estates', read || '0', estates.length);
  }
}

module.exports = { readAll, startFleet };
