import fs from 'node:fs';
import path from 'node:path';
import {
  CONNECTION_API,
  demoFiles,
  describeWith,
  findProgram,
  functionPin,
  GitHost,
  GitRepository,
  grafanaEstate,
  listOf,
  NOW,
  runningPackage,
  stopClock,
  suiteScratch,
} from 'api-readiness-test-support';
import { startPlugin } from '../__testUtils__/backend';
import { healthy, Lab, timeAt } from '../__testUtils__/Lab';

jest.setTimeout(180_000);

const scratch = suiteScratch();
const stops: (() => unknown)[] = [];
afterEach(async () => {
  for (const stop of stops.splice(0)) await stop();
  jest.useRealTimers();
  jest.restoreAllMocks();
});

const usable = [...grafanaEstate(), ...healthy];
const cellOf = async ({ get }) =>
  (await get(`/apis/${CONNECTION_API}`)).estates.lab;

describe('a snapshot', () => {
  async function startLab() {
    stopClock(NOW);
    const lab = new Lab();
    stops.push(() => lab.stop());
    await lab.start(usable);
    return lab;
  }

  it('with no objects is unknown, and its instances and history stay', async () => {
    const lab = await startLab();
    await lab.become([]);
    expect(await cellOf(lab.plugin)).toMatchObject({
      verdict: 'unknown',
      lastKnown: { verdict: 'usable' },
    });
    expect((await lab.plugin.get('/estates/lab')).error.detail).toContain(
      'it lists no objects',
    );
    expect((await lab.plugin.get('/instance-refs')).total).toBe(1);
    await lab.become(usable);
    expect(await lab.timeline()).toEqual([
      'usable 0-1',
      'unknown 1-2',
      'usable 2-',
    ]);
  });

  it.each([
    ['unknown', healthy],
    ['usable', usable],
  ])(
    'in a folder with an empty list is %s, by whether it has definitions',
    async (verdict, objects) => {
      const snapshot = scratch.folder({
        'a.json': listOf([]),
        'b.json': listOf(objects),
      });
      const plugin = await startPlugin({
        repositories: [{ path: scratch.folder(demoFiles()) }],
        estates: [{ name: 'lab', snapshot }],
      });
      stops.push(() => plugin.backend.stop());
      await plugin.sync();
      expect((await cellOf(plugin)).verdict).toBe(verdict);
    },
  );

  it('that is old gives its age in the summary, the preflight and the reviews', async () => {
    const lab = await startLab();
    async function said() {
      const { body } = await lab.plugin.call('post', '/preflight').send({
        estate: 'lab',
        request: { apiVersion: healthy[0].apiVersion, kind: healthy[0].kind },
      });
      const { items } = await lab.plugin.get('/reviews?scope=all');
      return [
        (await lab.plugin.get(`/apis/${CONNECTION_API}`)).summary,
        body.reasons.find(({ code }) => code === 'old-data'),
        items.flatMap(({ apis }) => apis)[0].oldData,
      ];
    }
    expect(await said()).toEqual(['Usable on lab.', undefined, undefined]);
    const takenAt = timeAt(-40 * 24 * 60);
    await lab.next(() => lab.save(usable, takenAt));
    expect(await said()).toEqual([
      'Usable on lab. Old data: lab was read 40 days ago.',
      {
        code: 'old-data',
        effect: 'warns',
        message:
          'This was checked against a snapshot taken 40 days ago. The estate may have changed since.',
      },
      { lab: takenAt.toISOString() },
    ]);
  });
});

async function startOnGithub(files: Record<string, string>, objects) {
  const git = new GitRepository(scratch.folder());
  git.commit('Add it', {
    'README.md': '',
    ...Object.fromEntries(
      Object.entries(files).map(([name, text]) => [`platform/${name}`, text]),
    ),
  });
  const host = await GitHost.start(git);
  stops.push(() => host.stop());
  const lab = new Lab();
  lab.save(objects);
  stops.push(() => lab.stop());
  return {
    host,
    async start(folder: string) {
      await lab.plugin?.backend.stop();
      lab.plugin = await startPlugin(
        {
          repositories: [
            {
              name: 'platform',
              url: `http://${host.host}/acme/platform/tree/main/${folder}`,
            },
          ],
          estates: [{ name: 'lab', snapshot: lab.snapshot }],
        },
        {
          knex: lab.knex,
          config: {
            integrations: { github: [host.integration('github', 'the-token')] },
          },
        },
      );
      await lab.plugin.sync();
      return lab.plugin;
    },
  };
}

describe('a repository', () => {
  it('with a mistyped folder is an error, and its blocks stay', async () => {
    const { start } = await startOnGithub(demoFiles(), [
      ...grafanaEstate('old'),
      ...healthy,
    ]);
    expect((await cellOf(await start('platform'))).verdict).toBe('blocked');
    const plugin = await start('platfrom');
    expect((await plugin.get('/platform')).repositories).toMatchObject([
      {
        register: 'current',
        error: {
          detail: expect.stringContaining('no YAML, JSON or Markdown file'),
        },
      },
    ]);
    expect((await cellOf(plugin)).verdict).toBe('blocked');
  });

  it("that was never read may hold a block, so another repository's APIs are unknown", async () => {
    const registers = scratch.folder();
    const plugin = await startPlugin({
      repositories: [
        { name: 'apis', path: scratch.folder(demoFiles()) },
        { name: 'registers', path: registers },
      ],
      estates: [
        { name: 'lab', snapshot: scratch.file('lab.json', listOf(usable)) },
      ],
    });
    stops.push(() => plugin.backend.stop());
    await plugin.sync();
    expect(await cellOf(plugin)).toMatchObject({
      verdict: 'unknown',
      reason:
        'The repository registers has not been read, so a block that it records could be missed.',
    });
    fs.writeFileSync(path.join(registers, 'README.md'), '');
    await plugin.sync();
    expect((await cellOf(plugin)).verdict).toBe('usable');
  });
});

describeWith('kustomize')('a render that fails', () => {
  const image = (tag: string) => `registry.example.org/fn:${tag}`;

  /** A `kustomize` that fails its first runs, as on a busy machine. */
  async function startFailing(failures: number) {
    const bin = scratch.folder({ runs: '' });
    fs.writeFileSync(
      path.join(bin, 'kustomize'),
      `#!/bin/sh\nread runs < ${bin}/runs\nprintf x >> ${bin}/runs\n[ \${#runs} -lt ${failures} ] && exit 1\nexec ${findProgram('kustomize')} "$@"\n`,
      { mode: 0o755 },
    );
    jest.replaceProperty(process, 'env', {
      ...process.env,
      PATH: `${bin}:${process.env.PATH}`,
    });
    const { start, host } = await startOnGithub(
      {
        'base/fn.yaml': functionPin('fn', image('v2')),
        'base/kustomization.yaml': 'resources: [fn.yaml]',
        'overlays/lab/kustomization.yaml': JSON.stringify({
          resources: ['../../base'],
          patches: [{ patch: functionPin('fn', image('v1')) }],
        }),
      },
      runningPackage('Function', 'fn', image('v1')),
    );
    const plugin = await start('platform');
    return {
      plugin,
      host,
      runs: () => fs.readFileSync(path.join(bin, 'runs'), 'utf8').length,
      state: async () => (await plugin.get('/estates/lab')).packages[0].state,
    };
  }

  it('gives no drift, and is tried again without a new commit', async () => {
    const { plugin, state } = await startFailing(1);
    expect(await state()).toBe('unverifiable');
    await plugin.sync();
    expect(await state()).toBe('current');
    expect((await plugin.get('/platform')).problems).toEqual([]);
  });

  it('is neither run nor downloaded at every read, if it lasts', async () => {
    const { plugin, host, runs } = await startFailing(100);
    await plugin.sync();
    host.requests.length = 0;
    await plugin.sync();
    expect(runs()).toBe(2);
    expect(JSON.stringify(host.requests)).not.toContain('tarball');
  });
});
