// Answers discovery, paged lists and watches for made-up estates, each under a path of its own.
const { once } = require('node:events');
const http = require('node:http');
const { plainKubeconfig } = require('./load')('packages/test-support/src');
const {
  fixtures,
  GROUP,
  instance,
  kindOf,
  PARTS,
  range,
} = require('./objects');

const BUILT_IN = [
  ['v1', 'Event'],
  ['apiextensions.k8s.io/v1', 'CustomResourceDefinition'],
  ...['Role', 'ClusterRole', 'RoleBinding', 'ClusterRoleBinding'].map(kind => [
    'rbac.authorization.k8s.io/v1',
    kind,
  ]),
];

const texts = new Map();

function textsOf(index, api, parts) {
  const key = `${index} ${api} ${parts}`;
  if (!texts.has(key))
    texts.set(
      key,
      instance(index, api, parts).map(item => JSON.stringify(item)),
    );
  return texts.get(key);
}

function estateOf({ apis, instances, unrelatedCrds, parts }) {
  const objects = fixtures(apis, unrelatedCrds);
  const byKind = Map.groupBy(objects, item => item.kind);
  const custom = byKind
    .get('CustomResourceDefinition')
    .map(({ spec }) => [`${spec.group}/v1`, spec.names.kind]);
  const kinds = [...BUILT_IN, ...custom].map(([apiVersion, kind]) => ({
    apiVersion,
    kind,
    name: `${kind.toLowerCase()}s`,
  }));
  // Half of the instances belong to the first API, so that one API's tab lists thousands.
  const apiOf = index => (index % 2 === 0 ? 0 : index % apis);
  const roots = Map.groupBy(range(instances), index => kindOf(apiOf(index)));

  function page(kind, start, limit) {
    const part = PARTS.indexOf(kind);
    const all =
      byKind.get(kind) ??
      (part < 0 ? (roots.get(kind) ?? []) : range(instances));
    const items = all
      .slice(start, start + limit)
      .map(item =>
        typeof item === 'number'
          ? textsOf(item, apiOf(item), parts)[part + 1]
          : JSON.stringify(item),
      );
    const metadata = {
      resourceVersion: '1',
      continue: start + limit < all.length ? `${start + limit}` : '',
    };
    return `{"items":[${items}],"metadata":${JSON.stringify(metadata)}}`;
  }
  // Serialise ahead of time, so that this server's work is not counted in a sync's time.
  for (const index of range(instances)) textsOf(index, apiOf(index), parts);
  return { kinds, page };
}

class ReplayServer {
  /** How many pages of lists have been asked for. */
  lists = 0;
  #estates;
  #watches = new Map();
  #server = http.createServer((request, response) =>
    this.#serve(request, response),
  );

  /** @param shapes - By the estate's name: `apis`, `instances`, `unrelatedCrds` and each instance's `parts`. */
  static async start(shapes) {
    const server = new ReplayServer();
    server.#estates = new Map(
      Object.entries(shapes).map(([name, shape]) => [name, estateOf(shape)]),
    );
    await once(
      server.#server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }),
      'listening',
    );
    return server;
  }

  kubeconfig(name) {
    return plainKubeconfig(
      `http://127.0.0.1:${this.#server.address().port}/${name}`,
      'none',
    );
  }

  modify(name, item) {
    this.#watches
      .get(`/${name}/apis/${GROUP}/v1/${item.kind.toLowerCase()}s`)
      ?.write(`${JSON.stringify({ type: 'MODIFIED', object: item })}\n`);
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  #serve(request, response) {
    const { pathname, searchParams: query } = new URL(
      request.url,
      'http://host',
    );
    const [, name, root, ...rest] = pathname.split('/');
    const { kinds, page } = this.#estates.get(name);
    const [group, version, plural] = root === 'api' ? ['', ...rest] : rest;
    const apiVersion = group ? `${group}/v1` : 'v1';
    const served = kinds.filter(kind => kind.apiVersion === apiVersion);
    const answer = body => response.end(JSON.stringify(body));

    if (query.has('watch')) {
      response.flushHeaders();
      this.#watches.set(pathname, response);
      setTimeout(
        () => response.end(),
        query.get('timeoutSeconds') * 1000,
      ).unref();
    } else if (plural) {
      this.lists += 1;
      response.end(
        page(
          // A side read, as of the controllers' Deployments, skips discovery, and finds nothing.
          served.find(kind => kind.name === plural)?.kind,
          Number(query.get('continue')),
          Number(query.get('limit')),
        ),
      );
    } else if (version)
      answer({
        resources: served.flatMap(kind => [
          kind,
          { ...kind, name: `${kind.name}/status` },
        ]),
      });
    else answer({ versions: group ? [{ groupVersion: apiVersion }] : ['v1'] });
  }
}

module.exports = { ReplayServer };
