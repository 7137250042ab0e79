// Owners' actions, previewed on the fleet.
const { percentile, progress, report, round, timed } = require('./measuring');
const { apiId, range } = require('./objects');
const { readAll, startFleet } = require('./startFleet');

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
  const { server, portal, probe, estates } = await startFleet(scratch, {
    'api-readiness.yaml': REGISTER,
  });
  try {
    await readAll(portal, estates);
    for (const [name, action] of Object.entries(ACTIONS)) {
      progress(`Previewing ${name}`);
      const [lists, { peakMegabytes }] = [server.lists, await probe()];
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
      const grown = (await probe()).peakMegabytes - peakMegabytes;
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
        `slowest ${round(Math.max(...times))} ms; the peak of memory grew by ${round(grown)} MB`,
      );
    }
  } finally {
    await portal.stop();
    server.stop();
  }
};
