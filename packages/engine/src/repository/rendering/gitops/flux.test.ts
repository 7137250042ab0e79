import { describeWith, runningPackage } from 'api-readiness-test-support';
import { judge } from '../../../__testUtils__/judge';
import {
  artifactGenerator,
  configMap,
  documents,
  gitRepository,
  helmRelease,
  kustomization,
  OWN_SOURCE,
  OWN_URL,
  tagsOn,
} from '../../../__testUtils__/layouts';
import {
  BASE,
  CHART,
  patchTo,
  provider,
  rendered,
  xrd,
} from '../../../__testUtils__/rendering';

const onProd = (...objects: object[]) => ({
  'clusters/prod/sync.yaml': documents(...objects),
});
const onLab = (...objects: object[]) => ({
  'clusters/lab/sync.yaml': documents(...objects),
});
const base = kustomization({ path: './base' }, 'base');
const saidOnce = (text: string) => [expect.stringContaining(text)];

describe('what only another estate applies', () => {
  const files = {
    ...BASE,
    'cloud/dns.yaml': provider('v7', 'dns'),
    'by-hand/mail.yaml': provider('v9', 'mail'),
    ...onProd(base, kustomization({ path: './cloud' })),
  };

  it('is left out, whether or not that estate is configured', async () => {
    const all = { ...files, ...onLab(base) };
    expect(await tagsOn(all)).toEqual({
      prod: 'v2 v7 v9',
      lab: 'v2 v9',
      problems: [],
    });
    expect(await tagsOn(all, ['lab'])).toMatchObject({ lab: 'v2 v9' });
  });

  it('leaves a pin that nothing applies to count only where its package runs', async () => {
    const statesWith = async objects =>
      (await judge(objects, { files })).assessment.packages.map(
        ({ name, state }) => `${name} ${state}`,
      );
    expect(await statesWith([])).toContain('dns missing');
    expect(await statesWith([])).not.toContain('mail missing');
    expect(
      await statesWith(
        runningPackage('Provider', 'mail', 'example.org/mail:v1'),
      ),
    ).toContain('mail drifted');
  });

  it.each([
    ['has no entry point', {}],
    [
      'has a path with an unknown variable',
      onLab(base, kustomization({ path: './${cloud}' })),
    ],
    [
      'has a source that may be made from Git',
      onLab(
        base,
        kustomization({ sourceRef: { kind: 'OCIRepository', name: 'all' } }),
      ),
    ],
    [
      'has a broken kustomization',
      {
        ...onLab(base, kustomization({ path: 'bad' })),
        'bad/kustomization.yaml': 'resources: [../cloud]',
      },
    ],
  ])('stays on an estate that %s', async (_, lab) => {
    expect(await tagsOn({ ...files, ...lab })).toMatchObject({
      lab: 'v2 v7 v9',
      problems: [],
    });
  });

  it('may be another copy of an API', async () => {
    const { platform, problems } = await rendered(
      {
        'new/api.yaml': xrd('example.org', 'tier'),
        'old/api.yaml': xrd(),
        ...onProd(kustomization({ path: 'old' })),
        ...onLab(kustomization({ path: 'new' })),
      },
      ['prod', 'lab'],
    );
    expect(problems).toEqual([]);
    expect(platform.apis[0].variants).toMatchObject([
      { estate: 'lab', location: { path: 'new/api.yaml' } },
      { estate: 'prod', location: { path: 'old/api.yaml' } },
    ]);
  });
});

describe('variables', () => {
  const files = { 'pins/sql.yaml': provider('${tag:=v1}') };
  const from = [{ kind: 'ConfigMap', name: 'settings' }];
  const pins = (postBuild: object) =>
    kustomization({ path: 'pins', postBuild });

  it.each([
    [{ substitute: { other: 'a' } }, 'v1'],
    [{ substituteStrategy: 'Always' }, 'v1'],
    [{}, '${tag:=v1}'],
    [{ substituteFrom: from }, 'v3'],
    [{ substituteFrom: from, substitute: { tag: 'v4' } }, 'v4'],
  ])('%j give %s', async (postBuild, prod) => {
    const all = {
      ...files,
      'settings/map.yaml': documents(configMap('settings', { tag: 'v3' })),
      ...onProd(pins(postBuild), kustomization({ path: 'settings' }, 'late')),
    };
    expect(await tagsOn(all)).toMatchObject({ prod, problems: [] });
  });

  it('that Git does not hold are said once, and only if a pin or a schema has them', async () => {
    const sync = pins({ substituteFrom: from });
    const clusters = { ...onProd(sync), ...onLab(sync) };
    expect(await tagsOn({ ...files, ...clusters })).toMatchObject({
      prod: '${tag:=v1}',
      problems: saidOnce('the value of tag'),
    });
    const labelled = provider('v1').replace(
      'name: sql',
      '$&\n  labels: { a: "${a}" }',
    );
    expect(await tagsOn({ 'pins/sql.yaml': labelled, ...clusters })).toEqual({
      prod: 'v1',
      lab: 'v1',
      problems: [],
    });
    const api = xrd().replace('type: string', '$&, default: "${size}"');
    const { platform } = await rendered(
      { 'pins/api.yaml': api, ...onProd(sync) },
      ['prod'],
    );
    expect(platform.apis[0].failedRenders).toMatchObject([{ estate: 'prod' }]);
  });
});

describeWith('kustomize')('a Kustomization', () => {
  it("starts at its artifact's root, and takes its components", async () => {
    const copy = [
      { from: '@repo/base/**', to: '@artifact/packages/' },
      { from: '@repo/parts/hold/', to: '@artifact/' },
    ];
    const sourceRef = { kind: 'ExternalArtifact', name: 'split' };
    const { pins, problems } = await rendered(
      {
        ...BASE,
        'parts/hold/kustomization.yaml': JSON.stringify({
          apiVersion: 'kustomize.config.k8s.io/v1alpha1',
          kind: 'Component',
          patches: patchTo('v1'),
        }),
        ...onProd(
          kustomization({
            path: 'packages',
            components: ['../hold'],
            sourceRef,
          }),
          artifactGenerator({ artifacts: [{ name: 'split', copy }] }),
        ),
      },
      ['prod'],
    );
    expect([pins, problems]).toEqual([
      ['* v2 base/provider.yaml', 'prod v1 base/provider.yaml'],
      [],
    ]);
  });

  it("is read with its parent's patches, and a generated ConfigMap", async () => {
    const postBuild = {
      substituteFrom: [{ kind: 'ConfigMap', name: 'settings' }],
    };
    const patch = JSON.stringify([
      { op: 'add', path: '/spec/postBuild', value: postBuild },
    ]);
    expect(
      await tagsOn({
        'pins/sql.yaml': provider('${tag}'),
        ...onProd(
          kustomization(
            {
              path: 'layers/prod',
              patches: [{ patch, target: { kind: 'Kustomization' } }],
            },
            'root',
          ),
        ),
        'layers/prod/pins.yaml': documents(kustomization({ path: 'pins' })),
        'layers/prod/kustomization.yaml': `resources: [pins.yaml]
configMapGenerator: [{ name: settings, literals: [tag=v5], options: { disableNameSuffixHash: true } }]`,
      }),
    ).toMatchObject({ prod: 'v5', problems: [] });
  });

  it('is not followed from another repository into this one', async () => {
    const theirs = kustomization({
      path: 'base',
      patches: patchTo('v1'),
      sourceRef: { kind: 'GitRepository', name: 'theirs' },
    });
    const sources = [
      gitRepository({ url: `${OWN_URL}.git` }, 'flux-system'),
      gitRepository({ url: 'https://git.example.org/acme/other' }, 'theirs'),
    ];
    expect(
      await tagsOn({ ...BASE, ...onProd(theirs, ...sources) }),
    ).toMatchObject({ prod: 'v2', problems: [] });
  });

  it('is rendered beside a remote base that holds nothing of ours', async () => {
    expect(
      await tagsOn({
        ...BASE,
        'certs/kustomization.yaml':
          'resources: [https://git.example.org/certs.yaml]',
        'all/kustomization.yaml': 'resources: [../base, ../certs]',
        ...onProd(kustomization({ path: 'all', patches: patchTo('v1') })),
      }),
    ).toMatchObject({ prod: 'v1', problems: [] });
  });
});

describeWith('helm')('a HelmRelease', () => {
  const release = (spec: object, chart: object = {}) =>
    helmRelease({
      chart: { spec: { chart: './chart', sourceRef: OWN_SOURCE, ...chart } },
      ...spec,
    });
  const files = { ...CHART, 'chart/held.yaml': 'tag: v3\ngroup: example.org' };
  const valuesFrom = [{ kind: 'ConfigMap', name: 'values' }];
  const remote = (chart: string, values = {}) =>
    release(
      { values },
      { chart, sourceRef: { kind: 'HelmRepository', name: 'a' } },
    );

  it.each([
    ['valuesFiles', release({}, { valuesFiles: ['chart/held.yaml'] }), 'v3'],
    ['valuesFrom', release({ valuesFrom }), 'v4'],
    ['values', release({ valuesFrom, values: { tag: 'v5' } }), 'v5'],
    [
      'a targetPath',
      release({
        valuesFrom: [{ ...valuesFrom[0], valuesKey: 'one', targetPath: 'tag' }],
        values: { tag: 'v5' },
      }),
      'v6',
    ],
  ])('takes %s', async (_, object, prod) => {
    const values = configMap('values', { 'values.yaml': 'tag: v4', one: 'v6' });
    expect(await tagsOn({ ...files, ...onProd(object, values) })).toEqual({
      prod,
      lab: 'v2',
      problems: [],
    });
  });

  it("has Flux's release name", async () => {
    const named = {
      ...CHART,
      'chart/templates/provider.yaml': provider('{{ .Release.Name }}'),
    };
    expect(
      await tagsOn({ ...named, ...onProd(release({ targetNamespace: 'ns' })) }),
    ).toMatchObject({ prod: 'ns-platform' });
  });

  it.each([
    [
      release({ valuesFrom: [{ kind: 'Secret', name: 'more' }] }),
      'Secret more',
    ],
    [remote('platform'), 'platform is remote'],
    [
      remote('crossplane', { provider: { packages: ['example.org/sql:v8'] } }),
      'crossplane is remote',
    ],
  ])(
    'puts pins in doubt with what cannot be followed (%#)',
    async (object, text) => {
      expect(await tagsOn({ ...CHART, ...onProd(object) })).toEqual({
        prod: 'v2?',
        lab: 'v2',
        problems: saidOnce(text),
      });
    },
  );

  it('of an unrelated remote chart is no problem', async () => {
    const certs = remote('cert-manager', { image: 'example.org/certs:v1' });
    expect(await tagsOn({ ...CHART, ...onProd(certs) })).toEqual({
      prod: 'v2',
      lab: 'v2',
      problems: [],
    });
  });
});
