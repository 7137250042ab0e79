// Each outcome is what Crossplane 2.3, kro 0.9 and the API server did with such a change.
import {
  compose,
  condition,
  crd,
  installed,
  object,
  ready,
} from 'api-readiness-test-support';
import { stringify } from 'yaml';
import { compareFiles } from '../__testUtils__/compare';
import { compositeApi, depot, DEPOT_API, kroApi } from '../__testUtils__/depot';

const [XRD, COMPOSITION] = DEPOT_API;
const RBAC = 'rbac.authorization.k8s.io/v1';
const SCHEMA = 'apiVersion: sql.m.crossplane.io/v1alpha1\nkind: Schema\n';

const filesOf = objects => ({
  'apis.yaml': objects
    .map(({ status, metadata: { name, labels, annotations }, ...rest }) =>
      stringify({ ...rest, metadata: { name, labels, annotations } }),
    )
    .join('---\n'),
});
const compare = (before, after, estate?) =>
  compareFiles(filesOf(before), filesOf(after), estate?.flat());
const codes = async (before, after, estate?) =>
  (await compare(before, after, estate)).map(
    ({ code, effect }) => `${code}:${effect}`,
  );
const edit = (original, change) => {
  const copy = structuredClone(original);
  change(copy.spec, copy.metadata);
  return copy;
};
const saying = (code, effect, pattern) => ({
  code,
  effect,
  message: expect.stringMatching(pattern),
});
const fieldsOf = spec =>
  spec.versions[0].schema.openAPIV3Schema.properties.spec;

function depotWith(id, options = {}, managementPolicies = ['*']) {
  const [root, schema] = depot(id, options);
  Object.assign(schema.spec, { managementPolicies });
  return [root, schema];
}

const LEGACY = edit(XRD, (spec, metadata) => {
  metadata.name = 'xdepots.data.example.org';
  Object.assign(spec, {
    scope: 'LegacyCluster',
    claimNames: spec.names,
    names: { kind: 'XDepot', plural: 'xdepots' },
  });
});
LEGACY.status.conditions.push(condition('Offered', 'True', 'Offered'));
const UNCLAIMED = edit(LEGACY, spec => delete spec.claimNames);
const LEGACY_COMPOSITION = edit(
  COMPOSITION,
  spec => (spec.compositeTypeRef.kind = 'XDepot'),
);
const composite = compose(
  object('data.example.org/v1', 'XDepot', 'one-x1', { conditions: ready() }),
  [
    [
      object('sql.crossplane.io/v1alpha1', 'Role', 'one-x1-a', {
        conditions: ready(),
        spec: {
          forProvider: {},
          deletionPolicy: 'Delete',
          managementPolicies: ['*'],
        },
      }),
    ],
  ],
);
const claim = object('data.example.org/v1', 'Depot', 'team/one', {
  conditions: ready(),
  spec: {
    resourceRef: {
      apiVersion: 'data.example.org/v1',
      kind: 'XDepot',
      name: 'one-x1',
    },
  },
});

describe('a definition that leaves Git', () => {
  const before = [LEGACY, LEGACY_COMPOSITION];

  it('deletes a claim when a v2 XRD of the same kind replaces it', async () => {
    const [first] = await compare(
      before,
      [XRD, edit(COMPOSITION, (_, metadata) => (metadata.name = 'v2'))],
      [before, claim, composite],
    );
    expect(first).toMatchObject({
      ...saying(
        'api-removed',
        'breaks',
        /replaced.*deletes 1 instance \(team\/one\).*Destroyed outside the cluster too: 1 Role/,
      ),
      requests: [{ namespace: 'team', name: 'one' }],
    });
  });

  it('says which external resources are kept', async () => {
    const estate = [
      DEPOT_API,
      depotWith('a/one'),
      depotWith('a/two', {}, ['Observe']),
    ];
    expect(await compare(DEPOT_API, [], estate)).toMatchObject([
      saying(
        'api-removed',
        'breaks',
        /Destroyed outside the cluster too: 1 Schema\. Kept outside the cluster: 1 Schema/,
      ),
    ]);
  });

  it('is a notice when an unused kind moves to another group', async () => {
    const moved = edit(XRD, spec => (spec.group = 'next.example.org'));
    expect(await compare([XRD], [moved], [XRD])).toContainEqual(
      expect.objectContaining(
        saying(
          'api-removed',
          'notice',
          /replaced .* depots\.next\.example\.org\. No instance/,
        ),
      ),
    );
  });

  it('abandons the claims if only claimNames goes', async () => {
    expect(
      await compare(
        before,
        [UNCLAIMED, LEGACY_COMPOSITION],
        [before, claim, composite],
      ),
    ).toMatchObject([
      saying('api-removed', 'breaks', /nothing would reconcile 1 instance/),
    ]);
  });

  it('removes nothing when an XRD gains a claim', async () => {
    const unclaimed = [UNCLAIMED, LEGACY_COMPOSITION];
    expect(await codes(unclaimed, before, [unclaimed, composite])).toEqual([]);
  });
});

describe('an update that the API server refuses', () => {
  it.each([
    ['spec.scope', spec => (spec.scope = 'Cluster')],
    ['spec.names', spec => (spec.names.kind = 'Store')],
    ['spec.names', spec => (spec.names.shortNames = ['dp'])],
    ['storedVersions', spec => (spec.versions[0].name = 'v2')],
  ])('breaks, with or without an estate: %s (%#)', async (path, change) => {
    for (const estate of [[DEPOT_API], undefined]) {
      const breaks = (
        await compare(DEPOT_API, [edit(XRD, change), COMPOSITION], estate)
      ).filter(({ effect }) => effect === 'breaks');
      expect(breaks).toMatchObject([
        { code: 'update-refused', next: expect.stringContaining(path) },
      ]);
    }
  });

  it('can be undone, and concerns no estate that lacks the API', async () => {
    const refused = [edit(XRD, spec => (spec.scope = 'Cluster')), COMPOSITION];
    expect(await codes(refused, DEPOT_API, [DEPOT_API])).toEqual([]);
    expect(
      await codes(DEPOT_API, refused, [object('v1', 'ConfigMap', 'a/b')]),
    ).toEqual([]);
  });

  it.each([
    [['v1'], 'unlisted', false],
    [['v1alpha1', 'v1'], 'unlisted', true],
    [['v1alpha1', 'v1'], 'unserved', false],
  ])(
    'follows storedVersions %j for a version that is now %s',
    async (storedVersions, fate, isRefused) => {
      const widget = crd('fair.example.org/v1', 'Widget');
      const withOld = served =>
        edit(widget, ({ versions }) =>
          versions.push({
            ...versions[0],
            name: 'v1alpha1',
            storage: false,
            served,
          }),
        );
      const onEstate = installed(withOld(true));
      onEstate.status.storedVersions = storedVersions;
      const found = await codes(
        [withOld(true)],
        [fate === 'unserved' ? withOld(false) : widget],
        [onEstate],
      );
      expect(found.includes('update-refused:breaks')).toBe(isRefused);
    },
  );

  it("includes a Composition's compositeTypeRef", async () => {
    const retyped = edit(
      COMPOSITION,
      spec => (spec.compositeTypeRef.apiVersion = 'data.example.org/v2'),
    );
    expect(await codes(DEPOT_API, [XRD, retyped], [DEPOT_API])).toContain(
      'update-refused:breaks',
    );
  });
});

describe('kro', () => {
  const RGD = edit(
    kroApi({ template: { apiVersion: 'v1', kind: 'ConfigMap' } }),
    ({ schema }) => {
      schema.spec = {
        image: 'string',
        size: 'integer | maximum=5',
        tier: 'string | enum="a,b"',
        zone: 'string | required=true default=x',
      };
      schema.status = { url: '${part.data.url}' };
    },
  );
  const withField = fields =>
    edit(RGD, ({ schema }) => Object.assign(schema.spec, fields));
  const refusal = async (after, estate = RGD) =>
    (await compare([RGD], [after], [estate])).find(
      ({ code }) => code === 'update-refused',
    )?.message;

  it.each([
    [{ image: undefined }, 'spec.image is removed'],
    [{ image: 'integer' }, 'spec.image changes its type'],
    [{ image: 'string | required=true' }, 'spec.image is now required'],
    [{ image: 'string | pattern="^a"' }, 'spec.image has a new pattern'],
    [{ size: 'integer | maximum=4' }, 'spec.size now has maximum 4'],
    [{ size: 'integer | maximum=5 minimum=0' }, 'spec.size now has minimum 0'],
    [{ tier: 'string | enum="a"' }, 'spec.tier loses a value'],
    [
      { zone: 'string | required=true' },
      'spec.zone is required and loses its default',
    ],
    [{ more: 'string | required=true' }, 'spec.more is now required'],
  ])('refuses %j, even with no instances', async (fields, reason) => {
    expect(await refusal(withField(fields))).toContain(reason);
  });

  it.each([
    { size: 'integer | maximum=6' },
    { tier: 'string | enum="a,b,c"' },
    { more: 'string' },
    { more: 'string | required=true default=y' },
  ])('takes %j', async fields =>
    expect(await codes([RGD], [withField(fields)], [RGD])).toEqual([
      'schema-looser:notice',
    ]),
  );

  it('refuses a status field that goes, and a new name', async () => {
    expect(
      await refusal(edit(RGD, ({ schema }) => delete schema.status)),
    ).toContain('status.url is removed');
    expect(
      await refusal(edit(RGD, (_, metadata) => (metadata.name = 'next'))),
    ).toContain('the CRD stays with the ResourceGraphDefinition shop');
  });

  it('takes a breaking change that is annotated', async () => {
    const allowed = edit(
      withField({ image: undefined }),
      (_, metadata) =>
        (metadata.annotations = { 'kro.run/allow-breaking-changes': 'true' }),
    );
    expect(await refusal(allowed)).toBeUndefined();
  });

  it('is not sure while the CRD lags behind a refused definition', async () => {
    const lagging = structuredClone(RGD);
    lagging.status.conditions[1] = condition('KindReady', 'False', 'Failed');
    const found = await codes(
      [RGD],
      [withField({ image: undefined })],
      [lagging],
    );
    expect(found).toContain('not-checked:notice');
    expect(found).not.toContain('update-refused:breaks');
  });

  it('does not accept a graph with a kind that is not served', async () => {
    const after = edit(RGD, ({ resources }) =>
      resources.push({
        id: 'b',
        template: { apiVersion: 'x.example.org/v1', kind: 'Tape' },
      }),
    );
    expect(
      await codes(
        [RGD],
        [after],
        [RGD, crd('kro.run/v1alpha1', 'ResourceGraphDefinition')],
      ),
    ).toEqual(['composition-changed:notice', 'kind-refused:breaks']);
  });
});

describe('a Composition', () => {
  const instances = [
    depotWith('a/one'),
    depotWith('a/two', { heldAt: 1 }),
    depotWith('a/other', { composition: 'other' }),
  ];
  const estate = [DEPOT_API, ...instances];
  const renamed = edit(COMPOSITION, (_, metadata) => (metadata.name = 'next'));
  const branching = (apiVersion, kind) =>
    compositeApi(
      'Depot',
      `${SCHEMA}{{ if .x }}\n---\napiVersion: ${apiVersion}\nkind: ${kind}\n{{ end }}`,
    );

  it('that is renamed breaks its instances, held or not', async () => {
    expect(await compare(DEPOT_API, [XRD, renamed], estate)).toMatchObject([
      {
        ...saying(
          'composition-removed',
          'breaks',
          /depot is removed, and next added/,
        ),
        requests: [{ name: 'one' }, { name: 'two' }],
      },
    ]);
  });

  it('may be renamed if the new one is enforced', async () => {
    const enforcing = edit(
      XRD,
      spec => (spec.enforcedCompositionRef = { name: 'next' }),
    );
    expect(await codes(DEPOT_API, [enforcing, renamed], estate)).toEqual([
      'composition-removed:notice',
      'composition-changed:notice',
    ]);
  });

  it('that is edited counts who takes it and who is held', async () => {
    expect(
      await compare(
        DEPOT_API,
        compositeApi('Depot', `${SCHEMA}spec: {}`),
        estate,
      ),
    ).toMatchObject([
      {
        effect: 'notice',
        message:
          'The Composition depot is edited. 1 instance (a/one) will take it, and 1 is held at a revision.',
      },
    ]);
  });

  it('says what is destroyed when it stops composing a kind', async () => {
    expect(
      await compare(
        DEPOT_API,
        compositeApi('Depot', 'apiVersion: v1\nkind: ConfigMap\n'),
        estate,
      ),
    ).toMatchObject([
      saying(
        'resources-destroyed',
        'notice',
        /starts composing ConfigMap\. It stops composing Schema\S+ Destroyed outside the cluster too: 1 Schema\.$/,
      ),
    ]);
  });

  it('claims no loss when its kinds move into code', async () => {
    expect(
      await compare(DEPOT_API, compositeApi('Depot', ''), estate),
    ).toMatchObject([
      saying('composition-changed', 'notice', /may stop composing Schema\S+$/),
    ]);
  });

  it('says that a kind moves to another group', async () => {
    const [first] = await compare(
      DEPOT_API,
      compositeApi('Depot', SCHEMA.replace('sql.m', 'db.m')),
      estate,
    );
    expect(first.message).toContain(
      'It moves Schema from sql.m.crossplane.io to db.m.crossplane.io.',
    );
  });

  describe('that starts composing a kind for some requests', () => {
    const served = [
      crd('apiextensions.crossplane.io/v1', 'Composition'),
      crd('sql.m.crossplane.io/v1alpha1', 'Schema', { namespaced: true }),
    ];
    const role = (name, apiGroups, labels = {}) => ({
      ...object(RBAC, 'ClusterRole', name, { metadata: { labels } }),
      rules: [{ apiGroups, resources: ['*'], verbs: ['*'] }],
    });
    const rbac = [
      role('crossplane', ['', 'sql.m.crossplane.io', 'data.example.org']),
      {
        ...object(RBAC, 'ClusterRoleBinding', 'crossplane'),
        roleRef: { kind: 'ClusterRole', name: 'crossplane' },
        subjects: [
          { kind: 'ServiceAccount', namespace: 'system', name: 'crossplane' },
        ],
      },
    ];
    const whole = [...estate, served, rbac];

    it.each([
      ['x.example.org/v1', 'Tape', /does not serve/],
      ['networking.k8s.io/v1', 'NetworkPolicy', /may not manage NetworkPolicy/],
      ['v1', 'Namespace', /cluster-scoped Namespace/],
    ])(
      'breaks for %s %s, though its instances are healthy',
      async (apiVersion, kind, reason) => {
        expect(
          await compare(DEPOT_API, branching(apiVersion, kind), whole),
        ).toMatchObject([
          { code: 'composition-changed' },
          saying('kind-refused', 'breaks', reason),
        ]);
      },
    );

    it('is fine if the same change grants Crossplane the kind', async () => {
      const grant = role('policies', ['networking.k8s.io'], {
        'rbac.crossplane.io/aggregate-to-crossplane': 'true',
      });
      const after = [
        ...branching('networking.k8s.io/v1', 'NetworkPolicy'),
        grant,
      ];
      expect(await codes(DEPOT_API, after, whole)).toEqual([
        'composition-changed:notice',
      ]);
      expect(await codes(after, after.slice(0, -1), whole)).toEqual([
        'not-checked:notice',
      ]);
    });

    it('is blocked by a cluster-scoped kind outside the branch', async () => {
      const after = compositeApi(
        'Depot',
        `apiVersion: v1\nkind: Namespace\n{{ range .x }}\n---\n${SCHEMA}{{ end }}`,
      );
      expect(
        await codes(DEPOT_API, after, [DEPOT_API, served, rbac]),
      ).toContain('becomes-blocked:breaks');
    });

    it('is not checked on a snapshot without CRDs', async () => {
      expect(
        await codes(DEPOT_API, branching('x.example.org/v1', 'Tape'), estate),
      ).toEqual(['composition-changed:notice', 'not-checked:notice']);
    });
  });
});

describe('a harmless edit', () => {
  const strict = edit(XRD, spec =>
    Object.assign(fieldsOf(spec), {
      required: ['tier'],
      'x-kubernetes-validations': [{ rule: 'has(self.port)' }],
    }),
  );

  it.each([
    [
      spec => (fieldsOf(spec).properties.zone = { type: 'string' }),
      'spec.zone is new',
    ],
    [spec => delete fieldsOf(spec).required, 'spec.tier is now optional'],
    [
      spec => delete fieldsOf(spec)['x-kubernetes-validations'],
      'spec loses a rule',
    ],
    [
      spec => fieldsOf(spec).properties.tier.enum.push('tin'),
      'spec.tier accepts more values',
    ],
    [
      spec => (spec.defaultCompositionRef = { name: 'depot' }),
      'default Composition is now depot',
    ],
    [spec => (fieldsOf(spec).description = 'A depot.'), 'The XRD is edited'],
  ])('is a notice (%#)', async (change, text) => {
    const before = [strict, COMPOSITION];
    expect(
      await compare(before, [edit(strict, change), COMPOSITION], [before]),
    ).toMatchObject([
      {
        effect: 'notice',
        estate: null,
        message: expect.stringContaining(text),
      },
    ]);
  });

  it('is nothing if only the files differ', async () => {
    const config = object(
      'sql.m.crossplane.io/v1alpha1',
      'ProviderConfig',
      'default',
      { spec: { sslMode: 'require' } },
    );
    const objects = [...DEPOT_API, config];
    const moved = {
      'b/all.yaml': `# Moved\n${filesOf(objects.toReversed())['apis.yaml']}`,
    };
    expect(await compareFiles(filesOf(objects), moved, DEPOT_API)).toEqual([]);
    expect(await compare(objects, DEPOT_API, DEPOT_API)).toMatchObject([
      saying('not-checked', 'notice', /ProviderConfig default/),
    ]);
  });
});
