import { crd, xrd } from '../../__testUtils__/definitions';
import { judge, platformOf } from '../../__testUtils__/judge';
import { parse } from 'yaml';

const GROUP = 'platform.acme.io';
const QUEUE = xrd('Queue', GROUP);
const pin = (annotations = '') =>
  `apiVersion: pkg.crossplane.io/v1\nkind: Function\nmetadata: { name: f, annotations: { ${annotations} } }\nspec: { package: 'example.org/f:v1' }`;
const composition = (name: string) =>
  `apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nmetadata: { name: ${name} }\nspec: { compositeTypeRef: { apiVersion: ${GROUP}/v1, kind: Queue } }`;
const pathsOf = async (files: Record<string, string>) =>
  (await platformOf(files)).apis.map(api => api.location?.path);

describe('an archive', () => {
  it.each(['archive', '_archive', 'apis/Archive', '.archived'])(
    'gives nothing from %s',
    async folder => {
      const { apis, pins, problems, setAside } = await platformOf({
        [`${folder}/old.yaml`]: [
          QUEUE,
          xrd('Old', GROUP),
          composition('old'),
          pin(),
        ].join('\n---\n'),
        [`${folder}/broken.yaml`]: 'kind: Composition\nspec: [',
        'platform/queue.yaml': QUEUE,
      });
      expect(apis).toMatchObject([
        { location: { path: 'platform/queue.yaml' }, compositions: [] },
      ]);
      expect([pins, problems, setAside]).toEqual([[], [], []]);
    },
  );

  it('holds no overlay of an estate', async () => {
    const { pins } = await platformOf({
      'base/f.yaml': pin(),
      'archive/clusters/prod/sync.yaml': JSON.stringify({
        apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
        kind: 'Kustomization',
        metadata: { name: 'packages' },
        spec: {
          path: './base',
          patches: [
            {
              target: { kind: 'Function' },
              patch: '[{ op: replace, path: /spec/package, value: "f:v0" }]',
            },
          ],
        },
      }),
    });
    expect(pins).toMatchObject([{ image: 'example.org/f:v1' }]);
  });

  it('is not the folder of an API called Archive', async () => {
    expect(
      await pathsOf({ 'apis/archive/xrd.yaml': xrd('Archive', GROUP) }),
    ).toHaveLength(1);
  });
});

it.each([
  ['render.crossplane.io/runtime: Development', 0],
  ['render.crossplane.io/runtime-docker-cleanup: Orphan', 0],
  ['acme.io/render: local', 1],
])(
  'a function with the annotation %s gives %i pins',
  async (annotation, count) => {
    expect((await platformOf({ 'f.yaml': pin(annotation) })).pins).toHaveLength(
      count,
    );
  },
);

describe('golden files', () => {
  const rendered = [
    QUEUE,
    composition('queue'),
    pin(),
    crd('Widget', 'widgets.dev'),
  ].join('\n---\n');
  const files = {
    'class/defaults.yml': 'parameters: {}',
    'tests/e2e/xrd.yaml': xrd('Fixture', GROUP),
    'tests/golden/a/all.yaml': rendered,
    'tests/golden/b/all.yaml': rendered,
  };

  it('give one copy of each XRD and Composition, if they are the only ones', async () => {
    const { apis, pins, problems } = await platformOf(files);
    expect(apis).toMatchObject([
      {
        kind: 'Queue',
        location: { path: 'tests/golden/a/all.yaml' },
        compositions: [{ name: 'queue' }],
      },
    ]);
    expect([pins, problems]).toEqual([[], []]);
  });

  it.each([xrd, crd])('give nothing beside a real API', async define => {
    expect(
      await pathsOf({ ...files, 'apis/real.yaml': define('Real', GROUP) }),
    ).toEqual(['apis/real.yaml']);
  });
});

describe('a Kratix Promise', () => {
  const api = (fields: object, labels = {}) => ({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'caches.marketplace.kratix.io', labels },
    spec: {
      group: 'marketplace.kratix.io',
      scope: 'Namespaced',
      names: { kind: 'Cache', plural: 'caches' },
      versions: [
        { name: 'v1', schema: { openAPIV3Schema: { properties: fields } } },
      ],
    },
  });
  const promise = (spec: object) =>
    JSON.stringify({
      apiVersion: 'platform.kratix.io/v1alpha1',
      kind: 'Promise',
      metadata: { name: 'cache' },
      spec,
    });
  const spec = { type: 'object' };

  it("offers its API, and not its dependencies' CRDs", async () => {
    expect(
      await pathsOf({
        'cache/promise.yaml': promise({
          api: api({ spec }),
          dependencies: [parse(crd('Inline', 'vendor.net'))],
        }),
        'cache/dependencies/engine.yaml': crd(
          'Engine',
          'marketplace.kratix.io',
        ),
        'cache/workflows/resources/operator.yaml': crd(
          'Operator',
          'vendor.net',
        ),
        'dashboard/promise.yaml': promise({}),
        'dashboard/dependencies/crds.yaml': crd('Panel', 'vendor.org'),
        'queue/crd.yaml': crd('Queue', GROUP),
      }),
    ).toEqual(['cache/promise.yaml', 'queue/crd.yaml']);
  });

  it('names the field that its API lacks', async () => {
    const { problems } = await platformOf({
      'promise.yaml': promise({ api: { ...api({}), spec: {} } }),
    });
    expect(problems).toMatchObject([
      { message: 'Promise cache has no valid spec.api.spec.group.' },
    ]);
  });

  it.each([
    [spec, false],
    [{ ...spec, required: ['size'] }, true],
  ])(
    'has drifted only if more than the status differs',
    async (served, isDrift) => {
      const status = {
        type: 'object',
        properties: { message: { type: 'string' } },
      };
      const installed = api(
        { spec: served, status },
        { 'kratix.io/promise-name': 'cache' },
      );
      const { cell } = await judge(
        [
          {
            ...installed,
            status: { conditions: [{ type: 'Established', status: 'True' }] },
          },
        ],
        { files: { 'promise.yaml': promise({ api: api({ spec }) }) } },
      );
      expect(
        cell('Cache').findings.some(({ code }) => code === 'schema-drift'),
      ).toBe(isDrift);
    },
  );
});
