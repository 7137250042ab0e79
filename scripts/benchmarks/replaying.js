// The thread of a ReplayServer: one HTTP/2 server for each estate.
const { once } = require('node:events');
const http2 = require('node:http2');
const os = require('node:os');
const { parentPort, workerData } = require('node:worker_threads');
const {
  kindsOf,
  page,
  selectedBy,
  stored,
  textOf,
} = require('./replayedEstate');

const { shapes, key, cert, counters } = workerData;
const BOOKMARK_INTERVAL = 60_000;
/** client-go's watches last five to ten minutes. */
const MEAN_WATCH = 450_000;
const EVERYTHING = { verbs: ['*'], apiGroups: ['*'], resources: ['*'] };
const PATH =
  /^\/(?:api|apis\/([^/]+))(?:\/(v\w+)(?:\/namespaces\/([^/]+)(?=\/))?(?:\/([^/]+)(?:\/([^/]+))?)?)?$/;

let resourceVersion = 1;

class Estate {
  #watches = new Set();
  #watched = new Set();

  constructor(shape) {
    this.kinds = kindsOf(shape);
  }

  modify(item) {
    const changed = stored(item, ++resourceVersion);
    for (const { kind, selects, send, isMetadataOnly } of this.#watches)
      if (kind === item.kind && selects(changed))
        send('MODIFIED', textOf(changed, isMetadataOnly));
  }

  serve(request, response) {
    Atomics.add(counters.requests, 0, 1);
    const url = new URL(request.url, 'https://host');
    const query = url.searchParams;
    const [, group, version, namespace, plural, name] =
      url.pathname.match(PATH) ?? [];
    const apiVersion = group ? `${group}/v1` : 'v1';
    const served = this.kinds.filter(kind => kind.apiVersion === apiVersion);
    // A side read, as of the controllers' Deployments, skips discovery, and finds nothing.
    const { resource, items = [] } =
      served.find(kind => kind.resource.name === plural) ?? {};
    const isMetadataOnly = /PartialObjectMetadata/.test(request.headers.accept);
    const answer = body => response.end(JSON.stringify(body));
    request.resume();

    if (request.method === 'POST')
      answer({
        status: {
          allowed: true,
          resourceRules: [EVERYTHING],
          incomplete: false,
        },
      });
    else if (query.has('watch'))
      this.#watch(url, { kind: resource?.kind, isMetadataOnly }, response);
    else if (name) {
      const found = items.find(
        ({ metadata }) =>
          metadata.name === name && metadata.namespace === namespace,
      );
      response.statusCode = found ? 200 : 404;
      response.end(found ? textOf(found, isMetadataOnly) : '{"code":404}');
    } else if (plural) {
      Atomics.add(counters.lists, 0, 1);
      response.end(page(items, query, isMetadataOnly));
    } else if (version)
      answer({
        resources: served.flatMap(({ resource: one }) => [
          one,
          { ...one, name: `${one.name}/status` },
        ]),
      });
    else answer({ versions: group ? [{ groupVersion: apiVersion }] : ['v1'] });
  }

  #watch({ pathname, searchParams: query }, about, response) {
    const send = (type, text) =>
      response.write(`{"type":"${type}","object":${text}}\n`);
    const watch = { ...about, send, selects: selectedBy(query) };
    const id = [
      pathname,
      query.get('labelSelector'),
      query.get('fieldSelector'),
    ];
    // A first watch is cut short, so that renewals come at once as often as they would after hours.
    const lasts = Math.min(
      query.get('timeoutSeconds') * 1000,
      this.#watched.has(`${id}`) ? Infinity : 5000 + Math.random() * MEAN_WATCH,
    );
    const bookmark = () => {
      send('BOOKMARK', `{"metadata":{"resourceVersion":"${resourceVersion}"}}`);
      timers.bookmark = setTimeout(bookmark, BOOKMARK_INTERVAL);
    };
    const forget = () => {
      this.#watches.delete(watch);
      Object.values(timers).forEach(clearTimeout);
    };
    const timers = {
      bookmark: setTimeout(bookmark, Math.random() * BOOKMARK_INTERVAL),
      end: setTimeout(() => {
        forget();
        response.end();
      }, lasts),
    };
    this.#watched.add(`${id}`);
    this.#watches.add(watch);
    response.on('close', forget).flushHeaders();
  }
}

async function listen(estate) {
  const server = http2.createSecureServer(
    { key, cert, allowHTTP1: true, maxSessionMemory: 1000 },
    (request, response) => estate.serve(request, response),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

async function main() {
  const estates = new Map(
    Object.entries(shapes).map(([name, shape]) => [name, new Estate(shape)]),
  );
  const ports = {};
  for (const [name, estate] of estates) ports[name] = await listen(estate);
  // A real API server has a machine of its own. On Linux, this lowers the priority of one thread.
  if (process.platform === 'linux') os.setPriority(10);
  parentPort.on('message', ({ name, item }) =>
    estates.get(`${name}`).modify(item),
  );
  parentPort.postMessage({ ports });
}

main();
