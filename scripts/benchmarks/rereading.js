// The worker for the `repository` benchmark: the portal's own sync task, with SQLite on disk.
const fs = require('node:fs');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { setTimeout: sleep } = require('node:timers/promises');
const { ConfigReader } = require('@backstage/config');
const { ScmIntegrations } = require('@backstage/integration');
const createKnex = require('knex');
const load = require('./load');

const backend = file => load(`plugins/api-readiness-backend/src/${file}`);

module.exports = async ({ folder, database, changed }, cpu) => {
  const sourceUrl = 'https://git.example.org/platform';
  const config = new ConfigReader({
    apiReadiness: { repositories: [{ path: folder, name: 'r', sourceUrl }] },
  });
  const settings = backend('config/settings').readSettings(config);
  const knex = createKnex({
    client: 'better-sqlite3',
    connection: { filename: `${fs.mkdtempSync(`${database}/db`)}/db` },
    useNullAsDefault: true,
  });
  const stores = await backend('state/openStores').openStores({
    getClient: async () => knex,
  });
  const { ReadinessReader } = backend('state/ReadinessReader');
  const { PinHistoryReader } = backend('sync/PinHistoryReader');
  const { RepositorySync } = backend('sync/RepositorySync');
  const reader = new ReadinessReader(settings, stores);
  const sync = new RepositorySync(
    {
      settings,
      stores,
      reader,
      loadRepository: backend('hosts/loadRepository').createRepositoryLoader(
        undefined,
        new (backend('hosts/HostClient').HostClient)(
          ScmIntegrations.fromConfig(config),
        ),
      ),
      pinHistories: new PinHistoryReader(
        undefined,
        stores.repositories,
        settings.redact,
      ),
      countError() {},
      logger: console,
    },
    () => {},
  );

  /** The process's CPU includes that of its threads. */
  async function read(name) {
    const delays = monitorEventLoopDelay({ resolution: 10 });
    delays.enable();
    // The event loop monitor measures between timer ticks, so let it tick first.
    await sleep(30);
    const before = cpu();
    await sync.run(new AbortController().signal);
    const { apis, repositories } = await reader.platform();
    const used = cpu() - before;
    await sleep(30);
    delays.disable();
    if (repositories[0].error || apis.length < 100)
      throw new Error('The folder was not read.');
    return { [`${name}Cpu`]: used, [`${name}Stall`]: delays.max / 1e6 };
  }

  return async () => {
    const [first, again] = [await read('first'), await read('again')];
    // In a real portal, reads are a minute apart, so wait until the idle worker thread has exited.
    await sleep(11_000);
    fs.appendFileSync(changed, '# Changed\n');
    return { figures: { ...first, ...again, ...(await read('changed')) } };
  };
};
