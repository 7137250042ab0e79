// Packages, definitions and deliveries, with the conditions that Crossplane 2.3, kro 0.9 and Argo CD 3.5 write.
import {
  condition,
  crd,
  CROSSPLANE_CRDS,
  DAY,
  demoFiles,
  object,
  webServiceApi,
  type KubeObject,
} from 'api-readiness-test-support';
import { application } from '../__testUtils__/gitOps';
import { judge } from '../__testUtils__/judge';
import {
  composition,
  DISK,
  kiosk,
  kioskXrd,
  render,
  withDisk,
} from '../__testUtils__/kiosk';
import { apiForReader } from './forReader';

const PKG = 'pkg.crossplane.io/v1';
const NO_POD =
  'post establish runtime hook failed for package: function package deployment is unavailable with message: Deployment does not have minimum availability.';
const NO_TLS =
  "cannot establish control of object: waiting for package runtime controller to set revision's webhook TLS secret";
const TOO_OLD =
  'cannot resolve package dependencies: incompatible dependencies: existing package example.org/fair/base@v1 is incompatible with constraint >=v2';
const MISSING =
  'cannot resolve package dependencies: missing dependencies: "example.org/fair/base" (v1)';
const NO_TAG =
  'cannot unpack package: cannot resolve example.org/provider-cloud:v9 to digest: failed to fetch package descriptor: MANIFEST_UNKNOWN: manifest unknown';

const unhealthy = (type, message, age = 0) =>
  condition(type, 'False', 'UnhealthyPackageRevision', { message, age });
const revision = (kind, name, conditions, age = 0, state = 'Active') =>
  object(PKG, `${kind}Revision`, `${name}-${age}`, {
    age,
    metadata: { labels: { 'pkg.crossplane.io/package': name } },
    spec: { image: `example.org/fair/${name}:v${age}`, desiredState: state },
    conditions,
  });
const requested = (kind, name, image, conditions, age = 0) =>
  object(PKG, kind, name, { age, spec: { package: image }, conditions });

const inGit = ({ apiVersion, kind, metadata: { name }, spec }: KubeObject) =>
  JSON.stringify({ apiVersion, kind, metadata: { name }, spec });
const XRD_FILE = { 'fair/apis/kiosk.json': inGit(kioskXrd()) };

async function read(objects, options = {}, kind = 'Kiosk') {
  const judged = await judge(objects, { files: XRD_FILE, ...options });
  const stored = judged.assessment.apis[judged.api(kind).id];
  const shownIf = (mayRead: boolean) =>
    apiForReader(
      { ...judged.api(kind), estates: { prod: stored } },
      () => () => mayRead,
    ).estates.prod;
  return {
    ...shownIf(true),
    judged,
    forAnyone: JSON.stringify(shownIf(false)),
    outline: [stored.verdict, ...stored.findings.map(f => f.code)].join(' '),
  };
}

describe('a function that is not healthy', () => {
  const api = [kioskXrd(), composition('main'), kiosk('one')];
  const [fn] = render;
  const old = revision('Function', 'render', [], DAY, 'Inactive');
  const next = (conditions, age = 0) =>
    revision('Function', 'render', conditions, age);

  it.each([
    ['has no conditions', [old, next([])]],
    ['waits for TLS', [old, next([unhealthy('RevisionHealthy', NO_TLS)])]],
    ['starts its Pod', [old, next([unhealthy('RuntimeHealthy', NO_POD)])]],
    ['restarts', [next([unhealthy('RuntimeHealthy', NO_POD)], DAY)]],
    [
      'is between revisions',
      [
        revision(
          'Function',
          'render',
          [condition('RevisionHealthy', 'True', 'Healthy', { age: 0 })],
          DAY,
          'Inactive',
        ),
      ],
    ],
  ])('blocks only if it lasts, when it %s', async (_, revisions) => {
    const objects = [...api, fn, ...revisions];
    expect((await read(objects)).outline).toBe('usable package-rollout');
    expect((await read(objects, { minutesLater: 3 })).outline).toBe(
      'blocked package-unavailable',
    );
  });

  it.each([[[]], [[next([unhealthy('RuntimeHealthy', NO_POD)])]]])(
    'is not proven by older instances while it is first installed',
    async revisions => {
      const added = requested('Function', 'render', 'example.org/r:v1', []);
      expect(await read([...api, added, ...revisions])).toMatchObject({
        outline: 'unproven installing',
        reason: 'It needs render, which is being installed.',
      });
    },
  );

  it('blocks at once for a dependency, unless Crossplane is installing it', async () => {
    const objects = [
      ...api,
      fn,
      old,
      next([unhealthy('RevisionHealthy', MISSING)]),
    ];
    const blocked = await read(objects);
    expect(blocked.outline).toBe('blocked package-unavailable');
    expect(blocked.next).toContain('the dependency example.org/fair/base');
    expect(blocked.forAnyone).not.toContain('fair/base');
    const base = requested('Function', 'base', 'example.org/fair/base:v1', []);
    expect((await read([...objects, base])).verdict).toBe('usable');
  });

  it('does not recover because its error is new', async () => {
    const crashing = age => [
      ...api,
      fn,
      next([unhealthy('RuntimeHealthy', NO_POD, age)], DAY),
    ];
    const { judged: previous } = await read(crashing(10));
    expect((await read(crashing(0), { previous })).verdict).toBe('blocked');
  });
});

describe('a kind that is not served', () => {
  const api = [...CROSSPLANE_CRDS, kioskXrd(), withDisk('main'), ...render];
  const provider = (name, conditions) =>
    requested('Provider', 'p', `example.org/${name}:v9`, conditions);
  const stuck = [unhealthy('Installed', NO_TAG)];

  it('has the error of its provider, which never unpacked', async () => {
    const cell = await read([...api, provider('provider-cloud', stuck)]);
    expect(cell.outline).toBe('blocked kind-unserved');
    expect(cell.next).toContain('publish example.org/provider-cloud:v9');
  });

  it('does not blame another provider', async () => {
    const cell = await read([...api, provider('provider-mail', stuck)]);
    expect(cell.next).toContain('install the provider or the CRD of Disk');
  });

  it('waits for a provider that was just added', async () => {
    const cell = await read([...api, provider('provider-cloud', [])]);
    expect(cell.outline).toBe('unproven installing');
  });
});

describe('an API that a Configuration should bring', () => {
  const failing = message => [
    requested('Configuration', 'f', 'example.org/configuration-fair:v1', []),
    revision('Configuration', 'f', [unhealthy('RevisionHealthy', message)]),
  ];
  const meta = (folder: string) => ({
    [`${folder}/crossplane.yaml`]:
      'apiVersion: meta.pkg.crossplane.io/v1\nkind: Configuration\nmetadata: { name: fair }',
  });
  const withFiles = more => ({ files: { ...XRD_FILE, ...more } });

  it.each([
    ['the crossplane.yaml above it', meta('fair')],
    [
      'the register',
      {
        'api-readiness.yaml':
          'version: 1\napis: [{ kind: Kiosk, packages: [f] }]',
      },
    ],
  ])('says why it is not installed, by %s', async (_, files) => {
    const cell = await read(failing(TOO_OLD), withFiles(files));
    expect(cell.outline).toBe('not-installed package-unavailable');
    expect(cell.next).toContain('a version that meets >=v2');
  });

  it('is not linked to a Configuration in another folder', async () => {
    const cell = await read(failing(TOO_OLD), withFiles(meta('other')));
    expect(cell.outline).toBe('not-installed');
  });

  it('quotes an unknown error only to those who may read it', async () => {
    const cell = await read(
      failing('the lantern is out'),
      withFiles(meta('fair')),
    );
    expect(cell.next).toContain('It reports: "the lantern is out"');
    expect(cell.forAnyone).not.toContain('lantern');
  });
});

describe('a definition', () => {
  const [graph] = webServiceApi();
  const files = { 'web.yaml': demoFiles()['apis/web-service.yaml'] };
  const refused = message => ({
    ...graph,
    status: {
      conditions: [
        condition('ControllerReady', 'Unknown', 'AwaitingReconciliation', {
          message: 'condition "ControllerReady" is awaiting reconciliation',
        }),
        condition('KindReady', 'False', 'Failed', { message }),
      ],
    },
  });

  it.each([
    [
      'cannot update CRD webservices.platform.example.org: breaking changes detected: Property colour was removed',
      /undo the breaking change to the schema \(Property colour was removed\)/,
    ],
    [
      'failed to create CRD: customresourcedefinitions.apiextensions.k8s.io is forbidden: User "system:serviceaccount:kro:kro" cannot create resource "customresourcedefinitions" in API group "apiextensions.k8s.io" at the cluster scope',
      /create.*customresourcedefinitions/,
    ],
    ['the lantern is out', /It reports: "the lantern is out"/],
  ])('has a step that fits: %s', async (message, step) => {
    const cell = await read([refused(message)], { files }, 'WebService');
    expect(cell.verdict).toBe('blocked');
    expect(cell.next).toMatch(step);
    expect(cell.forAnyone).not.toMatch(/colour|serviceaccount|lantern/);
  });

  it('is not blocked in the moment after it is applied', async () => {
    const { apiVersion, kind, metadata, spec } = kioskXrd();
    const fresh = [object(apiVersion, kind, metadata.name, { spec, age: 0 })];
    expect((await read(fresh)).outline).toBe('unproven installing');
    expect((await read(fresh, { minutesLater: 2 })).verdict).toBe('blocked');
  });
});

describe('a change that cannot be applied', () => {
  const api = [kioskXrd(), composition('main'), kiosk('one'), ...render];
  const files = { 'kiosk.json': inGit(kioskXrd({ scope: 'Cluster' })) };
  const syncFails = (message: string) =>
    application({
      resources: [
        {
          group: 'apiextensions.crossplane.io',
          kind: 'CompositeResourceDefinition',
          name: 'kiosks.fair.example.org',
        },
      ],
      operationState: {
        phase: 'Failed',
        message: `one or more objects failed to apply, reason: CompositeResourceDefinition.apiextensions.crossplane.io "kiosks.fair.example.org" is invalid: ${message}`,
      },
    });

  it('is drift when it is to the scope, and has the error of Argo CD', async () => {
    expect((await read(api, { files })).findings).toMatchObject([
      {
        code: 'schema-drift',
        message: expect.stringContaining('Namespaced where Git has Cluster'),
      },
    ]);
    const app = syncFails(
      'spec.scope: Invalid value: "string": Value is immutable',
    );
    const cell = await read([...api, app], { files });
    expect(cell.outline).toBe('usable delivery-stuck');
    expect(cell.next).toContain('put spec.scope back');
  });

  it('needs server-side apply when it is too large', async () => {
    const cell = await read([
      syncFails(
        'metadata.annotations: Too long: may not be more than 262144 bytes',
      ),
    ]);
    expect(cell.outline).toBe('not-installed delivery-stuck');
    expect(cell.next).toMatch(/ServerSideApply=true.*Application argocd\/app/);
  });
});

describe('a Composition with a cluster-scoped kind', () => {
  const disks = (namespaced: boolean) =>
    crd(DISK.apiVersion, DISK.kind, { namespaced });
  const only = [withDisk('main')];

  it.each([
    ['Namespaced', false, only, 'blocked scope-mismatch'],
    [
      'Namespaced',
      false,
      [...only, composition('other')],
      'unproven scope-mismatch',
    ],
    ['Namespaced', true, only, 'unproven'],
    ['Cluster', false, only, 'unproven'],
  ])(
    'under scope %s (%s)',
    async (scope, namespaced, compositions, outline) => {
      const xrd = kioskXrd({ scope });
      const cell = await read(
        [xrd, ...compositions, disks(namespaced), ...render],
        { files: { 'kiosk.json': inGit(xrd) } },
      );
      expect(cell.outline).toBe(outline);
    },
  );
});
