// Does one piece of work in a process of its own, and reports its time and the heap that it keeps.

// Backstage's loader would tell the parent of every file that it reads.
const send = process.send.bind(process);
process.send = undefined;

const { EventEmitter, on } = require('node:events');
const fs = require('node:fs');
const https = require('node:https');
const { text } = require('node:stream/consumers');
const { ConfigReader } = require('@backstage/config');
const { KubeConfig, makeInformer } = require('@kubernetes/client-node');
const createKnex = require('knex');
const load = require('./load');
const { COLLECTIONS, repository } = require('./objects');
const { heap, holdNextWorker } = require('./threads');

const engine = load('packages/engine/src');
const backend = file => load(`plugins/api-readiness-backend/src/${file}`);
const sourcesOf = files =>
  Object.entries(files).map(([path, content]) => ({
    path,
    bytes: Buffer.from(content),
  }));

async function clientOf(kubeconfig) {
  const config = new KubeConfig();
  config.loadFromFile(kubeconfig);
  const options = {};
  await config.applyToHTTPSOptions(options);
  const get = path =>
    new Promise(resolve =>
      https.get(config.getCurrentCluster().server + path, options, resolve),
    )
      .then(text)
      .then(JSON.parse);
  return { config, get };
}

/** Each job does its set-up and returns the function to measure, which returns the data that it retains. */
const JOBS = {
  async list({ kubeconfig }) {
    const { get } = await clientOf(kubeconfig);
    async function list(path, next = '') {
      const { metadata } = await get(
        `${path}?limit=500&continue=${encodeURIComponent(next)}`,
      );
      if (metadata.continue) await list(path, metadata.continue);
    }
    // In parallel, as a sync reads them.
    return () => Promise.all(COLLECTIONS.map(path => list(path)));
  },

  async informer({ kubeconfig }) {
    const { config, get } = await clientOf(kubeconfig);
    const informers = COLLECTIONS.map(path =>
      makeInformer(config, path, () => get(path)),
    );
    return () =>
      Promise.all(informers.map(informer => informer.start())).then(
        () => informers,
      );
  },

  async sync({ kubeconfig, folder, instances }) {
    const settings = backend('config/settings').readSettings(
      new ConfigReader({
        apiReadiness: {
          repositories: [{ path: folder, name: 'r' }],
          estates: [{ name: 'e', kubeconfig: { path: kubeconfig } }],
        },
      }),
    );
    const knex = createKnex({
      client: 'better-sqlite3',
      connection: { filename: `${fs.mkdtempSync(`${folder}/db`)}/db` },
      useNullAsDefault: true,
    });
    const stores = await backend('state/openStores').openStores({
      getClient: async () => knex,
    });
    await stores.repositories.saveRead('r', Date.now(), {
      content: await engine.readRepository(
        'r',
        sourcesOf(repository(1, 1)),
        settings.redact,
      ),
    });
    const sync = new (backend('sync/EstateSync').EstateSync)({
      settings,
      stores,
      reader: new (backend('state/ReadinessReader').ReadinessReader)(
        settings,
        stores,
      ),
      quota: new (backend('sync/LeaseQuota').LeaseQuota)(1),
      logger: console,
      countError() {},
    });
    const loaded = holdNextWorker();
    sync.tick();
    const release = await loaded;
    const loader = new (backend('state/EstateLoader').EstateLoader)(stores);
    // Polling the database for the end would count as the sync's own work.
    const writes = new EventEmitter();
    const save = stores.estates.save.bind(stores.estates);
    stores.estates.save = async (lease, batch) => {
      await save(lease, batch);
      if (batch.status) writes.emit('verdicts');
    };
    return async () => {
      setInterval(() => sync.renewLeases().then(() => sync.tick()), 5000);
      release();
      const written = on(writes, 'verdicts');
      for (;;) {
        await written.next();
        const [readiness] = Object.values(
          (await loader.load('e')).assessment?.apis ?? {},
        );
        const { healthy, progressing, failing } = readiness?.instances ?? {};
        if (healthy + progressing + failing === instances) return sync;
      }
    };
  },

  repository: options => require('./rereading')(options, cpu),

  async records({ tasks }) {
    const files = sourcesOf(repository(300, tasks));
    return async () =>
      engine.buildPlatform([
        {
          name: 'r',
          readAt: 'now',
          content: await engine.readRepository(
            'r',
            files,
            engine.createRedactor(),
          ),
        },
      ]);
  },
};

function cpu() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function main({ job, ...options }) {
  const work = await JOBS[job](options);
  const before = { heap: await heap(), cpu: cpu(), wall: performance.now() };
  global.kept = await work();
  send({
    wall: performance.now() - before.wall,
    cpu: cpu() - before.cpu,
    heap: (await heap()) - before.heap,
    ...global.kept?.figures,
  });
  process.on('message', () => send(cpu()));
}

process.on('disconnect', () => process.exit());
main(JSON.parse(process.argv[2]));
