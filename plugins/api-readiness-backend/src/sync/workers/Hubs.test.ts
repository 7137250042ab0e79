import fs from 'node:fs';
import {
  connection,
  CONNECTION_API,
  eventually,
  GitHost,
  grafanaEstate,
  listOf,
  object,
  suiteScratch,
} from 'api-readiness-test-support';
import { DEMO, startPlugin } from '../../__testUtils__/backend';

jest.setTimeout(120_000);

const scratch = suiteScratch();
const stops: (() => unknown)[] = [];
afterEach(async () => {
  for (const stop of stops.splice(0)) await stop();
});

const application = (
  destination: string,
  repoURL = 'https://git.example.org/platform',
) =>
  object('argoproj.io/v1alpha1', 'Application', 'argocd/app', {
    spec: {
      source: { repoURL, path: '.' },
      destination: { name: destination },
    },
    status: {
      sourceType: 'Directory',
      sync: { status: 'OutOfSync' },
      resources: [
        {
          group: 'pkg.crossplane.io',
          kind: 'Function',
          name: 'function-grafana',
        },
      ],
    },
  });
const snapshotOf = (name: string, objects) => ({
  name,
  snapshot: scratch.file(`${name}.json`, listOf(objects)),
});

async function start(settings: object, config?: object) {
  const plugin = await startPlugin({ ...DEMO, ...settings }, { config });
  stops.push(() => plugin.backend.stop());
  const findingOn = async (estate: string) =>
    (await plugin.get(`/apis/${CONNECTION_API}`)).estates[estate].findings[1];
  await plugin.sync();
  return { ...plugin, findingOn };
}

it.each(['hub', 'estate'])(
  'follows an Application on a %s, until that cannot be read',
  async role => {
    const prod = {
      ...snapshotOf('prod', grafanaEstate('old')),
      destinations: ['eu-1'],
    };
    const central = snapshotOf('central', [
      ...grafanaEstate('old'),
      application('eu-1'),
    ]);
    const { sync, findingOn } = await start(
      role === 'hub'
        ? { estates: [prod], hubs: [central] }
        : { estates: [prod, central] },
    );
    await sync();
    expect(await findingOn('prod')).toMatchObject({
      code: 'delivery-stuck',
      delivery: { hub: 'central', name: 'app' },
    });
    const hosts = role === 'hub' ? [] : [await findingOn('central')];
    expect(hosts.filter(({ delivery }) => delivery)).toEqual([]);

    fs.rmSync(central.snapshot);
    await sync();
    await sync();
    expect((await findingOn('prod')).message).toContain(
      'the Application objects on central could not be read',
    );
  },
);

it('refuses a hub that has the name of an estate', async () => {
  await expect(
    start({ hubs: [{ name: 'staging', inCluster: true }] }),
  ).rejects.toThrow(/hubs.*already the name of an estate/);
});

describe('a request', () => {
  const [{ apiVersion, kind, spec }] = connection('team/git');
  const request = {
    apiVersion,
    kind,
    metadata: { name: 'git', namespace: 'team' },
    spec,
  };
  const where = {
    api: CONNECTION_API,
    estate: 'prod',
    namespace: 'team',
    name: 'git',
  };

  async function startWithHost(hasHub: boolean) {
    const host = await GitHost.start();
    stops.push(() => host.stop());
    const url = `http://${host.host}/acme/gitops`;
    host.repository.commit('Add', { 'team/git.yaml': JSON.stringify(request) });
    const prod = snapshotOf('prod', [
      ...grafanaEstate(),
      ...connection('team/git'),
    ]);
    const plugin = await start(
      {
        estates: [{ ...prod, requests: { url, path: '.' } }],
        hubs: hasHub ? [snapshotOf('central', [application('prod', url)])] : [],
      },
      { integrations: { github: [host.integration('github')] } },
    );
    const post = async (action: string, body: object) =>
      (
        await plugin
          .call('post', `/requests/${action}`)
          .send({ ...where, ...body })
          .expect(200)
      ).body;
    return { host, plugin, post, snapshot: prod.snapshot };
  }

  it('is warned in its preview that the Application skips subfolders', async () => {
    const { post } = await startWithHost(true);
    const metadata = { name: 'new', namespace: 'team' };
    const { allowed, reasons } = await post('preview', {
      operation: 'create',
      name: 'new',
      request: { ...request, metadata },
    });
    expect(allowed).toBe(true);
    expect(reasons.at(-1)).toMatchObject({
      code: 'not-applied',
      next: expect.stringContaining('directory.recurse: true'),
    });
  });

  it.each([
    [
      'unknown',
      { metadata: { ...request.metadata, labels: { tier: 'high' } } },
    ],
    ['merged', { spec: { ...spec, credential: { remoteKey: 'other' } } }],
  ])('that no tool applies is %s once %j has merged', async (stage, change) => {
    const { host, plugin, post, snapshot } = await startWithHost(false);
    const { revision } = await plugin.get(
      `/requests/source?${new URLSearchParams(where)}`,
    );
    await post('publish', {
      operation: 'edit',
      revision,
      request: { ...request, ...change },
    });
    host.merge();
    const later = new Date(Date.now() + 5000);
    fs.utimesSync(snapshot, later, later);
    await eventually(async () => {
      await plugin.sync();
      expect((await plugin.get('/requests')).items).toMatchObject([
        { stage, message: expect.stringContaining('has merged') },
      ]);
    });
  });
});
