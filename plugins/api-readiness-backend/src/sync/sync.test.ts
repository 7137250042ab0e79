import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { urlReaderServiceFactory } from '@backstage/backend-defaults/urlReader';
import {
  createBackendPlugin,
  coreServices,
} from '@backstage/backend-plugin-api';
import {
  CONNECTION_API,
  demoFiles,
  eventually,
  grafanaEstate,
  listOf,
  suiteScratch,
  writeFiles,
} from 'api-readiness-test-support';
import express from 'express';
import { DEMO, demoEstate, startPlugin } from '../__testUtils__/backend';

jest.setTimeout(90_000);

const scratch = suiteScratch();
let plugin;
const start = async (...args) => {
  plugin = await startPlugin(...args);
  await plugin.sync();
};
const connection = () => plugin.get(`/apis/${CONNECTION_API}`);
const verdicts = async () =>
  Object.values((await connection()).estates).map(estate => estate.verdict);
afterEach(() => plugin?.backend.stop());

describe('repositories', () => {
  it('keep their last good register while it is broken, and follow it once it is mended', async () => {
    const folder = scratch.folder(demoFiles());
    await start({
      repositories: [{ path: folder }],
      estates: [demoEstate('prod-us')],
    });

    writeFiles(folder, { 'api-readiness.yaml': 'defects: [' });
    await plugin.sync();
    expect(await connection()).toMatchObject({
      warnings: [expect.stringContaining('last good version')],
      estates: { 'prod-us': { verdict: 'blocked' } },
    });
    expect((await plugin.get('/platform')).problems).toMatchObject([
      { path: 'api-readiness.yaml', line: 1 },
    ]);

    writeFiles(folder, { 'api-readiness.yaml': 'version: 1' });
    await plugin.sync();
    expect(await verdicts()).toEqual(['unproven']);
  });

  it('keep an API while its definition is broken, and not once it is deleted', async () => {
    const folder = scratch.folder(demoFiles());
    const [file, text] = Object.entries(demoFiles()).find(([, content]) =>
      content.includes(`name: ${CONNECTION_API}`),
    );
    await start({ repositories: [{ path: folder }], estates: [] });
    writeFiles(folder, { [file]: `${text}\n[` });
    await plugin.sync();
    await plugin.sync();
    expect((await connection()).defects).toHaveLength(1);
    expect((await plugin.get('/platform')).problems[0].path).toBe(file);

    fs.rmSync(path.join(folder, file));
    await plugin.sync();
    await plugin.call('get', `/apis/${CONNECTION_API}`).expect(404);
  });

  it('give no good verdict while the only register that was ever seen is broken', async () => {
    await start({
      repositories: [
        {
          path: scratch.folder({
            ...demoFiles(),
            'api-readiness.yaml': 'defects: [',
          }),
        },
      ],
      estates: [demoEstate('prod-us')],
    });
    expect(await verdicts()).toEqual(['unknown']);
  });

  it('are read when another is dead', async () => {
    await start({
      ...DEMO,
      repositories: [{ path: '/no/such/folder' }, ...DEMO.repositories],
    });
    // Its register was never seen, and could block any API.
    expect(await verdicts()).toEqual(['blocked', 'blocked', 'unknown']);
    expect((await plugin.get('/platform')).repositories).toMatchObject([
      { error: { detail: expect.stringContaining('ENOENT') } },
      { register: 'current' },
    ]);
  });

  it('are read from a Git host by etag, and outlast its outage', async () => {
    const archive = execFileSync(
      'tar',
      [
        '-czf',
        '-',
        '-C',
        scratch.root,
        path.basename(scratch.folder(demoFiles())),
      ],
      { env: { ...process.env, COPYFILE_DISABLE: '1' } },
    );
    const host = { isUp: true, downloads: 0 };
    // A stand-in for the three GitHub routes that Backstage's reader uses.
    const server = http.createServer((request, response) => {
      const api = `http://${request.headers.host}/api/v3/repos/acme/platform`;
      if (!host.isUp) response.writeHead(503).end();
      else if (request.url.includes('/tarball/'))
        response.end(archive, () => host.downloads++);
      else if (request.url.includes('/commits/'))
        response.end(
          JSON.stringify({
            sha: 'abc',
            repository: { archive_url: `${api}/{archive_format}{/ref}` },
          }),
        );
      else
        response.end(
          JSON.stringify({
            default_branch: 'main',
            archive_url: `${api}/{archive_format}{/ref}`,
          }),
        );
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const address = `127.0.0.1:${server.address().port}`;
    try {
      await start(
        {
          repositories: [
            {
              url: `http://${address}/acme/platform/tree/main`,
              exclude: ['docs'],
            },
          ],
          estates: [demoEstate('prod-us')],
        },
        {
          config: {
            integrations: {
              github: [
                { host: address, apiBaseUrl: `http://${address}/api/v3` },
              ],
            },
          },
          features: [urlReaderServiceFactory],
        },
      );
      await plugin.sync();
      expect([
        (await plugin.get('/platform')).repositories[0].error,
        host.downloads,
      ]).toEqual([undefined, 1]);
      const { items } = await plugin.get('/records');
      expect(items.map(record => record.type)).not.toContain('decision');
      expect(items[0].url).toBe(
        `http://${address}/acme/platform/tree/main/backlog/completed/plat-18%20-%20Offer-Grafana-stacks.md`,
      );

      host.isUp = false;
      await plugin.sync();
      expect(await connection()).toMatchObject({
        warnings: [expect.stringContaining('cannot be read now')],
        estates: { 'prod-us': { verdict: 'blocked' } },
      });
    } finally {
      server.closeAllConnections();
      server.close();
    }
  });
});

describe('estates', () => {
  it('follow their snapshot, and show the last verdict while it is cut off', async () => {
    const snapshot = scratch.file('lab.json', listOf(grafanaEstate('old')));
    await start({
      ...DEMO,
      estates: [{ name: 'lab', snapshot }, demoEstate('staging')],
    });

    fs.truncateSync(snapshot, 500);
    await plugin.sync();
    expect((await connection()).estates).toMatchObject({
      lab: { verdict: 'unknown', lastKnown: { verdict: 'blocked' } },
      staging: { verdict: 'unproven' },
    });
    expect(await plugin.get('/estates/lab')).toMatchObject({
      error: { detail: expect.stringContaining('lab.json') },
      packages: [
        { state: 'missing' },
        { state: 'drifted' },
        { state: 'current' },
      ],
    });

    fs.writeFileSync(snapshot, listOf(grafanaEstate()));
    await plugin.sync();
    expect(await verdicts()).toEqual(['unproven', 'unproven']);
  });

  it("say so when their cluster needs a user's token, or is not there", async () => {
    const kubernetes = createBackendPlugin({
      pluginId: 'kubernetes',
      register: env =>
        env.registerInit({
          deps: { http: coreServices.httpRouter },
          init: async ({ http: router }) =>
            router.use(
              express.Router().get('/clusters', (_, response) =>
                response.json({
                  items: [{ name: 'gke', authProvider: 'google' }],
                }),
              ),
            ),
        }),
    });
    await start(
      {
        estates: [
          { name: 'a', cluster: 'gke' },
          { name: 'b', cluster: 'eks' },
        ],
      },
      { features: [kubernetes] },
    );
    await eventually(async () =>
      expect(
        (await plugin.get('/estates')).items.map(
          estate => estate.error?.message,
        ),
      ).toEqual([
        expect.stringContaining("needs a user's token"),
        expect.stringContaining('no cluster named "eks"'),
      ]),
    );
  });
});
