import fs from 'node:fs';
import path from 'node:path';
import {
  connection,
  demoFiles,
  GitRepository,
  grafanaEstate,
  grafanaFunction,
  listOf,
  NOW,
  suiteScratch,
  type Files,
} from 'api-readiness-test-support';
import type { Change } from 'backstage-plugin-api-readiness-common/internal';
import { cli } from '../__testUtils__/cli';

const scratch = suiteScratch();
const [API, PINS, REGISTER] = [
  'apis/grafana-connection.yaml',
  'packages/pins.yaml',
  'api-readiness.yaml',
];
const KIND = 'GrafanaProvisioningConnection';
const DEMO = demoFiles();
const BASE: Files = { [API]: DEMO[API], [PINS]: DEMO[PINS] };
const pinning = (build: string) => ({
  [PINS]: DEMO[PINS].replace(grafanaFunction('pinned'), grafanaFunction(build)),
});
const register = (entries: object) => ({ [REGISTER]: JSON.stringify(entries) });
const SINCE = register({
  defects: [
    {
      id: 'keys',
      title: 'Keys are refused',
      apis: [KIND],
      effect: 'blocks',
      fixedIn: {
        package: 'function-grafana',
        since: grafanaFunction('pinned').split('@')[1],
      },
    },
  ],
});
const prod = () => [
  '--estate',
  `prod=${scratch.file('prod.json', listOf([...grafanaEstate(), ...connection('team/one')]))}`,
];

function history(before: Files, after: Files, removed: string[] = []) {
  const repository = new GitRepository(scratch.folder(before));
  repository.commit('Before', {});
  repository.commit('After', after, removed);
  return repository;
}

const diff = (repo: string, ...args: string[]) =>
  cli(
    'diff',
    '--repo',
    repo,
    '--base',
    'HEAD~1',
    '--now',
    NOW.toISOString(),
    ...args,
  );

async function outcome(repo: string, ...args: string[]) {
  const { status, stdout } = await diff(repo, '--json', ...args);
  const changes: Change[] = JSON.parse(stdout).changes;
  return [status, ...changes.map(({ code }) => code)];
}

describe('diff', () => {
  it('finds nothing in a file that is moved and saved another way', async () => {
    const moved = {
      'new/a b.yml': `\ufeff# A note\n${DEMO[API]}`.replaceAll('\n', '\r\n'),
    };
    const { root } = history(BASE, moved, [API]);
    expect(await outcome(root, ...prod())).toEqual([0]);
    expect(await outcome(root)).toEqual([0]);
  });

  it('compares uncommitted work in a subfolder, and touches nothing', async () => {
    const repository = history(
      { [`platform/${API}`]: DEMO[API], [`other/${PINS}`]: DEMO[PINS] },
      {},
    );
    fs.rmSync(path.join(repository.root, 'platform', API));
    const state = () => [
      fs.readFileSync(path.join(repository.root, '.git/index')),
      fs.readdirSync(repository.root, { recursive: true }),
    ];
    const before = state();
    expect(
      await outcome(path.join(repository.root, 'platform'), ...prod()),
    ).toEqual([1, 'api-removed']);
    expect(state()).toEqual(before);
  });

  it('leaves out of the base what is excluded or ignored', async () => {
    const { root } = history(BASE, {}, [API]);
    expect(await outcome(root, '--exclude', 'apis', ...prod())).toEqual([0]);
    const ignoring = history(BASE, { '.gitignore': 'apis/\n' });
    ignoring.commit('Nothing', {});
    expect(await outcome(ignoring.root, ...prod())).toEqual([0]);
  });

  it("renders each estate's overlay on both sides", async () => {
    const overlay = (patches: object[]) => ({
      'overlays/prod/kustomization.yaml': JSON.stringify({
        resources: ['../../apis'],
        patches,
      }),
    });
    const base = {
      ...BASE,
      'apis/kustomization.yaml': 'resources: [grafana-connection.yaml]',
      ...overlay([]),
    };
    const patch = JSON.stringify([
      {
        op: 'replace',
        path: '/spec/pipeline/0/functionRef/name',
        value: 'function-next',
      },
    ]);
    const { root } = history(
      base,
      overlay([{ target: { kind: 'Composition' }, patch }]),
    );
    const lab = prod()[1].replace('prod=', 'lab=');
    const { stdout } = await diff(root, '--json', ...prod(), '--estate', lab);
    expect(JSON.parse(stdout).changes).toMatchObject([
      { code: 'becomes-blocked', estate: 'prod' },
      { code: 'composition-changed', estate: 'prod' },
    ]);
  });

  it.each<[string, Files, number]>([
    ['a file', { 'apis/kustomization.yaml': 'resources: []' }, 1],
    ['a folder', { 'kustomization.yaml': `resources: [${PINS}]` }, 1],
    ['nothing', { 'kustomization.yaml': `resources: [${PINS}, ${API}]` }, 0],
  ])(
    'counts as removed what the only kustomization stops listing: %s',
    async (_, after, status) => {
      const { root } = history(
        {
          ...BASE,
          'kustomization.yaml': `resources: [apis, ${PINS}]`,
          'apis/kustomization.yaml': 'resources: [grafana-connection.yaml]',
        },
        after,
      );
      const result = await diff(root, '--json', ...prod());
      expect(result.status).toBe(status);
      expect(result.stdout.includes('api-removed')).toBe(status === 1);
    },
  );

  it.each([
    ['../../packages', [1, 'api-removed']],
    ['../../apis', [1, 'becomes-blocked', 'pin-changed']],
    ['../../apis, ../../none', [1, 'definition-unreadable']],
    ['../../none', [0, 'not-checked']],
  ])(
    "follows an estate's overlay that is left with %s",
    async (resources, expected) => {
      const overlay = (list: string) => ({
        'overlays/prod/kustomization.yaml': `resources: [${list}]`,
      });
      const base = {
        ...BASE,
        'apis/kustomization.yaml': 'resources: [grafana-connection.yaml]',
        'packages/kustomization.yaml': 'resources: [pins.yaml]',
        ...overlay('../../apis, ../../packages'),
      };
      const { root } = history(base, overlay(resources));
      expect([...new Set(await outcome(root, ...prod()))]).toEqual(expected);
    },
  );

  it.each([
    ['newer', [0, 'pin-changed']],
    ['old', [1, 'becomes-blocked', 'pin-changed']],
  ])(
    "orders a move to the %s pin by Git's history",
    async (build, expected) => {
      const repository = history(
        { ...BASE, ...SINCE, ...pinning('old') },
        pinning('pinned'),
      );
      repository.commit('Move', pinning(build));
      expect(await outcome(repository.root, ...prod())).toEqual(expected);
    },
  );

  it.each<[string, Files, string[]]>([
    ['a definition', { [API]: DEMO[API].replace('spec:', 'spec: [') }, []],
    [
      'a moved definition',
      { 'b.yaml': DEMO[API].replace('spec:', 'spec: [') },
      [API],
    ],
    ['a pin', { [PINS]: DEMO[PINS].replace('spec:', 'spec: [') }, []],
  ])(
    'fails on %s that cannot be read, and does not call it removed',
    async (_, files, removed) => {
      const { root } = history(BASE, files, removed);
      expect(await outcome(root, ...prod())).toEqual([
        1,
        'definition-unreadable',
      ]);
    },
  );

  it('refuses a broken register, and does not blame the change that mends it', async () => {
    const [good, bad] = ['unusable', 'unusabel'].map(key =>
      register({ apis: [{ kind: KIND, [key]: 'Withdrawn' }] }),
    );
    expect(await diff(history({ ...BASE, ...good }, bad).root)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('The register has errors'),
    });
    expect(
      await outcome(history({ ...BASE, ...bad }, good).root, ...prod()),
    ).toEqual([0, 'not-checked']);
  });

  it('exits 2 when the base cannot be had', async () => {
    const repository = history({ ...BASE, ...SINCE }, {});
    repository.commit('More', {});
    const clone = (depth: string) => {
      const folder = scratch.folder();
      repository.git(
        'clone',
        '--depth',
        depth,
        `file://${repository.root}`,
        folder,
      );
      return folder;
    };
    for (const [result, text] of [
      [await diff(repository.root, '--base', 'nowhere'), 'no such commit'],
      [await diff(clone('1')), 'shallow, and has no such commit'],
      [await diff(clone('2')), 'shallow, so the register'],
      [await diff(scratch.folder(BASE)), 'not a Git checkout'],
    ] as const)
      expect(result).toEqual({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining(text),
      });
  });

  it('never calls a change safe for an estate that it cannot read', async () => {
    const { root } = history(BASE, pinning('newer'));
    expect((await diff(root, ...prod())).stdout).toContain('Nothing breaks.');
    const { stdout } = await diff(
      root,
      ...prod(),
      '--estate',
      `lab=${root}/none.json`,
    );
    expect(stdout).toContain(
      'lab cannot be read, so nothing was checked there.',
    );
    expect(stdout).toContain('Composition functions were not run');
    expect(stdout).not.toMatch(/nothing breaks/i);
  });

  it("keeps users' text as text in Markdown", async () => {
    const unusable = 'Ask @all | <b>\n/merge [x](y)';
    const { root } = history(
      BASE,
      register({ apis: [{ kind: KIND, unusable }] }),
    );
    const { status, stdout } = await diff(root, '--markdown', ...prod());
    expect(status).toBe(1);
    expect(stdout).toContain(
      `| **breaks** | ${KIND} | prod | becomes-blocked |`,
    );
    expect(stdout).toContain('Ask @\u2060all \\| \\<b\\> /merge \\[x\\](y)');
  });
});
