import { inspect } from 'node:util';
import {
  compose,
  condition,
  creating,
  minutesAgo,
  NOW,
  object,
  ready,
  warningEvent,
} from 'api-readiness-test-support';
import {
  compositeApi,
  depot,
  DEPOT_API,
  judgeDepots,
  kroApi,
  reconcileError,
  revision,
} from '../__testUtils__/depot';
import { judge } from '../__testUtils__/judge';
import { fromSnapshot, toSnapshot } from '../estates/snapshots/format';
import { assessEstate } from './assessEstate';
import { explainInstance } from './causes/explain';
import { apiForReader } from './forReader';
import { withMistakes } from './mistakes';

const failing = (id, message, options = {}) =>
  depot(id, { age: 10, schema: reconcileError(message), ...options });
const healthy = (count, options = {}) =>
  Array.from({ length: count }, (_, i) => depot(`old/ok${i}`, options)).flat();
const cellOf = async (...objects) =>
  apiForReader((await judgeDepots(...objects)).api('Depot')).estates.prod;
const novel = name =>
  `create failed: cannot carve schema "shop_${name}": the quarry is shut until further notice`;
const TYPO = { spec: { charset: 'UTF9' } };
const REFUSED = 'create failed: pq: UTF9 is not a valid encoding name';

describe('instances that fail alike', () => {
  const alike = [
    failing('shop/one', novel('one')),
    failing('blog/two', novel('two')),
  ];

  it('block the API whatever the wording, as one incident', async () => {
    const { assessment, cell, api } = await judgeDepots(...alike);
    expect(cell('Depot')).toMatchObject({
      verdict: 'blocked',
      findings: [{ code: 'common-cause', actor: 'platform' }],
    });
    expect(assessment.incidents).toMatchObject([
      { instances: 2, actor: 'platform' },
    ]);
    const readBy = mayRead =>
      apiForReader(api('Depot'), () => () => mayRead).estates.prod;
    expect(readBy(true).next).toContain('the quarry is shut');
    expect(JSON.stringify(readBy(false))).not.toContain('quarry');
  });

  it.each([
    ['a mistake in a request', failing('wiki/typo', REFUSED, TYPO)],
    ['an unknown error', failing('wiki/odd', 'create failed: odd')],
  ])('still block it beside %s', async (_, other) => {
    expect((await cellOf(...alike, other)).verdict).toBe('blocked');
  });

  it('only degrade it if the error is in updating what exists', async () => {
    const both = ['a/one', 'b/two'].map(id =>
      failing(id, 'update failed: cannot alter it'),
    );
    expect((await cellOf(...both)).verdict).toBe('degraded');
  });

  it('point at the Composition if the composites themselves have the error', async () => {
    const own = reconcileError(
      'cannot compose resources: pipeline step "render" returned a fatal result: unexpected EOF',
    );
    const cell = await cellOf(depot('a/one', { own }), depot('b/two', { own }));
    expect([cell.verdict, cell.next]).toEqual([
      'blocked',
      expect.stringMatching(/Composition.*unexpected EOF/),
    ]);
  });
});

describe('one failing instance among many healthy ones', () => {
  const down = 'observe failed: cannot select schema: the quarry is shut';
  it.each([
    ['degraded', "is the newest, and its cause is not the request's", down, 10],
    ['usable', 'is older than a healthy one', down, 900],
    ['usable', 'may be at fault itself', 'create failed: too large', 10],
  ])('leaves the API %s if it %s', async (verdict, _, message, age) => {
    expect(
      (await cellOf(healthy(9), failing('shop/new', message, { age }))).verdict,
    ).toBe(verdict);
  });
});

it("does not count one namespace's used-up quota", async () => {
  const own = reconcileError(
    'services "one-d67de3b4497a" is forbidden: exceeded quota: q, requested: services=1',
  );
  expect(await cellOf(healthy(1), depot('a/one', { own }))).toMatchObject({
    verdict: 'usable',
    findings: [{ actor: 'requester' }],
  });
});

describe("an error that quotes a request's value", () => {
  it.each([
    ['spec.charset', TYPO.spec, REFUSED],
    [
      'spec.grants',
      { grants: { jsmith: 'SELEKT' } },
      'create failed: no SELEKT',
    ],
    [
      'spec.port',
      { port: 99999 },
      'create failed: Invalid value: 99999: too high',
    ],
    [
      'spec.plugins',
      { plugins: ['citext', 'postgsi'] },
      'create failed: could not open "/usr/share/extension/postgsi.control"',
    ],
    [
      'spec.label',
      { label: 'two words' },
      "create failed: 'two words' may not contain a space",
    ],
    [
      'spec.label',
      { label: 'tpyo' },
      'connect failed: ProviderConfig.sql.crossplane.io "tpyo" not found',
    ],
  ])("is the requester's, at %s", async (field, spec, message) => {
    const { api, instances, platform, assessment } = await judgeDepots(
      healthy(1),
      failing('blog/typo', message, { spec }),
    );
    expect(apiForReader(api('Depot')).estates.prod).toMatchObject({
      verdict: 'usable',
      findings: [
        {
          effect: 'notice',
          actor: 'requester',
          next: `Requesters: correct ${field} in the request.`,
        },
      ],
    });
    expect(assessment.incidents).toEqual([]);
    const typo = instances.find(({ name }) => name === 'typo');
    expect(explainInstance(typo, platform, text => text)).toMatchObject({
      actor: 'requester',
      fix: expect.stringContaining(field),
    });
  });

  it.each([
    [[{ field: 'spec.label' }], healthy(1)],
    [[], []],
  ])(
    'may be only named, if another value is seen to work: %j',
    async (mistakes, others) => {
      const own = reconcileError(
        'eval "int(schema.spec.label)": type conversion error',
      );
      const { instances } = await judgeDepots(
        others,
        depot('a/one', { own, spec: { label: 'lots' } }),
      );
      expect(instances.flatMap(({ mistake }) => mistake ?? [])).toEqual(
        mistakes,
      );
    },
  );

  const named = (id, label) =>
    failing(id, `create failed: cannot carve "${label}": no stone`, {
      spec: { label },
    });
  it.each([
    [
      'a healthy instance has that value',
      [healthy(1, TYPO), failing('a/one', REFUSED, TYPO)],
    ],
    [
      'it is the default',
      [
        failing('a/one', 'create failed: no UTF8', {
          spec: { charset: 'UTF8' },
        }),
      ],
    ],
    [
      'the schema offers it',
      [failing('a/one', 'create failed: no gold', { spec: { tier: 'gold' } })],
    ],
    ["it is the instance's name", [named('a/one', 'one')]],
    [
      'a request without it has the same error',
      [failing('a/one', REFUSED, TYPO), failing('b/two', REFUSED)],
    ],
    [
      'the provider could not even look',
      [
        failing('a/one', 'observe failed: cannot read "ledger"', {
          spec: { label: 'ledger' },
        }),
      ],
    ],
    [
      'three newer requests each have their own quoted',
      [
        healthy(1),
        named('a/one', 'aaa'),
        named('b/two', 'bbb'),
        named('c/three', 'ccc'),
      ],
    ],
  ])('is no mistake if %s', async (_, objects) => {
    const { instances } = await judgeDepots(...objects);
    expect(instances.some(({ state }) => state === 'failing')).toBe(true);
    expect(instances.filter(({ mistake }) => mistake)).toEqual([]);
  });

  it("blocks if every request's own value is quoted alike, and no step names one", async () => {
    const cell = await cellOf(
      ...['aaa', 'bbb', 'ccc'].map((label, i) => named(`shop/db${i}`, label)),
    );
    expect([cell.verdict, cell.next]).toEqual([
      'blocked',
      expect.stringContaining('cannot carve …: no stone'),
    ]);
  });

  it('is no mistake for the many that followed the last healthy instance', async () => {
    const first = failing(
      'shop/db',
      'create failed: cannot carve "zzz": no stone',
      { spec: { label: 'zzz' }, age: 900 },
    );
    const later = ['aaa', 'bbb', 'ccc'].map((label, i) =>
      named(`shop/db${i}`, label),
    );
    expect((await cellOf(first, healthy(1), ...later)).verdict).toBe(
      'degraded',
    );
  });

  it('keeps no value that no error quotes', async () => {
    const { observation, instances, assessment } = await judgeDepots(
      depot('a/one', { spec: { label: 'swordfish' } }),
    );
    expect(
      inspect([observation, instances, assessment], {
        depth: null,
        showHidden: true,
      }),
    ).not.toContain('swordfish');
    expect(JSON.stringify(observation)).not.toContain('"values"');
  });

  it('is still known from a snapshot, which has no values', async () => {
    const { observation, instances, platform } = await judgeDepots(
      healthy(1),
      failing('blog/typo', REFUSED, TYPO),
    );
    const saved = JSON.stringify(
      toSnapshot({
        ...observation,
        items: withMistakes(observation.items, instances),
      }),
    );
    const { items } = fromSnapshot(JSON.parse(saved));
    const reread = assessEstate({
      estate: 'prod',
      platform,
      observation: { ...observation, items },
      now: NOW,
    });
    expect(reread.instances.flatMap(({ mistake }) => mistake ?? [])).toEqual([
      { field: 'spec.charset' },
    ]);
  });
});

it.each([
  ['usable', { name: '${schema.spec.image}', namespace: 'shared' }],
  ['usable', { name: 'settings' }],
  ['degraded', { name: 'settings', namespace: 'shared' }],
])(
  'is %s while one kro instance waits for the external object %j',
  async (verdict, metadata) => {
    const waiting = condition('Ready', 'False', 'NotReady', {
      message: 'waiting for external reference "part": not found',
    });
    const { cell } = await judgeDepots(
      kroApi({
        externalRef: { apiVersion: 'v1', kind: 'ConfigMap', metadata },
      }),
      object('kro.run/v1alpha1', 'Shop', 'a/one', { conditions: [ready()[1]] }),
      object('kro.run/v1alpha1', 'Shop', 'b/two', { conditions: [waiting] }),
    );
    expect(cell('Shop').verdict).toBe(verdict);
  },
);

describe('instances that are held at a Composition revision', () => {
  const revisions = [revision(1), revision(2)];
  const broken = id =>
    depot(id, {
      own: reconcileError('cannot compose resources: unexpected EOF'),
    });

  it.each([
    ['usable', [healthy(3, { heldAt: 2 })], '3 instances are healthy'],
    [
      'unproven',
      [healthy(3, { heldAt: 1 })],
      'revision 2 of the Composition depot',
    ],
    ['degraded', [healthy(9, { heldAt: 1 }), broken('a/one')], 'revision 2'],
    [
      'blocked',
      [healthy(9, { heldAt: 1 }), broken('a/one'), broken('b/two')],
      'revision 2',
    ],
    [
      'usable',
      [healthy(1), failing('a/one', 'it broke', { heldAt: 1 })],
      '1 instance is healthy',
    ],
  ])('count only at the latest: %s', async (verdict, objects, reason) => {
    expect(await cellOf(revisions, ...objects)).toMatchObject({
      verdict,
      reason: expect.stringContaining(reason),
    });
  });
});

it("does not blame a template's error on requests, when only an older revision is seen to work", async () => {
  const own = reconcileError(
    'at <.observed.composite.resource.spec.label>: wrong type',
  );
  const broken = ['aaa', 'bbb'].map(label =>
    depot(`shop/${label}x`, { own, spec: { label } }),
  );
  expect(
    (
      await cellOf(
        [revision(1), revision(2)],
        healthy(3, { heldAt: 1 }),
        ...broken,
      )
    ).verdict,
  ).toBe('blocked');
});

describe('after the default Composition has changed', () => {
  const [xrd, composition] = DEPOT_API;
  const api = [
    { ...xrd, spec: { ...xrd.spec, defaultCompositionRef: { name: 'next' } } },
    composition,
    { ...composition, metadata: { name: 'next' } },
  ];
  const onNext = (id, own = undefined) =>
    depot(id, { composition: 'next', own });

  it.each([
    ['unproven', []],
    ['usable', onNext('shop/one')],
    ['degraded', onNext('shop/one', reconcileError('unexpected EOF'))],
  ])('only its instances are proof: %s', async (verdict, objects) => {
    const { cell } = await judge([...api, ...healthy(20), ...objects], {
      files: { 'README.md': '# Platform' },
    });
    expect(cell('Depot').verdict).toBe(verdict);
  });
});

describe('an API that composes a blocked API', () => {
  const blocked = [
    failing('a/one', novel('one')),
    failing('b/two', novel('two')),
  ];
  const template = { apiVersion: 'data.example.org/v1', kind: 'Depot' };
  const mall = compositeApi(
    'Mall',
    'apiVersion: kro.run/v1alpha1\nkind: Shop\n',
  );

  it('is blocked by it, from kro to Crossplane and back, with its step and its incident', async () => {
    const { cell, assessment } = await judgeDepots(
      mall,
      kroApi({ template }),
      ...blocked,
    );
    for (const kind of ['Shop', 'Mall'])
      expect(cell(kind)).toMatchObject({
        verdict: 'blocked',
        reason: expect.stringContaining(
          'composes Depot, which is blocked: Both instances',
        ),
        next: cell('Depot').next,
        findings: [{ incident: assessment.incidents[0].id }],
      });
  });

  it('is degraded if only some requests compose it', async () => {
    const { cell } = await judgeDepots(
      kroApi({ template, includeWhen: ['${schema.spec.image != ""}'] }),
      ...blocked,
    );
    expect(cell('Shop').verdict).toBe('degraded');
  });

  it('is judged even in a cycle', async () => {
    const { cell } = await judgeDepots(
      mall,
      kroApi({ template: { ...template, kind: 'Mall' } }),
    );
    expect([cell('Shop').verdict, cell('Mall').verdict]).toEqual([
      'unproven',
      'unproven',
    ]);
  });
});

describe('the current error', () => {
  const event = (tree, age) => ({
    ...warningEvent(
      tree[1],
      'CannotConnectToProvider',
      'ProviderConfig.sql.crossplane.io "default" not found',
    ),
    lastTimestamp: minutesAgo(age),
  });
  it.each([
    ['managed-resource-failing', 'observe failed: the quarry is shut', 20],
    ['managed-resource-failing', 'observe failed: the quarry is shut', 5],
    ['managed-resource-failing', 'cannot connect', 20],
    ['provider-config-missing', 'cannot connect', 5],
    ['provider-config-missing', 'Unsynced resources: schema', 5],
  ])(
    'is %s for "%s" of 10 minutes ago, and an event of %d',
    async (causeId, message, age) => {
      const tree = failing('a/one', message);
      expect((await cellOf(tree, event(tree, age))).findings[0].causeId).toBe(
        causeId,
      );
    },
  );

  it('is not shown with the error of a second before', async () => {
    const tree = failing('a/one', 'create failed: no such plugin');
    const own = warningEvent(tree[1], 'CannotCreate', 'no such plugin');
    const { instances } = await judgeDepots(tree, own, event(tree, 10));
    expect(instances[0].nodes[1].warnings).toBeUndefined();
  });

  it('does not unsettle a ready instance for two minutes', async () => {
    const schema = [...reconcileError('observe failed: blip', 1), ready()[1]];
    expect(await cellOf(depot('a/one', { schema }))).toMatchObject({
      verdict: 'usable',
      reason: expect.stringContaining('healthy until a moment ago'),
    });
  });

  it('is no proof in an instance that has never worked, though its composite says Ready', async () => {
    expect(
      (
        await cellOf(
          depot('a/one', {
            age: 1,
            own: ready(1),
            schema: reconcileError('create failed: no', 1),
          }),
        )
      ).verdict,
    ).toBe('unproven');
  });

  it('does not let a few old failures decide while a restart unsettles the healthy instances', async () => {
    const old = ['a/one', 'b/two'].map(id =>
      failing(id, 'create failed: no', { age: 900 }),
    );
    const own = [...reconcileError('cannot run Function', 0), ready()[1]];
    expect((await cellOf(healthy(20, { own }), ...old)).verdict).toBe('usable');
  });

  it('is above the children, if they are all ready', async () => {
    const own = [
      ready()[0],
      condition('Ready', 'False', 'Creating', {
        message: 'Unready resources: schema',
      }),
    ];
    expect((await cellOf(depot('a/one', { own }))).findings[0].causeId).toBe(
      'readiness-not-passed-on',
    );
  });
});

describe("a refused object's remedy", () => {
  const REFUSAL = 'status code: 400, the value is refused';
  const beneath = (apiVersion, state) =>
    compose(depot('a/one')[0], [
      [
        object(apiVersion, 'Thing', 'a/thing', {
          conditions: [
            {
              ...condition('Ready', 'False', 'Failed', { message: REFUSAL }),
              ...state,
            },
          ],
        }),
      ],
    ]);

  it.each([
    ['sql.m.crossplane.io/v1', {}, 'crossplane.io/paused'],
    ['storage.azure.com/v1', { severity: 'Warning' }, 'reconcile-policy'],
    ['sql.cnrm.cloud.google.com/v1', {}, 'actuationMode'],
    [
      'rds.services.k8s.aws/v1',
      { type: 'ACK.Recoverable', status: 'True' },
      'fix the cause',
    ],
  ])("is its own controller's, for %s", async (apiVersion, state, remedy) => {
    const { findings } = await cellOf(beneath(apiVersion, state));
    expect(findings.find(({ code }) => code === 'retry-loop').next).toContain(
      remedy,
    );
  });

  it.each([
    ['storage.azure.com/v1', { severity: 'Error' }],
    ['rds.services.k8s.aws/v1', { type: 'ACK.Terminal', status: 'True' }],
  ])(
    'is to apply it again, once %s has given up',
    async (apiVersion, state) => {
      const { findings, next } = await cellOf(beneath(apiVersion, state));
      expect(findings.map(({ code }) => code)).not.toContain('retry-loop');
      expect(next).toContain('applied again');
    },
  );
});

it.each([
  [0, 'Its only instance is failing.'],
  [2, 'One instance is failing (2 more still provisioning).'],
])('names a failing instance beside %i new ones', async (count, lead) => {
  const { reason } = await cellOf(
    failing('shop/one', novel('one')),
    ...Array.from({ length: count }, (_, i) =>
      depot(`new/d${i}`, { age: 1, schema: creating(1) }),
    ),
  );
  expect(reason).toContain(lead);
});
