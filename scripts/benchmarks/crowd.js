// Simulates open overview pages, in a separate process. Each signs in, and is kept up to date by the page's own code.
const { setMaxListeners } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { gunzipSync, gzipSync } = require('node:zlib');
const load = require('./load');
const { apiId, range } = require('./objects');
const { Visitor } = require('./Visitor');

const LIVE = 'plugins/api-readiness/src/live';
const { followChanges, spreadDelay } = load(`${LIVE}/followChanges.ts`);
const { LiveClient } = load(`${LIVE}/LiveClient.ts`);

const ENTITIES_INTERVAL = 10 * 60_000;
const ENTITIES = `/api/catalog/entities?${new URLSearchParams([
  ['filter', 'kind=API,metadata.annotations.api-readiness/api'],
  ['filter', 'kind=Resource,metadata.annotations.api-readiness/estate'],
  ['fields', 'kind,metadata.name,metadata.namespace,metadata.annotations'],
])}`;
const TIME_TO_OPEN = 8000;
/** A change that a viewer does not have by then counts as this late. */
const MAX_DELAY = 30_000;

const isFirstApi = ({ id }) => id === apiId(0);
const cutMessages = new Map();

/**
 * An overview that has arrived, cut down to what is checked here. Real viewers each have a machine to parse it on.
 * These share two cores with the portal, so they share the parse too.
 */
function cutDown(data) {
  const message = Buffer.from(data);
  const start = message.indexOf('\n') + 1;
  if (start === message.length) return data;
  const key = message.toString('latin1');
  if (!cutMessages.has(key)) {
    const { rows, platform } = JSON.parse(gunzipSync(message.subarray(start)));
    const body = JSON.stringify({ rows: rows.filter(isFirstApi), platform });
    const cut = Buffer.concat([message.subarray(0, start), gzipSync(body)]);
    cutMessages.set(key, new Uint8Array(cut).buffer);
  }
  return cutMessages.get(key);
}

globalThis.WebSocket = class extends globalThis.WebSocket {
  set onmessage(listener) {
    super.onmessage = ({ data }) => listener({ data: cutDown(data) });
  }
};
globalThis.document = new EventTarget();
setMaxListeners(0, globalThis.document);

class Page {
  /** When it made each request. */
  requests = [];
  /** Each overview that it has had: when, and the first API's count of failing instances on each estate. */
  shown = [];
  #timers = [];
  #gitReadAt;
  #stop;

  constructor(visitor) {
    this.visitor = visitor;
    this.client = new LiveClient({
      discoveryApi: {
        getBaseUrl: async id => `${visitor.url}/api/${id}`,
      },
      identityApi: { getCredentials: async () => visitor },
      fetchApi: {
        fetch: url => this.requests.push(Date.now()) && visitor.fetch(url),
      },
    });
  }

  async open() {
    const { client } = this;
    this.#stop = followChanges(
      onChange => client.subscribe('overview', onChange),
      () => this.#refresh(),
    );
    await this.#refresh();
    // As if the page had been opened at any time.
    this.#later(Math.random() * ENTITIES_INTERVAL, () =>
      this.visitor.get(ENTITIES),
    );
  }

  close() {
    this.#stop();
    this.#timers.forEach(clearTimeout);
  }

  /** Undefined if it does not have the change yet. */
  delayOf({ estate, count, at }) {
    const first = this.shown.find(({ counts }) => counts[estate] >= count);
    if (first?.at < at)
      throw new Error('A change was shown before it was made.');
    return first && first.at - at;
  }

  async #refresh() {
    const { rows, platform } = await this.client.read('overview', client =>
      client.getOverview(),
    );
    const cells = Object.entries(rows.find(isFirstApi).estates);
    const counts = cells.map(([estate, { reason }]) => [
      estate,
      Number(/(\d+) of \d+/.exec(reason)?.[1]),
    ]);
    this.shown.push({ at: Date.now(), counts: Object.fromEntries(counts) });
    const { readAt } = platform.repositories[0];
    if (readAt !== (this.#gitReadAt ?? readAt))
      this.#later(spreadDelay(), () => this.client.getOwnerActions());
    this.#gitReadAt = readAt;
  }

  #later(delay, work) {
    this.#timers.push(setTimeout(work, delay));
  }
}

async function main(url, count) {
  const visitors = [];
  while (visitors.length < count) visitors.push(await Visitor.signIn(url));
  let pages;
  const commands = {
    async open() {
      pages = visitors.map(visitor => new Page(visitor));
      await Promise.all(
        range(count).map(async index => {
          await sleep((index / count) * TIME_TO_OPEN);
          await pages[index].open();
        }),
      );
      // Until the last has its socket.
      return sleep(1000, true);
    },
    async close({ from, made }) {
      const end = Date.now();
      const requests = pages
        .flatMap(page => page.requests)
        .filter(time => time >= from).length;
      const delays = () =>
        pages.flatMap(page => made.map(one => page.delayOf(one)));
      while (delays().includes(undefined) && Date.now() - end < MAX_DELAY)
        await sleep(200);
      for (const page of pages) page.close();
      const result = {
        requests,
        delays: delays().map(delay => delay ?? MAX_DELAY),
      };
      // Until the sockets have closed.
      return sleep(1000, result);
    },
  };
  process.on('message', async ({ command, argument }) => {
    if (command) process.send({ result: await commands[command](argument) });
  });
  process.send({ result: true });
}

process.on('disconnect', () => process.exit());
main(process.argv[2], Number(process.argv[3]));
