import {
  condition,
  grafanaEstate,
  grafanaFunction,
  minutesAgo,
  runningPackage,
  warningEvent,
} from 'api-readiness-test-support';
import {
  application,
  fluxLabels,
  fluxReady,
  gitRepository,
  helmChart,
  helmRelease,
  helmRepository,
  kustomization,
  notReady,
  ociRepository,
  trackedEstate,
  withMetadata,
} from '../../__testUtils__/gitOps';
import { demoWith, forbid, judge } from '../../__testUtils__/judge';
import { folderOf } from './repositoryDeliveries';

const CONNECTION = 'GrafanaProvisioningConnection';
const FLUX = fluxLabels('main');
const trackedBy = (instance, name = 'function-grafana') => ({
  annotations: {
    'argocd.argoproj.io/tracking-id': `${instance}:pkg.crossplane.io/Function:crossplane-system/${name}`,
  },
});
const suspended = kustomization('main', { suspend: true });
const progressing = condition('Ready', 'Unknown', 'Progressing', { age: 1 });
const waiting = (name, on) =>
  kustomization(
    name,
    { dependsOn: [{ name: on }] },
    notReady('DependencyNotReady'),
  );
const codes = ({ findings }) => findings.map(({ code }) => code);

async function delivered(metadata, objects, options?) {
  const result = await judge([...trackedEstate(metadata), ...objects], options);
  const { delivery } = result.assessment.packages.find(
    ({ name }) => name === 'function-grafana',
  )!;
  return { ...result, delivery, readiness: result.cell(CONNECTION) };
}

async function expectDelivery(metadata, objects, state, step) {
  const { delivery, readiness } = await delivered(metadata, objects);
  expect(delivery?.state).toBe(state);
  expect(readiness.next).toContain(step);
  expect(codes(readiness)).toEqual([
    'defect-unfixed',
    [undefined, 'applied', 'under-way'].includes(state)
      ? 'pin-drift'
      : 'delivery-stuck',
  ]);
}

describe('a pin that Flux applies', () => {
  it.each([
    [
      'is suspended',
      [suspended],
      'suspended',
      'flux resume kustomization main -n flux-system',
    ],
    [
      'fails',
      [kustomization('main', {}, notReady('BuildFailed'))],
      'failing',
      'error that Kustomization flux-system/main reports',
    ],
    [
      'has a suspended source',
      [kustomization('main'), gitRepository('git', { suspend: true })],
      'suspended',
      'flux resume source git git',
    ],
    [
      'has a failing source',
      [
        kustomization('main'),
        gitRepository('git', {}, notReady('GitOperationFailed')),
      ],
      'failing',
      'GitRepository flux-system/git',
    ],
    [
      'is fixed at a tag',
      [
        kustomization('main'),
        gitRepository('git', { ref: { branch: 'main', tag: 'autumn' } }),
      ],
      'held',
      'move GitRepository flux-system/git on from autumn',
    ],
    [
      'follows a range',
      [
        kustomization('main'),
        gitRepository('git', { ref: { tag: 'v1', semver: '>=1.0.0' } }),
      ],
      'applied',
      'move function-grafana',
    ],
    [
      'follows a tag that moves',
      [
        kustomization('main', {
          sourceRef: { kind: 'OCIRepository', name: 'oci' },
        }),
        ociRepository('oci', { ref: { tag: 'latest' } }),
      ],
      'applied',
      'move function-grafana',
    ],
    [
      'has yet to apply a new tag',
      [
        kustomization('main', {}, fluxReady, {
          lastAppliedRevision: 'v1@sha1:a',
        }),
        gitRepository('git', { ref: { tag: 'v2' } }, fluxReady, {
          artifact: { revision: 'v2@sha1:b' },
        }),
      ],
      'under-way',
      'No action yet',
    ],
    [
      'is reconciling',
      [kustomization('main', {}, progressing)],
      'under-way',
      'No action yet',
    ],
    [
      'waits, through another, on one that fails',
      [
        waiting('main', 'b'),
        waiting('b', 'c'),
        kustomization('c', {}, notReady('BuildFailed')),
      ],
      'waiting-on-dependency',
      'get Kustomization flux-system/c ready',
    ],
    [
      'waits on one that is reconciling',
      [waiting('main', 'b'), kustomization('b', {}, progressing)],
      'under-way',
      'No action yet',
    ],
    [
      'waits on one that is not there',
      [waiting('main', 'b')],
      'waiting-on-dependency',
      'flux-system/b',
    ],
    [
      'has been reconciling for an hour',
      [
        kustomization(
          'main',
          {},
          condition('Ready', 'Unknown', 'Progressing', { age: 60 }),
        ),
      ],
      'overdue',
      'find out why Kustomization flux-system/main has not finished',
    ],
    [
      'waits in a cycle',
      [waiting('main', 'b'), waiting('b', 'main')],
      'waiting-on-dependency',
      'dependencies of Kustomization flux-system/main',
    ],
    ['is not there', [], undefined, 'move function-grafana'],
  ])('whose Kustomization %s', (_, objects, state, step) =>
    expectDelivery(FLUX, objects, state, step),
  );

  const release = helmRelease('main', {}, fluxReady, {
    helmChart: 'flux-system/chart',
  });
  const chart = version =>
    helmChart('chart', {
      version,
      sourceRef: { kind: 'HelmRepository', name: 'charts' },
    });
  it.each([
    [
      'has one version of a chart',
      [release, chart('1.2.3')],
      'held',
      'on from 1.2.3',
    ],
    ...[
      [
        'ChartVersion',
        60,
        'waiting-for-version',
        "raise the version in the chart's Chart.yaml",
      ],
      ['ChartVersion', 4, 'applied', 'move function-grafana'],
      ['Revision', 60, 'applied', 'move function-grafana'],
    ].map(([reconcileStrategy, age, ...expected]) => [
      `builds by ${reconcileStrategy} a chart from Git, and last did ${age} minutes ago`,
      [
        release,
        helmChart(
          'chart',
          {
            reconcileStrategy,
            version: '*',
            sourceRef: { kind: 'GitRepository', name: 'git' },
          },
          fluxReady,
          {
            artifact: { revision: '0.1.0', lastUpdateTime: minutesAgo(age) },
          },
        ),
        gitRepository('git', {}, fluxReady, {
          artifact: { lastUpdateTime: minutesAgo(5) },
        }),
      ],
      ...expected,
    ]),
    [
      'has a failing repository',
      [release, chart('1.x'), helmRepository('charts', {}, notReady('Failed'))],
      'failing',
      'HelmRepository flux-system/charts',
    ],
    [
      'has a repository without status',
      [
        release,
        chart('1.x'),
        { ...helmRepository('charts', { type: 'oci' }), status: {} },
      ],
      'applied',
      'move function-grafana',
    ],
    [
      'gets its values from a suspended Kustomization',
      [withMetadata(release, FLUX), chart('1.2.3'), suspended],
      'suspended',
      'resume Kustomization flux-system/main',
    ],
  ])('whose HelmRelease %s', (_, objects, state, step) =>
    expectDelivery(fluxLabels('main', 'helm'), objects, state, step),
  );

  it("has Flux's words and their time in the details alone", async () => {
    const { readiness } = await delivered(FLUX, [
      kustomization('main', {}, notReady('BuildFailed', 'no such file')),
    ]);
    const [, { delivery, details, ...open }] = readiness.findings;
    expect(delivery).toMatchObject({ tool: 'Flux', message: 'no such file' });
    expect(Date.parse(delivery!.since!)).toBe(Date.parse(minutesAgo(90)));
    expect(details).toMatchObject([
      {
        summary: expect.stringContaining('since 2026-09-28 10:30 UTC'),
        error: 'no such file',
      },
    ]);
    expect(JSON.stringify(open)).not.toContain('no such file');
  });
});

describe('a pin that Argo CD applies', () => {
  const automated = fields => ({ syncPolicy: { automated: fields } });
  const synced = { sync: { status: 'Synced' } };
  const done = {
    sync: { status: 'OutOfSync', revision: 'a' },
    operationState: { phase: 'Succeeded', syncResult: { revision: 'a' } },
  };
  const listing = (name, status = 'OutOfSync') => ({
    resources: [{ group: 'pkg.crossplane.io', kind: 'Function', name, status }],
  });
  it.each([
    [
      'is synced by hand',
      {},
      {},
      'waiting-for-sync',
      'argocd app sync argocd/app',
    ],
    [
      'has automation turned off',
      {},
      automated({ enabled: false }),
      'waiting-for-sync',
      'sync Application',
    ],
    ['syncs itself', {}, automated({}), 'under-way', 'No action yet'],
    [
      'will not sync a revision twice',
      done,
      automated({}),
      'waiting-for-sync',
      'sync Application',
    ],
    [
      'heals itself',
      done,
      automated({ selfHeal: true }),
      'under-way',
      'No action yet',
    ],
    [
      'is syncing',
      { operationState: { phase: 'Running' } },
      {},
      'under-way',
      'No action yet',
    ],
    [
      'is retrying',
      { operationState: { phase: 'Running', retryCount: 2 } },
      {},
      'failing',
      'Application argocd/app',
    ],
    [
      'failed to sync',
      { operationState: { phase: 'Failed' } },
      {},
      'failing',
      'Application argocd/app',
    ],
    [
      'failed once',
      { ...synced, operationState: { phase: 'Failed' } },
      {},
      'applied',
      'move function-grafana',
    ],
    [
      'cannot compare',
      { conditions: [{ type: 'ComparisonError' }] },
      {},
      'failing',
      'Application argocd/app',
    ],
    [
      'is fixed at a version',
      synced,
      { source: { targetRevision: 'v1.2.3' } },
      'held',
      'on from v1.2.3',
    ],
    [
      'waits to sync something else',
      listing('function-grafana', 'Synced'),
      {},
      'applied',
      'move function-grafana',
    ],
  ])('whose Application %s', (_, status, spec, state, step) =>
    expectDelivery(trackedBy('app'), [application(status, spec)], state, step),
  );

  const label = { labels: { 'app.kubernetes.io/instance': 'app' } };
  const twins = [application({}), application({}, {}, 'team/app')];
  it.each([
    ['an annotation with a namespace', trackedBy('team_app'), twins, 'team'],
    ['a name that two have', trackedBy('app'), twins, undefined],
    [
      "another object's annotation",
      trackedBy('app', 'other'),
      [application({})],
      undefined,
    ],
    ['the label', label, [application(listing('function-grafana'))], 'argocd'],
    [
      'the label of one that lists other objects',
      label,
      [application(listing('other'))],
      undefined,
    ],
    [
      'the label of one for another cluster',
      label,
      [application({}, { destination: { name: 'far' } })],
      undefined,
    ],
    [
      'no mark, and one that lists it',
      {},
      [application(listing('function-grafana'))],
      'argocd',
    ],
  ])('given %s', async (_, metadata, objects, namespace) => {
    expect((await delivered(metadata, objects)).delivery?.namespace).toBe(
      namespace,
    );
  });
});

it.each([
  [{}, 'No Flux or Argo CD object was found that applies it'],
  [trackedBy('far'), 'Argo CD Application far applied it, but was not found'],
])(
  'says why a drifted package has no deliverer (%#)',
  async (metadata, why) => {
    const { readiness } = await delivered(metadata, []);
    expect(readiness.findings[1].message).toContain(why);
  },
);

describe('a stuck deliverer', () => {
  it('says nothing while Git and the estate agree', async () => {
    const { cell } = await judge([...trackedEstate(FLUX, 'pinned'), suspended]);
    expect(codes(cell(CONNECTION))).toEqual([]);
  });

  it('is not blamed once the estate asks for the pin', async () => {
    const [asked, revision] = runningPackage(
      'Function',
      'function-grafana',
      grafanaFunction('old'),
      { requested: grafanaFunction('pinned') },
    );
    const { cell } = await judge([
      ...grafanaEstate().filter(({ kind }) => !kind.startsWith('Function')),
      withMetadata(asked, FLUX),
      revision,
      suspended,
    ]);
    expect(codes(cell(CONNECTION))).not.toContain('delivery-stuck');
  });

  it('is not seen if it cannot be read', async () => {
    const { readiness } = await delivered(FLUX, [suspended], {
      change: forbid('kustomize.toolkit.fluxcd.io', 'Kustomization'),
    });
    const { verdict, next } = (await judge(grafanaEstate('old'))).cell(
      CONNECTION,
    );
    expect(readiness).toMatchObject({ verdict, next });
    expect(readiness.findings[1].message).toContain(
      'not known, because the Kustomization objects on prod could not be read',
    );
  });

  it('is told once for a pin and a schema', async () => {
    const { cell } = await judge(
      [
        ...trackedEstate(FLUX).map(item =>
          item.kind === 'CompositeResourceDefinition'
            ? withMetadata(item, FLUX)
            : item,
        ),
        suspended,
      ],
      {
        files: demoWith(
          'apis/grafana-connection.yaml',
          'type: string',
          'type: boolean',
        ),
      },
    );
    expect(codes(cell(CONNECTION))).toEqual([
      'defect-unfixed',
      'delivery-stuck',
    ]);
    expect(cell(CONNECTION).findings[1].next).toContain(
      'function-grafana and the definition',
    );
  });

  it.each([
    ['./apis', ['delivery-stuck']],
    ['./api', []],
  ])('at %s is matched to a new API by its folder', async (path, expected) => {
    const { cell } = await judge([
      ...trackedEstate(FLUX, 'pinned'),
      kustomization('main'),
      kustomization('apis', { path, suspend: true }),
      gitRepository('git'),
    ]);
    expect(cell('MessageQueue').verdict).toBe('not-installed');
    expect(codes(cell('MessageQueue'))).toEqual(expected);
  });
});

it('finds the deliverer of a path, under any form of the URL', async () => {
  const objects = [
    kustomization('root', { path: './' }),
    suspended,
    gitRepository('git'),
  ];
  const of = async (requestsUrl, path) => {
    const { assessment } = await judge(objects, { input: { requestsUrl } });
    return folderOf(assessment.requestDeliveries, path)?.delivery;
  };
  expect(
    await of('https://git.example.org/Org/platform/', 'packages/a.yaml'),
  ).toMatchObject({ name: 'main', state: 'suspended' });
  expect(
    await of('git@git.example.org:org/platform.git', 'packages-2/a.yaml'),
  ).toMatchObject({ name: 'root', state: 'applied' });
  expect(
    await of('https://git.example.org/org/platform-2', 'a.yaml'),
  ).toBeUndefined();
});

it.each(['hunter2@', 'me:hunter2@', 'me:a@hunter2@', ''])(
  'keeps no values, substitutions or credentials, as in https://%shost',
  async user => {
    const url = `https://${user}git.example.org/org/platform?token=hunter2`;
    const said = `cannot clone '${url}'`;
    const source = gitRepository('git', { url }, notReady('Failed', said));
    const helm = { repoURL: url, helm: { values: 'key: hunter2' } };
    const { observation } = await judge([
      source,
      warningEvent(source, 'Failed', said),
      kustomization('main', { postBuild: { substitute: { key: 'hunter2' } } }),
      helmRelease('main', { values: { key: 'hunter2' } }),
      application(
        {
          history: [{ source: helm }],
          operationState: {
            phase: 'Failed',
            message: said,
            syncResult: { source: helm },
          },
        },
        { source: helm },
      ),
    ]);
    expect(JSON.stringify(observation)).toContain(
      "clone 'https://git.example.org/org/platform'",
    );
    expect(JSON.stringify(observation)).not.toContain('hunter2');
  },
);
