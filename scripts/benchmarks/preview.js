// Owners' actions, previewed on 20 estates with 300 APIs.
const { setTimeout: sleep } = require('node:timers/promises');
const {
  percentile,
  progress,
  report,
  round,
  timed,
  waitForCatalog,
} = require('./measuring');
const { apiId, range } = require('./objects');
const { readAll, startFleet } = require('./startFleet');

const SHAPES = Object.fromEntries(
  range(20).map(index => [`estate-${index}`, { apis: 300, instances: 200 }]),
);
const REGISTER = `version: 1
defects:
  - { id: down, title: It is down, apis: [${apiId(2)}], effect: blocks }
`;
const api = apiId(0);

const ACTIONS = {
  'a mark': { type: 'mark-unusable', api, reason: 'It is moving' },
  'a defect with a signature': {
    type: 'record-defect',
    from: {},
    defect: {
      id: 'new',
      title: 'It fails',
      apis: [api],
      effect: 'blocks',
      signature: 'failed',
    },
  },
  'a lift': { type: 'lift-unusable', api: apiId(2), defect: 'down' },
};

module.exports = async scratch => {
  const { server, portal, probe, estates } = await startFleet(scratch, SHAPES, {
    'api-readiness.yaml': REGISTER,
  });
  try {
    await readAll(portal, estates);
    await waitForCatalog(portal);
    progress('Letting the catalog settle');
    await sleep(30_000);
    for (const [name, action] of Object.entries(ACTIONS)) {
      progress(`Previewing ${name}`);
      const [lists, { peakMegabytes, cpu }] = [server.lists, await probe()];
      const times = [];
      let preview;
      for (const run of range(5))
        times[run] = await timed(async () => {
          preview = await portal.post(
            '/api/api-readiness/owner-actions/preview',
            { action },
          );
        });
      if (preview.failure) throw new Error(preview.failure.message);
      const { verdicts, notChecked } = preview;
      const after = await probe();
      const grown = after.peakMegabytes - peakMegabytes;
      report(`LISTs in five previews of ${name}`, server.lists - lists, 0);
      report(
        'Estates whose change it misses',
        estates.length - verdicts.length,
        0,
        `${notChecked.length} not checked`,
      );
      report(
        'Its median time, in ms',
        percentile(times, 0.5),
        1000,
        `slowest ${round(Math.max(...times))} ms; ${round((after.cpu - cpu) / 5)} ms of CPU each; the peak of memory grew by ${round(grown)} MB`,
      );
    }
  } finally {
    await portal.stop();
    server.stop();
  }
};
