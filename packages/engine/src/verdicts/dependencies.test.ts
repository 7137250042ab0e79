import {
  functionPin,
  installed,
  listOf,
  NOW,
  runningPackage,
  type Files,
  type KubeObject,
} from 'api-readiness-test-support';
import { judge, platformOf } from '../__testUtils__/judge';
import { composition, kioskXrd } from '../__testUtils__/kiosk';
import { compareOnEstate } from '../changes/compareOnEstate';
import { parseSnapshot } from '../estates/snapshots/parse';
import { planFor } from './planFor';

const IMAGE = 'xpkg.example.org/fair/function-kiosk';
const NAME = 'fair-function-kiosk';
const DIGEST = `sha256:${'a'.repeat(64)}`;

const manifest = ({ apiVersion, kind, metadata, spec }: KubeObject) =>
  JSON.stringify({ apiVersion, kind, metadata: { name: metadata.name }, spec });
const meta = (dependsOn: object[], name = 'kiosks') =>
  JSON.stringify({
    apiVersion: 'meta.pkg.crossplane.io/v1',
    kind: 'Configuration',
    metadata: { name },
    spec: { dependsOn },
  });
const api = (calls = NAME): Files => ({
  'kiosks/xrd.yaml': manifest(kioskXrd()),
  'kiosks/composition.yaml': manifest(composition('main', { calls })),
});
const requiring = (version: string, more: Files = {}): Files => ({
  ...api(),
  'kiosks/crossplane.yaml': meta([{ function: IMAGE, version }]),
  ...more,
});
const project = (calls: string): Files => ({
  ...api(calls),
  'upbound.yaml': JSON.stringify({
    apiVersion: 'meta.dev.upbound.io/v2alpha1',
    kind: 'Project',
    metadata: { name: 'kiosks' },
    spec: { repository: 'xpkg.example.org/fair/kiosks' },
  }),
});
const running = (tag: string) =>
  runningPackage('Function', NAME, `${IMAGE}:${tag}`);
const estate = (tag: string, calls = NAME) => [
  installed(kioskXrd()),
  composition('main', { calls }),
  ...running(tag),
];
const CONFIGURATION = runningPackage(
  'Configuration',
  'fair-kiosks',
  'xpkg.example.org/fair/kiosks:v1.0.0',
);

async function packagesOn(objects: KubeObject[], files: Files) {
  const { assessment } = await judge(objects, { files });
  return assessment.packages.filter(({ kind }) => kind !== 'Configuration');
}
async function driftOn(tag: string, files: Files) {
  const { cell } = await judge(estate(tag), { files });
  return cell('Kiosk').findings.find(({ code }) => code === 'pin-drift');
}

describe('dependsOn', () => {
  it('is read in each spelling, and a bad entry hides no other', async () => {
    const { pins, problems } = await platformOf({
      'crossplane.yaml': meta([
        { provider: 'acme/provider-a', version: 'v2' },
        { configuration: 'example.org/acme/b', version: DIGEST },
        {
          apiVersion: 'pkg.crossplane.io/v1',
          kind: 'Function',
          package: 'acme/c',
          version: '>= 1, <2',
        },
        { function: 'acme/d', version: 'latest' },
        { provider: 'other/provider-a', version: 'v1.0.0' },
      ]),
    });
    expect(pins.map(({ kind, name, image }) => [kind, name, image])).toEqual([
      ['Provider', 'acme-provider-a', 'acme/provider-a:v2.*'],
      ['Configuration', 'b', `example.org/acme/b@${DIGEST}`],
      ['Function', 'c', 'acme/c:>= 1, <2'],
      ['Provider', 'other-provider-a', 'other/provider-a:v1.0.0'],
    ]);
    expect(problems).toMatchObject([
      {
        path: 'crossplane.yaml',
        message: expect.stringContaining('spec.dependsOn[3].version'),
      },
    ]);
  });

  it.each([
    ['>=v2.0.0', 'v2.3.0', 'current'],
    ['>=v2.0.0', 'v1.0.0', 'drifted'],
    ['>=v2.0.0', 'latest', 'unverifiable'],
    ['2.0.0', 'v2.0.0', 'current'],
    ['v2.0.0', 'v2.0.1', 'drifted'],
    [DIGEST, `v1@${DIGEST}`, 'current'],
  ])('finds %s on an estate at %s %s', async (version, tag, state) => {
    expect(await packagesOn(estate(tag), requiring(version))).toMatchObject([
      { name: NAME, state },
    ]);
  });

  it('must be met for each installed Configuration', async () => {
    const files = requiring('>=v1', {
      'stalls/crossplane.yaml': meta(
        [{ function: IMAGE, version: '<v2' }],
        'stalls',
      ),
    });
    expect(await driftOn('v1.5.0', files)).toBeUndefined();
    expect(await driftOn('v2.0.0', files)).toMatchObject({
      message: `${NAME} runs v2.0.0 where Git requires <v2.`,
      next: expect.stringContaining(
        'satisfies >=v1 (kiosks/crossplane.yaml) and <v2 (stalls/crossplane.yaml)',
      ),
    });
  });

  it('holds only where the Configuration or one of its APIs is installed', async () => {
    const files = requiring('>=v2');
    expect(await packagesOn(running('v1.0.0'), files)).toMatchObject([
      { pinned: null },
    ]);
    expect(await packagesOn([], files)).toEqual([]);
    expect(await packagesOn(CONFIGURATION, files)).toMatchObject([
      { state: 'missing' },
    ]);
  });

  it('leaves the decision to an exact pin inside it, and asks to change one outside it', async () => {
    const pinning = (tag: string) =>
      requiring('>=v2', { 'pins.yaml': functionPin(NAME, `${IMAGE}:${tag}`) });
    expect(await packagesOn(estate('v2.0.0'), pinning('v2.1.0'))).toMatchObject(
      [{ state: 'drifted', pinned: `${IMAGE}:v2.1.0` }],
    );
    for (const tag of ['v1.0.0', 'v2.0.0'])
      expect((await driftOn(tag, pinning('v1.0.0')))?.next).toContain(
        `change the pin of ${NAME} in pins.yaml`,
      );
  });
});

it('does not call an embedded function unpinned', async () => {
  const embedded = runningPackage(
    'Function',
    'fair-kiosksmain',
    `fair/kiosks_main@${DIGEST}`,
  );
  const packages = await packagesOn(
    [...embedded, ...running('v1')],
    project('fair-kiosksmain'),
  );
  expect(packages.map(({ embeddedIn }) => embeddedIn)).toEqual([
    undefined,
    'kiosks',
  ]);
});

it('cannot compare a placeholder version', async () => {
  const stateAt = async (tag: string) =>
    (
      await packagesOn(estate('v1.0.0'), {
        'pin.yaml': functionPin(NAME, `${IMAGE}:${tag}`),
      })
    )[0].state;
  expect(await stateAt('v0.0.0')).toBe('unverifiable');
  expect(await stateAt('v0.0.0-20240101-abc123')).toBe('drifted');
});

describe('a change to dependsOn', () => {
  async function compare(was: Files, is: Files, objects: KubeObject[]) {
    const [before, after] = [await platformOf(was), await platformOf(is)];
    const bytes = Buffer.from(listOf(objects));
    const observation = parseSnapshot(
      [{ path: 'e.json', bytes }],
      NOW.toISOString(),
      planFor(after),
    );
    return compareOnEstate({
      before,
      after,
      estate: { name: 'prod', observation },
      now: NOW,
    });
  }
  const breaks = async (...args: Parameters<typeof compare>) =>
    (await compare(...args)).some(({ effect }) => effect === 'breaks');

  it('says whether the estate is outside the new range', async () => {
    const raising = (tag: string) =>
      compare(requiring('>=v1'), requiring('>=v2'), estate(tag));
    const message = `kiosks now requires ${NAME} at >=v2, instead of >=v1.`;
    expect(await raising('v2.1.0')).toMatchObject([{ message }]);
    expect(await raising('v1.0.0')).toMatchObject([
      { message: expect.stringContaining('This estate runs v1.0.0') },
    ]);
  });

  it('uninstalls nothing', async () => {
    expect(
      await compare(requiring('>=v1'), api(), estate('v1.0.0')),
    ).toMatchObject([
      {
        effect: 'notice',
        message: 'kiosks no longer depends on fair-function-kiosk.',
      },
    ]);
  });

  it.each([
    [
      'dependency',
      {
        ...api('fair-new'),
        'kiosks/crossplane.yaml': meta([
          { function: 'fair/new', version: '>=v1' },
        ]),
      },
    ],
    ['embedded function', project('fair-kiosksnew')],
  ])(
    'brings a new %s only where the Configuration is installed',
    async (_, files) => {
      expect(
        await breaks(api(), files, [...estate('v1.0.0'), ...CONFIGURATION]),
      ).toBe(false);
      expect(await breaks(api(), files, estate('v1.0.0'))).toBe(true);
    },
  );
});
