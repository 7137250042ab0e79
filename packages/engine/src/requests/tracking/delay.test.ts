// The Applications' and the ApplicationSet's statuses are shaped on what Argo CD 3.5 wrote. The hydrator's follows its API types.
import { minutesAgo, NOW, object } from 'api-readiness-test-support';
import {
  application,
  fluxReady,
  gitRepository,
  helmChart,
  helmRelease,
  kustomization,
} from '../../__testUtils__/gitOps';
import { forbid, judge } from '../../__testUtils__/judge';
import { deliveryReasons } from '../deliveryReasons';
import { whyNotArrived } from './delay';

const URL = 'https://git.example.org/org/platform';
const FILE = 'requests/team/bucket-logs.yaml';
const BUCKET = { group: 'example.org', kind: 'Bucket', namespace: 'team' };
const DELETE = { operation: 'delete' };
const synced = { sync: { status: 'Synced', revision: 'b' } };
const source = (directory?) => ({
  source: { repoURL: URL, path: 'requests', directory },
});
const automated = fields => ({ syncPolicy: { automated: fields } });

async function follow(objects, more = {}, { merged = 1, ...options } = {}) {
  const { assessment } = await judge(objects, {
    ...options,
    input: { requestsUrl: URL },
  });
  const estate = { name: 'prod', source: 'live', assessment };
  const request = {
    ...BUCKET,
    operation: 'create',
    api: 'buckets.example.org',
    estate: 'prod',
    name: 'logs',
    file: FILE,
    pullRequest: { state: 'merged', mergedAt: minutesAgo(merged) },
    ...more,
  };
  return {
    ...whyNotArrived(request, { estate, instance: {}, now: NOW.getTime() }),
    warnings: deliveryReasons(estate, request).map(({ message }) => message),
  };
}

describe('a delete that Argo CD does not prune', () => {
  const extra = {
    ...BUCKET,
    name: 'logs',
    status: 'OutOfSync',
    requiresPruning: true,
  };
  const pending = (policy, status = {}) => [
    application(
      {
        sync: { status: 'OutOfSync', revision: 'b' },
        operationState: { phase: 'Succeeded', syncResult: { revision: 'a' } },
        resources: [extra, { ...BUCKET, name: 'kept', status: 'Synced' }],
        ...status,
      },
      automated(policy),
    ),
  ];
  const PRUNE =
    'argocd app sync argocd/app --prune --resource example.org:Bucket:team/logs';

  it.each([
    ['by default', pending({}), `${PRUNE}). To have every delete applied`],
    ['with self-healing', pending({ selfHeal: true }), PRUNE],
    ['by hand', pending(undefined), PRUNE],
    [
      'with Prune=false',
      pending(
        { prune: true },
        {
          operationState: {
            phase: 'Succeeded',
            syncResult: {
              revision: 'b',
              resources: [
                {
                  ...BUCKET,
                  name: 'logs',
                  status: 'PruneSkipped',
                  message: 'ignored (no prune)',
                },
              ],
            },
          },
        },
      ),
      'remove the sync option Prune=false',
    ],
    [
      'with Prune=confirm',
      pending(
        { prune: true },
        {
          operationState: {
            phase: 'Running',
            message:
              'waiting for pruning confirmation of example.org/Bucket/logs',
          },
        },
      ),
      'argocd app confirm-deletion argocd/app',
    ],
    [
      'as its last resource',
      pending(
        { prune: true },
        {
          resources: [extra],
          conditions: [
            {
              type: 'SyncError',
              message:
                'Skipping sync attempt to [b]: auto-sync will wipe out all resources',
            },
          ],
        },
      ),
      PRUNE,
    ],
  ])('is stuck %s', async (_, objects, step) => {
    expect(await follow(objects, DELETE)).toMatchObject({
      stage: 'stuck',
      next: expect.stringContaining(step),
    });
  });

  it('is foretold, unless the Application prunes', async () => {
    expect((await follow(pending({}), DELETE)).warnings).toEqual([
      expect.stringContaining('does not prune'),
    ]);
    expect(await follow(pending({ prune: true }), DELETE)).toMatchObject({
      stage: 'merged',
      delivery: { state: 'under-way' },
      warnings: [],
    });
  });

  it.each([{}, { ...DELETE, name: 'kept' }])(
    'holds up no other request (%j)',
    async request => {
      expect((await follow(pending({}), request)).stage).toBe('merged');
    },
  );
});

it('names a Kustomization that does not prune', async () => {
  const objects = [
    kustomization('main', { path: './requests', prune: false }),
    gitRepository('git'),
  ];
  expect(await follow(objects, DELETE, { merged: 20 })).toMatchObject({
    stage: 'stuck',
    message: expect.stringContaining('flux-system/main does not prune'),
  });
});

it("asks for a chart's version only once Flux has fetched the merge", async () => {
  const built = minutes => ({
    artifact: { lastUpdateTime: minutesAgo(minutes) },
  });
  const chart = {
    chart: './requests',
    sourceRef: { kind: 'GitRepository', name: 'git' },
  };
  const objects = [
    helmRelease('main', { chart: { spec: chart } }, fluxReady, {
      helmChart: 'flux-system/chart',
    }),
    helmChart('chart', chart, fluxReady, built(60)),
    gitRepository('git', {}, fluxReady, built(5)),
  ];
  expect((await follow(objects)).stage).toBe('merged');
  expect(await follow(objects, {}, { merged: 6 })).toMatchObject({
    stage: 'stuck',
    delivery: { state: 'waiting-for-version' },
  });
});

describe('a plain-directory Application', () => {
  const plain = (directory?, sourceType = 'Directory') =>
    application({ ...synced, sourceType }, source(directory));

  it.each([
    [undefined, 'directory.recurse: true'],
    [{ recurse: true, exclude: '{team/*,other/*}' }, 'directory.exclude'],
    [{ recurse: true, include: '*.json' }, 'directory.include'],
  ])(
    'skips a file with %j, which is said before and after the merge',
    async (directory, step) => {
      expect(await follow([plain(directory)])).toMatchObject({
        stage: 'stuck',
        next: expect.stringContaining(step),
        warnings: [expect.stringContaining(`skips \`${FILE}\``)],
      });
    },
  );

  it.each([
    ['it recurses', [plain({ recurse: true, include: '*.yaml' })], FILE],
    ['the file is at its top', [plain()], 'requests/bucket-logs.yaml'],
    ['it is built by Kustomize', [plain(undefined, 'Kustomize')], FILE],
    [
      'one above it recurses',
      [
        plain(),
        application(
          synced,
          { source: { repoURL: URL, path: '.', directory: { recurse: true } } },
          'argocd/root',
        ),
      ],
      FILE,
    ],
  ])('is not blamed if %s', async (_, objects, file) => {
    expect(await follow(objects, { file })).toMatchObject({
      stage: 'merged',
      warnings: [],
    });
  });
});

describe('what cannot be resolved', () => {
  const other = [kustomization('main'), gitRepository('git')];
  const from = (kind, more?) =>
    kustomization('apps', {
      path: './',
      sourceRef: { kind, name: 'apps' },
      ...more,
    });
  const paused = item => ({
    ...item,
    metadata: {
      ...item.metadata,
      annotations: { 'argocd.argoproj.io/skip-reconcile': 'true' },
    },
  });

  it.each([
    ['an ExternalArtifact', from('ExternalArtifact', { suspend: true })],
    ['an OCIRepository', from('OCIRepository', { suspend: true })],
    [
      'an OCI image',
      paused(
        application(
          {},
          { source: { repoURL: 'oci://registry.example.org/apps', path: '.' } },
        ),
      ),
    ],
    [
      'a destination of another name',
      paused(application({}, { destination: { name: 'local' } })),
    ],
  ])('is named when it is suspended: %s', async (_, item) => {
    expect(await follow([...other, item], {}, { merged: 20 })).toMatchObject({
      stage: 'merged',
      message: expect.stringMatching(/is suspended\. It may be what applies/),
      next: expect.stringContaining('if it does, resume'),
    });
  });

  it('is not named if the path of another fits better', async () => {
    const closer = application(synced, {
      ...source(),
      destination: { name: 'local' },
    });
    const { message } = await follow(
      [from('OCIRepository', { suspend: true }), closer],
      {},
      { merged: 20 },
    );
    expect(message).toMatch(
      /not known\. Argo CD Application argocd\/app may\.$/,
    );
  });

  it('is never "no GitOps object"', async () => {
    const { stage, message } = await follow(
      [...other, from('ExternalArtifact')],
      {},
      { merged: 20 },
    );
    expect([stage, message]).toEqual([
      'merged',
      expect.stringContaining(
        'not known. Flux Kustomization flux-system/apps may.',
      ),
    ]);
  });

  it("is resolved through a hydrator's dry source", async () => {
    const hydrated = application(
      {
        ...synced,
        sourceType: 'Directory',
        sourceHydrator: {
          currentOperation: { phase: 'Failed', message: 'no push' },
        },
      },
      {
        source: undefined,
        sourceHydrator: {
          drySource: source().source,
          syncSource: { targetBranch: 'env/prod', path: 'out' },
        },
      },
    );
    expect(await follow([hydrated])).toMatchObject({
      stage: 'stuck',
      delivery: { state: 'failing' },
      details: { error: 'no push' },
      warnings: [],
    });
  });
});

describe('a RollingSync', () => {
  const member = (name, status) => {
    const item = application(
      status,
      {
        ...automated({ enabled: false }),
        source: { repoURL: URL, path: name === 'prod' ? '.' : name },
      },
      `argocd/${name}`,
    );
    item.metadata.ownerReferences = [
      { kind: 'ApplicationSet', name: 'set', controller: true },
    ];
    return item;
  };
  const rollout = ({
    age = 5,
    first = 'Progressing',
    dev = synced,
    step = '2',
    maxUpdate,
  } = {}) => [
    member('dev', dev),
    member('prod', {
      operationState: {
        phase: 'Succeeded',
        operation: { initiatedBy: { username: 'applicationset-controller' } },
      },
    }),
    object('argoproj.io/v1alpha1', 'ApplicationSet', 'argocd/set', {
      spec: {
        strategy: {
          type: 'RollingSync',
          rollingSync: { steps: [{}, { maxUpdate }] },
        },
      },
      status: {
        applicationStatus: [
          { application: 'dev', step: '1', status: first },
          { application: 'prod', step, status: 'Waiting' },
        ].map(one => ({ ...one, lastTransitionTime: minutesAgo(age) })),
      },
    }),
  ];

  it.each([
    ['waits its turn', {}, 'under-way', 'waits for Application argocd/dev'],
    [
      'has waited too long',
      { age: 45 },
      'overdue',
      'why Application argocd/dev has not finished',
    ],
    [
      'follows a step that failed',
      { dev: { operationState: { phase: 'Failed' } } },
      'waiting-on-dependency',
      'get Application argocd/dev ready',
    ],
    [
      'is not yet at a manual step',
      { maxUpdate: 0 },
      'under-way',
      'No action yet',
    ],
    [
      'is at a manual step',
      { maxUpdate: 0, first: 'Healthy' },
      'waiting-for-sync',
      'argocd app sync argocd/prod',
    ],
    [
      'leaves the Application out',
      { step: '-1' },
      'waiting-for-sync',
      'argocd app sync argocd/prod',
    ],
  ])('that %s', async (_, options, state, step) => {
    expect(await follow(rollout(options))).toMatchObject({
      delivery: { state },
      next: expect.stringContaining(step),
    });
  });

  it('is known by the last sync if the ApplicationSet cannot be read', async () => {
    const change = forbid('argoproj.io', 'ApplicationSet');
    expect((await follow(rollout(), {}, { change })).next).toContain(
      'waits for ApplicationSet argocd/set',
    );
  });
});

it('gives a rollout 30 minutes from the merge, if nothing else dates it', async () => {
  const objects = [application({}, automated({}))];
  expect((await follow(objects, {}, { merged: 25 })).stage).toBe('merged');
  expect(await follow(objects, {}, { merged: 35 })).toMatchObject({
    stage: 'stuck',
    delivery: { state: 'overdue' },
  });
});

it('does not say that an edit of labels has yet to arrive, where no tool would show it', async () => {
  const edit = { operation: 'edit', isMetadataOnly: true };
  expect(await follow([], edit)).toMatchObject({
    stage: 'unknown',
    actor: 'requester',
  });
  expect((await follow([application(synced)], edit)).stage).toBe('merged');
  expect((await follow([], { operation: 'edit' })).stage).toBe('merged');
});
