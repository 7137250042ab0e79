import { platformOf, readingOf } from '../../__testUtils__/judge';
import { crd, xrd } from '../../__testUtils__/definitions';
import { buildPlatform } from '../buildPlatform';
import { readRepository } from '../readRepository';
import { withLastGoodDefinitions } from '../unreadKinds';

const REGISTER = 'api-readiness.yaml';
const OWN = { 'apis/queue.yaml': xrd('Queue', 'platform.acme.io') };
const CERTIFICATE = crd('Certificate', 'cert-manager.io');
const STRANGER = crd('Widget', 'widgets.dev');
const GENERATED = `# controller-gen.kubebuilder.io/version: v0.16.1\n${STRANGER}`;
const BUNDLE = `${STRANGER}\n---\nkind: ClusterRole\n---\nkind: Deployment\n`;
const pin = (tag: string) =>
  `apiVersion: pkg.crossplane.io/v1\nkind: Function\nmetadata: { name: f }\nspec: { package: 'example.org/f:${tag}' }`;
const composition = (name: string) =>
  `apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nmetadata: { name: ${name} }\nspec: { compositeTypeRef: { apiVersion: platform.acme.io/v1, kind: Queue } }`;
const chart = (repository: string) =>
  `name: app\ndependencies: [{ name: widgets, repository: '${repository}' }]`;
const kindsOf = (apis: { kind: string }[] = []) => apis.map(api => api.kind);

describe('what is set aside', () => {
  it.each<[string, Record<string, string>, string]>([
    [
      'a well-known group',
      { 'crds/a.yaml': CERTIFICATE },
      'well-known project (cert-manager.io)',
    ],
    [
      "one in an operator's folder",
      { 'config/crd/a.yaml': CERTIFICATE },
      'well-known',
    ],
    [
      'a vendored CRD',
      { 'third_party/a.yaml': STRANGER },
      'vendored, in third_party/',
    ],
    [
      "a chart's dependency",
      {
        'Chart.yaml': chart('oci://example.org'),
        'charts/widgets/crds/a.yaml': STRANGER,
      },
      'in charts/widgets/',
    ],
    [
      'a pulled chart',
      { 'x/charts/w-1.2.3/w/crds/a.yaml': STRANGER },
      'in x/charts/w-1.2.3/',
    ],
    ['a bundle', { 'infra/install.yaml': BUNDLE }, 'bundle'],
    [
      "a CRD of someone else's Go types",
      { 'crds/a.yaml': GENERATED },
      'generated',
    ],
    [
      'a kind that Kubebuilder only watches',
      {
        PROJECT:
          'resources: [{ domain: io, group: cert-manager, external: true }]',
        'a.yaml': CERTIFICATE,
      },
      'well-known',
    ],
    [
      'an XRD of a test',
      { 'test/e2e/a.yaml': xrd('Fake', 'acme.io') },
      'fixture, in test/',
    ],
    [
      'test data below an overlay',
      { 'overlays/prod/testdata/a.yaml': STRANGER },
      'fixture',
    ],
    [
      'a well-known project whose Go types are copied',
      {
        'go.mod': 'module example.org/op',
        'api/doc.go': '// +groupName=acme.io',
        'internal/certs/doc.go': '// +groupName=cert-manager.io',
        'a.yaml': CERTIFICATE,
      },
      'well-known',
    ],
    [
      "an XRD of a function's test",
      { 'fn/go.mod': 'module fn', 'fn/tests/a.yaml': xrd('Fake', 'acme.io') },
      'fixture, in fn/tests/',
    ],
    ['an example', { 'examples/a.yaml': xrd('Demo', 'acme.io') }, 'example'],
  ])('%s', async (_, files, reason) => {
    const { apis, setAside } = await platformOf({ ...OWN, ...files });
    expect(kindsOf(apis)).toEqual(['Queue']);
    expect(setAside).toMatchObject([
      { reason: expect.stringContaining(reason) },
    ]);
  });

  it('the composite of a claim that has a CRD too', async () => {
    const { apis, setAside } = await platformOf({
      'a.yaml': crd('Cache', 'acme.io'),
      'b.yaml': crd('XCache', 'acme.io'),
      'c.yaml': crd('XRay', 'acme.io'),
    });
    expect([kindsOf(apis), kindsOf(setAside)]).toEqual([
      ['Cache', 'XRay'],
      ['XCache'],
    ]);
  });

  it.each<[string, Record<string, string>]>([
    ['a CRD alone', { 'a.yaml': GENERATED }],
    ["an operator's own bundle", { 'deploy/install.yaml': BUNDLE }],
    [
      'a CRD under another domain than the XRDs',
      { ...OWN, 'a.yaml': STRANGER },
    ],
    [
      "a generated CRD under the XRDs' domain",
      { 'a.yaml': GENERATED, 'b.yaml': xrd('Queue', 'platform.widgets.dev') },
    ],

    [
      'a subchart that is kept here',
      {
        'Chart.yaml': chart('file://charts/widgets'),
        'charts/widgets/crds/a.yaml': STRANGER,
      },
    ],
    [
      "a well-known project's own, by its Go types",
      {
        'pkg/apis/v1/doc.go': '// +groupName=cert-manager.io',
        'deploy/a.yaml': CERTIFICATE,
      },
    ],
    [
      'the same, by its PROJECT',
      {
        PROJECT:
          'resources: [{ api: { crdVersion: v1 }, domain: io, group: cert-manager }]',
        'deploy/a.yaml': CERTIFICATE,
      },
    ],
    [
      'the same, by its module',
      {
        'go.mod': 'module github.com/cert-manager/x',
        'deploy/a.yaml': CERTIFICATE,
      },
    ],
    ['the same, by its layout', { 'config/crd/bases/a.yaml': CERTIFICATE }],
    [
      'a well-known CRD that is all that `apis` holds',
      { 'apis/a.yaml': CERTIFICATE },
    ],
    [
      'the XRD of a project that holds only tests',
      { ...OWN, 'other/test/a.yaml': xrd('Trial', 'acme.io') },
    ],
    ['a repository of examples', { 'examples/a.yaml': STRANGER }],
    ['an API for load tests', { 'apis/load-tests/a.yaml': STRANGER }],
  ])('but not %s', async (_, files) => {
    const { apis, setAside } = await platformOf(files);
    expect([apis.length > 0, setAside]).toEqual([true, []]);
  });

  it("lets no test's copy shadow the real one, or make a problem", async () => {
    const { apis, setAside, problems } = await platformOf({
      'e2e/queue.yaml': xrd('Queue', 'platform.acme.io', 'v0'),
      'e2e/composition.yaml': composition('fake'),
      'e2e/broken.yaml': 'kind: CompositeResourceDefinition\n: [',
      'examples/composition.yaml': composition('sample'),
      'platform/queue.yaml': OWN['apis/queue.yaml'],
      'platform/composition.yaml': composition('real'),
    });
    expect([apis, setAside, problems]).toMatchObject([
      [
        {
          location: { path: 'platform/queue.yaml' },
          compositions: [{ name: 'real' }],
        },
      ],
      [],
      [],
    ]);
  });

  it.each([
    ['tests/render', false],
    ['test', false],
    ['pkg/__fixtures__', false],
    ['examples', false],
    ['clusters/test', true],
    ['apps/overlays/Test', true],
    ['deploy/test', true],
  ])('a package in %s is a pin: %s', async (folder, isPin) => {
    const { pins } = await platformOf({
      'deploy/prod/f.yaml': pin('v1'),
      [`${folder}/f.yaml`]: pin('v2'),
    });
    expect(pins).toHaveLength(isPin ? 2 : 1);
  });
});

it("keeps an estate's pin that a fixture happens to repeat", async () => {
  const bytes = Buffer.from(pin('v2'));
  const { pins } = await readRepository(
    'platform',
    [
      {
        path: 'base/f.yaml',
        bytes,
        rendering: { estate: 'prod', outputs: [] },
      },
      { path: 'tests/f.yaml', bytes },
    ],
    text => text,
  );
  expect(pins).toMatchObject([{ path: 'base/f.yaml', estate: 'prod' }]);
});

describe('the register overrules it', () => {
  const files = { ...OWN, 'crds/a.yaml': CERTIFICATE };

  it.each([
    'apis: [{ kind: Certificate }]',
    'apis: [{ kind: Certificate, group: cert-manager.io }]',
    'defects: [{ id: d, title: T, effect: blocks, apis: [certificate] }]',
  ])('%s brings one back', async register => {
    expect(await platformOf({ ...files, [REGISTER]: register })).toMatchObject({
      apis: [{ location: { path: 'crds/a.yaml' } }, { kind: 'Queue' }],
      setAside: [],
      problems: [],
    });
  });

  it('brings a fixture back with its Compositions', async () => {
    const { apis } = await platformOf({
      'tests/a.yaml': OWN['apis/queue.yaml'],
      'tests/b.yaml': composition('only'),
      [REGISTER]: 'apis: [{ kind: Queue }]',
    });
    expect(apis).toMatchObject([{ compositions: [{ name: 'only' }] }]);
  });

  it("takes a bare kind for the team's own", async () => {
    const { apis, problems } = await platformOf({
      'a.yaml': xrd('Certificate', 'acme.io'),
      'b.yaml': CERTIFICATE,
      [REGISTER]: 'apis: [{ kind: Certificate }]',
    });
    expect([apis, problems]).toMatchObject([[{ group: 'acme.io' }], []]);
  });

  it('keeps one that it brought back, and its owner, while its file is broken', async () => {
    const good = {
      ...files,
      CODEOWNERS: '* @acme/pki',
      [REGISTER]: 'apis: [{ kind: Certificate }]',
    };
    const broken = await readingOf({
      ...good,
      'crds/a.yaml': `${CERTIFICATE}\n: [`,
    });
    const content = withLastGoodDefinitions(
      broken.content,
      (await readingOf(good)).content,
    );
    expect(buildPlatform([{ ...broken, content }]).apis[0]).toMatchObject({
      kind: 'Certificate',
      settings: { owner: 'group:default/pki' },
    });
  });

  it.each(['Widget', 'widgets.dev', 'widgets.widgets.dev'])(
    'sets %s aside',
    async name => {
      const { apis, setAside } = await platformOf({
        ...OWN,
        'a.yaml': STRANGER,
        [REGISTER]: `setAside: [${name}]`,
      });
      expect(kindsOf(apis)).toEqual(['Queue']);
      expect(setAside).toMatchObject([
        {
          id: 'widgets.widgets.dev',
          reason: `The register sets it aside, at ${REGISTER}:1.`,
        },
      ]);
    },
  );

  it('reports a name that sets nothing aside', async () => {
    const { problems } = await platformOf({
      ...OWN,
      [REGISTER]: 'setAside: [Queeu]',
    });
    expect(problems).toMatchObject([
      { line: 1, message: expect.stringContaining('Did you mean "Queue"?') },
    ]);
  });
});
