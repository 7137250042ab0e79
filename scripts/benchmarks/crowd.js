// Simulates open overview pages, in a separate process. Each signs in, holds a socket, and refreshes
// with the page's own code.
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const load = require('./load');
const { Visitor } = require('./Visitor');

const HOOKS = '../../plugins/api-readiness/src/hooks';
const OVERVIEW = '/api/api-readiness/overview';
const ENTITIES_INTERVAL = 10 * 60_000;
const ENTITIES = `/api/catalog/entities?${new URLSearchParams([
  ['filter', 'kind=API,metadata.annotations.api-readiness/api'],
  ['filter', 'kind=Resource,metadata.annotations.api-readiness/estate'],
  ['fields', 'kind,metadata.name,metadata.namespace,metadata.annotations'],
])}`;
globalThis.document = { addEventListener() {} };

let requests = 0;
/** The times from a signal's arrival until the viewer had the new data. */
let delays = [];

/** Runs `work` at each interval, from a random start, as if the page had been opened at any time. */
async function every(interval, work) {
  await sleep(Math.random() * interval);
  setInterval(work, interval);
  await work();
}

async function view(url) {
  const visitor = await Visitor.signIn(url);
  let heardAt = [];
  let gitReadAt;
  async function refresh() {
    const waiting = heardAt;
    heardAt = [];
    requests++;
    await visitor.get(OVERVIEW);
    delays.push(...waiting.map(time => performance.now() - time));
    const { readAt } = visitor.json(OVERVIEW).platform.repositories[0];
    if (readAt === gitReadAt) return;
    gitReadAt = readAt;
    requests++;
    await visitor.get('/api/api-readiness/owner-actions');
  }
  await refresh();
  every(ENTITIES_INTERVAL, () => visitor.get(ENTITIES));

  const socket = new globalThis.WebSocket(
    `${url.replace('http', 'ws')}/api/signals`,
    visitor.token,
  );
  await once(socket, 'open');
  const signals = {
    subscribe(channel, listener) {
      socket.send(JSON.stringify({ action: 'subscribe', channel }));
      socket.addEventListener('message', ({ data }) => {
        heardAt.push(performance.now());
        listener(JSON.parse(data).message);
      });
    },
  };
  // Each page has its own copy of the module.
  const file = require.resolve(`${HOOKS}/followChanges.ts`);
  delete require.cache[file];
  load(file).followChanges(signals, refresh);
}

async function main(url, count) {
  for (let opened = 0; opened < count; opened++) await view(url);
  process.on('message', () => {
    process.send({ requests, delays });
    [requests, delays] = [0, []];
  });
  process.send({ requests, delays });
}

process.on('disconnect', () => process.exit());
main(process.argv[2], Number(process.argv[3]));
