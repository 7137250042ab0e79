import { noteSighting, progressOf, withoutDetails } from './progress';
import { kustomizationsAbove } from './tracking/kustomizationsAbove';

const NOW = Date.parse('2026-03-01T12:00:00Z');
const ago = (minutes: number) => new Date(NOW - minutes * 60_000).toISOString();
const FILE = 'requests/team/bucket-logs.yaml';

const pull = (state: string, minutes = 1) => ({
  pullRequest: { url: 'u', number: 1, state, mergedAt: ago(minutes) },
});
const estate = (more = {}, instances: object = { healthy: 0 }) => ({
  name: 'prod',
  source: 'live',
  assessment: {
    observedAt: ago(0),
    apis: { buckets: { instances, findings: [], reason: 'Forbidden.' } },
    ...more,
  },
});
const applying = (path: string, delivery = {}) =>
  estate({
    requestDeliveries: {
      isComplete: true,
      folders: [
        {
          path,
          delivery: {
            tool: 'Flux',
            kind: 'Kustomization',
            name: 'apps',
            state: 'applied',
            ...delivery,
          },
        },
      ],
    },
  });
const instance = (state: string, more = {}) => ({
  instance: {
    id: 'a',
    state,
    generation: 2,
    statusGeneration: 2,
    nodes: [{ kind: 'Bucket', state: 'ready', message: 'quota is full' }],
    ...more,
  },
});

function progress(request = {}, seen = {}) {
  const facts = { estate: estate(), folder: 'requests', now: NOW, ...seen };
  const record = {
    operation: 'create',
    api: 'buckets',
    estate: 'prod',
    kind: 'Bucket',
    file: FILE,
    requestedAt: ago(60),
    ...pull('merged'),
    ...request,
  };
  return progressOf(noteSighting(record, facts), facts);
}

const EDIT = { operation: 'edit', before: { id: 'a', generation: 1 } };
const SETTLED = { ...EDIT, arrivedAt: ago(3) };
const DELETE = { ...EDIT, operation: 'delete' };
const DOWNLOAD = { pullRequest: undefined };
const HOST_DOWN = { ...pull('open'), host: { error: 'GitHub answered 401' } };
const LABELS = { ...EDIT, host: { mergeCommit: 'abcdef1234' } };
const AT_MERGE = {
  ...instance('healthy', { generation: 1, statusGeneration: 1 }),
  estate: applying('requests', { revision: 'main@sha1:abcdef1234' }),
};
const healthyAt = statusGeneration => instance('healthy', { statusGeneration });

describe("a request's progress", () => {
  it.each([
    ['open', 'whatever has its name', pull('open'), instance('healthy')],
    ['closed', 'unmerged', pull('closed'), {}],
    ['merged', 'before it arrives', {}, {}],
    ['progressing', 'on arrival', {}, instance('progressing')],
    ['arrived', 'without a status', {}, instance('unknown')],
    ['ready', 'once healthy', {}, instance('healthy')],
    ['failing', 'if nothing answers', {}, instance('silent')],
    ['gone', 'if it is removed later', { arrivedAt: ago(1) }, {}],
    ['awaited', 'if only downloaded', DOWNLOAD, {}],
    ['ready', 'if downloaded and applied', DOWNLOAD, instance('healthy')],
    ['unknown', 'while the host is down', HOST_DOWN, {}],
    ['ready', 'if it arrives regardless', HOST_DOWN, instance('healthy')],
    ['merged', 'at the old generation', EDIT, instance('healthy', EDIT.before)],
    ['arrived', 'with the old status', SETTLED, healthyAt(1)],
    ['arrived', 'with an undated status', SETTLED, healthyAt(undefined)],
    [
      'ready',
      'with an undated status that has changed',
      { ...EDIT, wasUnready: true },
      healthyAt(undefined),
    ],
    ['ready', 'with the new status', EDIT, healthyAt(2)],
    ['arrived', 'with an error from before', EDIT, instance('failing')],
    ['failing', 'if that error stays', SETTLED, instance('failing')],
    ['arrived', 'at its commit', LABELS, AT_MERGE],
    ['ready', 'later, at its commit', { ...LABELS, ...SETTLED }, AT_MERGE],
    ['merged', 'until a delete applies', DELETE, instance('healthy')],
    ['deleting', 'under a finalizer', DELETE, instance('deleting')],
    ['gone', 'once deleted', DELETE, {}],
  ])('is %s %s', (stage, _, request, facts) => {
    expect(progress(request, facts).stage).toBe(stage);
  });

  it('says since when a new instance is provisioning, but not an edited one', () => {
    const createdAt = ago(30);
    const unready = since =>
      instance('progressing', { createdAt, nodes: [{ since }] });
    expect(progress({}, unready(createdAt)).provisioningSince).toBe(createdAt);
    expect(
      progress(SETTLED, unready(ago(3))).provisioningSince,
    ).toBeUndefined();
  });

  it.each([
    ['cannot be read', { ...estate(), error: { message: 'No answer.' } }],
    ['has not been read', { name: 'prod' }],
    ['cannot list the kind', estate({}, {})],
    ['does not read the API', estate({ apis: {} })],
    ['left the config', undefined],
    [
      'is an old snapshot',
      { ...estate({ observedAt: ago(90) }), source: 'snapshot' },
    ],
  ])('is not known on an estate that %s', (_, status) => {
    for (const request of [{}, DOWNLOAD, DELETE, SETTLED])
      for (const seen of [{}, instance('healthy')])
        expect(progress(request, { ...seen, estate: status }).stage).toBe(
          'unknown',
        );
  });

  it('names a stuck delivery, and keeps its words among the details', () => {
    const stuck = progress(
      {},
      { estate: applying('', { state: 'failing', message: 'bad YAML' }) },
    );
    expect(stuck).toMatchObject({
      stage: 'stuck',
      message: expect.stringContaining('Flux Kustomization apps is failing'),
      details: { error: 'bad YAML' },
    });
    expect(JSON.stringify(withoutDetails(stuck))).not.toContain('bad YAML');
  });

  it('says that nothing applies the folder, and in time calls that stuck', () => {
    const facts = { estate: applying('requests-old') };
    const message = expect.stringContaining('No GitOps object');
    expect([
      progress({}, facts),
      progress(pull('merged', 20), facts),
    ]).toMatchObject([
      { stage: 'merged', message },
      { stage: 'stuck', message },
    ]);
    expect(progress(pull('merged', 20)).message).toContain('is not known');
  });

  it.each([
    [
      { 'requests/team/kustomization.yaml': 'resources: [x.yaml]' },
      'requests/team/kustomization.yaml',
    ],
    [
      {
        'requests/team/kustomization.yaml': 'resources: [./bucket-logs.yaml]',
        'requests/kustomization.yml': 'resources: [other]',
      },
      'requests/kustomization.yml',
    ],
    [
      {
        'requests/team/kustomization.yaml': 'resources: [bucket-logs.yaml]',
        'requests/kustomization.yaml': 'resources: [team/]',
      },
      undefined,
    ],
    [
      {
        'requests/team/kustomization.yaml': 'resources: []',
        'requests/Kustomization': 'resources: [team/bucket-logs.yaml]',
      },
      undefined,
    ],
    [{ 'kustomization.yaml': 'resources: [not-applied]' }, undefined],
    [{ 'requests/kustomization.yaml': 'resources: [' }, undefined],
  ])(
    'blames only a kustomization that leaves the file out (%#)',
    async (files, blamed) => {
      const kustomizations = await kustomizationsAbove(
        FILE,
        async path => files[path],
      );
      const { message } = progress(
        { kustomizations },
        { estate: applying('requests') },
      );
      expect(/`(.+)` did not include/.exec(message)?.[1]).toBe(blamed);
    },
  );

  it("gives a failure's actor and step, and withholds what quotes its error", () => {
    const diagnosis = {
      actor: 'vendor',
      fix: 'Raise the quota.',
      summary: 'No quota.',
    };
    const failing = progress({}, { ...instance('failing'), diagnosis });
    expect(failing).toMatchObject({
      actor: 'vendor',
      next: 'Vendor: raise the quota.',
      details: { cause: { message: 'quota is full' } },
    });
    expect(JSON.stringify(withoutDetails(failing))).not.toContain('quota');
  });
});

it("names the API's owner for a failure, as its incident does", () => {
  const { step } = progress(
    {},
    { ...instance('failing'), owner: 'group:default/observability' },
  );
  expect(step.who).toBe('Owner (observability)');
});
