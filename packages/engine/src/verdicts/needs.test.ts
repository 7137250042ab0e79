import {
  condition,
  crd,
  CROSSPLANE_CRDS,
  DAY,
  erroring,
  minutesAgo,
  object,
  runningPackage,
  warningEvent,
} from 'api-readiness-test-support';
import { judge } from '../__testUtils__/judge';
import {
  composition,
  DISK,
  kiosk,
  kioskCrd,
  kioskXrd,
  ownedBy,
  render,
  stuckDisk,
  withDisk,
} from '../__testUtils__/kiosk';

const NO_FILES = { 'api-readiness.yaml': 'version: 1' };
const cellOf = async (objects, options = {}) =>
  (await judge([...render, ...objects], { files: NO_FILES, ...options })).cell(
    'Kiosk',
  );
const findingOf = ({ findings }, code) =>
  findings.find(finding => finding.code === code);

describe('Compositions', () => {
  const retired = composition('retired', { calls: 'removed' });
  const older = composition('older', {
    apiVersion: 'fair.example.org/v0',
    calls: 'removed',
  });

  it.each([
    [
      'one that the XRD rules out',
      { enforcedCompositionRef: { name: 'main' } },
      [composition('main'), retired],
      'unproven',
      /no instance/,
    ],
    [
      'one for another version',
      {},
      [composition('main'), older],
      'unproven',
      /no instance/,
    ],
    [
      'one that can be selected',
      {},
      [composition('main'), retired],
      'blocked',
      /needs removed/,
    ],
    ['only another version', {}, [older], 'blocked', /None .* is for v1/],
    [
      'a missing default',
      { defaultCompositionRef: { name: 'next' } },
      [composition('main')],
      'blocked',
      /default Composition, next, is not on/,
    ],
    [
      'an enforced one for another version',
      { enforcedCompositionRef: { name: 'older' } },
      [composition('main'), older],
      'blocked',
      /older, is not for v1/,
    ],
    [
      'a missing default beside an enforced one',
      {
        enforcedCompositionRef: { name: 'main' },
        defaultCompositionRef: { name: 'next' },
      },
      [composition('main')],
      'unproven',
      /no instance/,
    ],
  ])('judges %s', async (_, spec, compositions, verdict, reason) => {
    expect(await cellOf([kioskXrd(spec), ...compositions])).toMatchObject({
      verdict,
      reason: expect.stringMatching(reason),
    });
  });

  it('counts all of them in a snapshot that does not say how they are selected', async () => {
    const change = observation => ({
      ...observation,
      items: JSON.parse(
        JSON.stringify(observation.items, (key, value) =>
          key === 'selection' ? undefined : value,
        ),
      ),
    });
    expect(
      (await cellOf([kioskXrd(), composition('main'), older], { change }))
        .reason,
    ).toMatch(/needs removed/);
  });
});

describe('packages', () => {
  it('needs the provider of a composed kind before there is an instance', async () => {
    const provider = runningPackage(
      'Provider',
      'cloud',
      'example.org/cloud:v1',
      { healthy: false },
    );
    const disks = ownedBy(crd(DISK.apiVersion, DISK.kind), provider[1]);
    expect(
      await cellOf([kioskXrd(), withDisk('main'), ...provider, disks]),
    ).toMatchObject({
      verdict: 'blocked',
      reason: 'It needs cloud, which is not healthy.',
    });
  });

  it('calls a function by its exact name, though its pin matches by image', async () => {
    const pin = object('pkg.crossplane.io/v1', 'Function', 'draw', {
      spec: { package: 'example.org/fair/render:v1' },
    });
    const files = { 'pin.json': JSON.stringify(pin) };
    const calling = calls =>
      cellOf([kioskXrd(), composition('main', { calls })], { files });
    expect((await calling('draw')).reason).toMatch(
      /only under the name render/,
    );
    expect((await calling('render')).verdict).toBe('unproven');
  });

  it('is not blocked by a stuck Configuration that brought a composed kind', async () => {
    const bundle = runningPackage(
      'Configuration',
      'fair',
      'example.org/fair:v2',
      { healthy: false },
    );
    const disks = ownedBy(crd(DISK.apiVersion, DISK.kind), bundle[1]);
    expect(
      (
        await cellOf([
          kioskXrd(),
          withDisk('main'),
          ...bundle,
          disks,
          kiosk('a'),
        ])
      ).verdict,
    ).toBe('usable');
  });

  it('reads Healthy only on a revision without the newer conditions', async () => {
    const [installed, revision] = runningPackage(
      'Function',
      'old',
      'example.org/old:v1',
    );
    const verdictWith = async newer => {
      const conditions = [condition('Healthy', 'False', 'Unhealthy'), ...newer];
      const objects = [
        kioskXrd(),
        composition('main', { calls: 'old' }),
        installed,
        { ...revision, status: { conditions } },
      ];
      return (await cellOf(objects)).verdict;
    };
    expect(await verdictWith(revision.status.conditions)).toBe('unproven');
    expect(await verdictWith([])).toBe('blocked');
  });
});

describe('kinds that are not served', () => {
  const inactive = object(
    'apiextensions.crossplane.io/v1alpha1',
    'ManagedResourceDefinition',
    'disks.cloud.example.org',
    {
      conditions: [
        condition('Established', 'False', 'InactiveManagedResource'),
      ],
    },
  );
  const template = `{{ if .wanted }}\napiVersion: ${DISK.apiVersion}\nkind: Disk\n{{ end }}`;
  const branching = composition('main', { input: { inline: { template } } });

  it.each([
    [
      'an inactive definition',
      [withDisk('main'), inactive],
      'blocks',
      /activate .* disks.cloud/,
    ],
    [
      'a snapshot with all CRDs',
      [withDisk('main'), ...CROSSPLANE_CRDS],
      'blocks',
      /install the provider/,
    ],
    [
      'another Composition that works',
      [withDisk('main'), composition('plain'), inactive],
      'notice',
      /activate/,
    ],
    [
      'a branch that a healthy instance avoids',
      [branching, inactive, kiosk('a')],
      'notice',
      /activate/,
    ],
  ])('reports %s', async (_, objects, effect, next) => {
    expect(
      findingOf(await cellOf([kioskXrd(), ...objects]), 'kind-unserved'),
    ).toMatchObject({ effect, next: expect.stringMatching(next) });
  });

  it('claims nothing from a snapshot without CRDs', async () => {
    expect((await cellOf([kioskXrd(), withDisk('main')])).findings).toEqual([]);
  });
});

describe("an XRD's CRD", () => {
  const refusal = warningEvent(
    kioskXrd(),
    'EstablishComposite',
    'the rule costs too much',
  );
  const details = [
    expect.objectContaining({ error: 'the rule costs too much' }),
  ];

  it('gives the event of an XRD that never establishes', async () => {
    const cell = await cellOf([
      { ...kioskXrd(), status: {} },
      composition('main'),
      refusal,
    ]);
    expect(findingOf(cell, 'not-established').details).toEqual(details);
  });

  it('drifts when it lacks a field, and not for what no CRD keeps', async () => {
    const xrd = kioskXrd(
      {},
      { size: { type: 'string', nullable: false, 'x-hint': 'big' } },
    );
    const drift = async fields =>
      findingOf(
        await cellOf([xrd, composition('main'), kioskCrd(fields), refusal]),
        'schema-drift',
      );
    expect(await drift({ size: { type: 'string' } })).toBeUndefined();
    expect((await drift({})).details).toEqual(details);
  });
});

describe("Crossplane's access", () => {
  const granting = verbs => [
    kioskXrd(),
    withDisk('main'),
    {
      ...object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'crossplane'),
      rules: [
        { apiGroups: ['fair.example.org'], resources: ['*'], verbs: ['*'] },
        { apiGroups: ['cloud.example.org'], resources: ['disks'], verbs },
      ],
    },
    {
      ...object(
        'rbac.authorization.k8s.io/v1',
        'ClusterRoleBinding',
        'crossplane',
      ),
      roleRef: { kind: 'ClusterRole', name: 'crossplane' },
      subjects: [
        { kind: 'ServiceAccount', namespace: 'system', name: 'crossplane' },
      ],
    },
  ];
  const timedOut = name =>
    kiosk(
      name,
      erroring(
        'Timeout: failed waiting for *unstructured.Unstructured Informer to sync',
      ),
    );

  it('needs update', async () => {
    const cell = await cellOf(
      granting(['get', 'list', 'watch', 'create', 'patch', 'delete']),
    );
    expect(findingOf(cell, 'compose-denied')).toMatchObject({
      effect: 'notice',
      details: [{ summary: expect.stringContaining('may not update disks') }],
    });
  });

  it.each([
    ['before any informer timeout', []],
    ['of informer timeouts', [timedOut('a'), timedOut('b')]],
  ])('blocks it, and is the reason %s', async (_, instances) => {
    expect(await cellOf([...granting(['get']), ...instances])).toMatchObject({
      verdict: 'blocked',
      reason: expect.stringMatching(
        instances.length > 0
          ? /may not manage Disk.*informer timeout/
          : /may not manage Disk/,
      ),
      next: expect.stringContaining('ClusterRole'),
    });
  });
});

describe('deletions', () => {
  const working = [kioskXrd(), composition('main'), kiosk('a')];

  it('notices a child that outlives its request, and keeps the verdict', async () => {
    const cell = await cellOf([...working, stuckDisk(DAY)]);
    expect(cell.verdict).toBe('usable');
    expect(findingOf(cell, 'deletion-stuck').details).toMatchObject([
      { namespace: 'team', error: 'delete failed: the disk is attached' },
    ]);
  });

  it('notices a request', async () => {
    const going = kiosk('b');
    going.metadata.deletionTimestamp = minutesAgo(31);
    expect(
      findingOf(await cellOf([...working, going]), 'deletion-stuck').details,
    ).toMatchObject([{ instances: ['b'] }]);
  });

  it("leaves out one within the grace period, and another owner's", async () => {
    const foreign = ownedBy(
      stuckDisk(DAY),
      object('other.example.org/v1', 'Kiosk', 'x'),
    );
    for (const disk of [stuckDisk(29), foreign])
      expect((await cellOf([...working, disk])).findings).toEqual([]);
  });
});
