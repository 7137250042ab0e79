import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { httpRouterServiceFactory } from '@backstage/backend-defaults/httpRouter';
import { createServiceFactory } from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import { CONNECTION_API, eventually } from 'api-readiness-test-support';
import { apiReadinessDetailsReadPermission as DETAILS } from 'backstage-plugin-api-readiness-common';
import createKnex from 'knex';
import { WebSocket } from 'ws';
import { DEMO, startPlugin } from '../../__testUtils__/backend';
import { ReadinessReader } from '../../state/ReadinessReader';
import { ReadinessService } from '../readiness/ReadinessService';
import { GRANT_LIFE } from './Viewer';

jest.setTimeout(120_000);

const CARD = `/apis/${CONNECTION_API}`;
const headerOf = (user: string) =>
  mockCredentials.user.header(`user:default/${user}`);

/** The test backend's root router serves no WebSockets. */
const routerWith = (addWebSocketHandler: jest.Mock) =>
  createServiceFactory({
    ...httpRouterServiceFactory,
    factory: deps =>
      httpRouterServiceFactory.factory({
        ...deps,
        rootHttpRouter: {
          use: (path, handler) => deps.rootHttpRouter.use(path, handler),
          addWebSocketHandler,
        },
      }),
  });

describe('a page that follows routes', () => {
  const knex = createKnex({
    client: 'better-sqlite3',
    connection: { filename: ':memory:' },
    useNullAsDefault: true,
  });
  let writer;
  let plugin;
  let base: string;
  let sockets: WebSocket[] = [];
  let skipped = 0;

  async function follow(paths, user = 'mock') {
    const socket = new WebSocket(`ws://${base}/live`, {
      headers: { authorization: headerOf(user) },
    });
    sockets.push(socket);
    const sent: Record<string, unknown[]> = {};
    socket.on('message', (message: Buffer) => {
      const end = message.indexOf('\n');
      if (end < 0) return;
      const body = message.subarray(end + 1);
      (sent[`${message.subarray(0, end)}`] ??= []).push(
        body.length > 0 ? JSON.parse(`${gunzipSync(body)}`) : 'failed',
      );
    });
    await once(socket, 'open');
    socket.send(JSON.stringify(paths));
    const has = (path: string, expected: unknown) =>
      eventually(() => expect(sent[path].at(-1)).toEqual(expected));
    return { socket, sent, has, closed: once(socket, 'close') };
  }
  const bodyOf = async (path: string, user = 'mock') =>
    (
      await fetch(`http://${base}${path}`, {
        headers: { authorization: headerOf(user) },
      })
    ).json();

  beforeAll(async () => {
    writer = await startPlugin(DEMO, { knex });
    const add = jest.fn();
    plugin = await startPlugin(DEMO, { knex, features: [routerWith(add)] });
    const [{ handler }] = add.mock.lastCall;
    const { server } = plugin.backend;
    server.on('upgrade', (request, socket, head) =>
      handler({ request, socket, head }),
    );
    base = `127.0.0.1:${server.port()}/api/api-readiness`;
    await writer.sync();
  });
  beforeEach(() => {
    const now = performance.now.bind(performance);
    const { random } = Math;
    // No grant is renewed early.
    jest.spyOn(Math, 'random').mockImplementation(() => 0.9 + random() / 10);
    jest.spyOn(performance, 'now').mockImplementation(() => now() + skipped);
  });
  afterEach(() => {
    for (const socket of sockets) socket.terminate();
    sockets = [];
    for (const name of Object.keys(plugin.policy)) delete plugin.policy[name];
    jest.restoreAllMocks();
  });
  afterAll(async () => {
    await Promise.all([writer.backend.stop(), plugin.backend.stop()]);
    await knex.destroy();
  });

  it('gets what REST gives its user, and then only what another replica changes', async () => {
    const paths = [CARD, '/evidence?limit=1', '/apis/none'];
    const audited = `/requests/source?api=${CONNECTION_API}&estate=staging&name=a`;
    const [admin, stranger] = await Promise.all([
      follow([...paths, audited, '/apis?limit=0', '/apis/%']),
      follow(paths, 'stranger'),
    ]);
    const evidence = await bodyOf(paths[1]);
    await admin.has(CARD, await bodyOf(CARD));
    await admin.has(paths[1], evidence);
    await admin.has('/apis/none', 'failed');
    await stranger.has(CARD, await bodyOf(CARD, 'stranger'));
    await stranger.has(paths[1], await bodyOf(paths[1], 'stranger'));
    expect(stranger.sent[CARD]).not.toEqual(admin.sent[CARD]);

    plugin.callers.length = 0;
    const [{ id }] = evidence.items;
    await writer.call('post', `/evidence/${id}/pin`).send({ pinned: true });
    await eventually(() => expect(admin.sent[paths[1]]).toHaveLength(2));
    expect(plugin.callers).toEqual([]);
    await admin.has(paths[1], await bodyOf(paths[1]));
    expect(Object.keys(admin.sent).sort()).toEqual(paths.toSorted());
    expect([admin.sent[CARD].length, stranger.sent[paths[1]].length]).toEqual([
      1, 1,
    ]);
  });

  it('loses what is revoked, and is closed if its grant is not renewed in time', async () => {
    const page = await follow([CARD, '/instances']);
    await page.has('/instances', await bodyOf('/instances'));
    plugin.policy[DETAILS.name] = { result: 'DENY' };
    skipped += 25_000;
    await page.has('/instances', 'failed');
    await page.has(CARD, await bodyOf(CARD));
    expect(page.sent[CARD]).toHaveLength(2);
    skipped += GRANT_LIFE;
    await page.closed;
  });

  it('is not sent an answer that was built while a permission was revoked', async () => {
    const { promise, resolve } = Promise.withResolvers();
    const build = jest
      .spyOn(ReadinessService.prototype, 'listIncidents')
      .mockReturnValueOnce(promise);
    const page = await follow(['/incidents']);
    await eventually(() => expect(build).toHaveBeenCalled());
    plugin.policy['api-readiness.read'] = { result: 'DENY' };
    plugin.callers.length = 0;
    page.socket.send('["/incidents"]');
    await eventually(() => expect(plugin.callers).toHaveLength(1));
    resolve({ items: [] });
    await page.has('/incidents', 'failed');
    expect(page.sent['/incidents']).toEqual(['failed']);
  });

  it('is closed for bad input or an outage, and then costs nothing', async () => {
    const page = await follow([CARD]);
    await (
      await follow({ paths: [] })
    ).closed;
    await page.has(CARD, await bodyOf(CARD));
    const revision = jest
      .spyOn(ReadinessReader.prototype, 'revision')
      .mockRejectedValue(new Error('Down'));
    await page.closed;
    revision.mockClear();
    await sleep(600);
    expect(revision).not.toHaveBeenCalled();
  });
});
