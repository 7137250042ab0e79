import { describeWith } from 'api-readiness-test-support';
import {
  BASE,
  CHART,
  overlay,
  patchTo,
  provider,
  rendered,
  xrd,
} from '../../__testUtils__/rendering';
import { withLastGoodDefinitions } from '../unreadKinds';
import { createRenderCache } from './Runner';

const SHARED = '* v2 base/provider.yaml';

describeWith('kustomize')('overlays', () => {
  it.each(['overlays/prod', 'clusters/Prod', 'envs/prod', 'deploy/prod'])(
    'gives an estate the pin of %s, at its source',
    async folder => {
      const files = {
        ...BASE,
        [`${folder}/kustomization.yaml`]: overlay({ patches: patchTo('v1') }),
      };
      expect(await rendered(files, ['prod', 'lab'])).toMatchObject({
        pins: [SHARED, 'prod v1 base/provider.yaml'],
        problems: [],
      });
      expect((await rendered(files, ['lab'])).pins).toEqual([SHARED]);
    },
  );

  it("keeps an overlay's patches and additions from other estates", async () => {
    const files = {
      ...BASE,
      'overlays/lab/kustomization.yaml': overlay({}),
      'overlays/prod/kustomization.yaml': overlay({
        resources: ['../../base', 'extra.yaml'],
        patchesStrategicMerge: ['hold.yaml'],
      }),
      'overlays/prod/hold.yaml': provider('v1'),
      'overlays/prod/extra.yaml': provider('v7', 'dns'),
    };
    expect((await rendered(files, ['prod', 'lab'])).pins).toEqual([
      SHARED,
      'prod v1 base/provider.yaml',
      'prod v7 overlays/prod/extra.yaml',
    ]);
    const { pins } = await rendered(files, ['lab']);
    expect(pins.filter(pin => /^(?:\*|lab) /.test(pin))).toEqual([SHARED]);
  });

  it('takes the overlay that is set, and reports one that is missing', async () => {
    const { pins, problems } = await rendered(
      {
        ...BASE,
        'sites/eu/kustomization.yaml': overlay({ patches: patchTo('v1') }),
      },
      ['prod', 'lab'],
      {
        overlays: [
          { estate: 'prod', path: './sites/eu/' },
          { estate: 'lab', path: 'sites/us' },
        ],
      },
    );
    expect(pins).toEqual([SHARED, 'prod v1 base/provider.yaml']);
    expect(problems).toEqual([expect.stringMatching(/^sites\/us: .*missing/)]);
  });

  it("follows a cluster's Flux Kustomizations, with their patches and variables", async () => {
    const flux = (spec: object) =>
      JSON.stringify({
        apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
        kind: 'Kustomization',
        metadata: { name: 'platform' },
        spec,
      });
    const files = {
      ...BASE,
      'clusters/prod/all.yaml': flux({ path: './layers' }),
      'layers/platform.yaml': flux({
        path: './base',
        patches: patchTo('${tag}'),
        postBuild: { substitute: { tag: 'v1' } },
      }),
    };
    expect(await rendered(files, ['prod'])).toMatchObject({
      pins: [SHARED, 'prod v1 base/provider.yaml'],
      problems: [],
    });
  });

  it('runs a built-in transformer', async () => {
    const files = {
      ...BASE,
      'overlays/prod/kustomization.yaml': overlay({ transformers: ['t.yaml'] }),
      'overlays/prod/t.yaml':
        '{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}, path: hold.yaml}',
      'overlays/prod/hold.yaml': provider('v1'),
    };
    expect((await rendered(files, ['prod'])).pins).toEqual([
      SHARED,
      'prod v1 base/provider.yaml',
    ]);
  });

  it('says nothing of a broken overlay that holds nothing of ours', async () => {
    const files = { 'overlays/prod/kustomization.yaml': overlay({}) };
    expect((await rendered(files, ['prod'])).problems).toEqual([]);
  });
});

describeWith('helm')('charts', () => {
  const DEFAULT = '* v2 chart/templates/provider.yaml';

  it.each([
    'chart/values-prod.yaml',
    'chart/values/prod.yaml',
    'chart/environments/prod.yaml',
    'envs/prod/values.yaml',
  ])("takes an estate's pin from %s", async file => {
    const { pins, problems, platform } = await rendered(
      { ...CHART, [file]: 'tag: v1' },
      ['prod', 'lab'],
    );
    expect(pins).toEqual([DEFAULT, 'prod v1 chart/templates/provider.yaml']);
    expect(problems).toEqual([]);
    expect(platform.apis).toMatchObject([
      {
        id: 'queues.example.org',
        location: { path: 'chart/templates/api.yaml' },
      },
    ]);
  });

  it('notes a pin that an estate switches off', async () => {
    const files = { ...CHART, 'chart/values-prod.yaml': 'tag: ""' };
    const { platform } = await rendered(files, ['prod']);
    expect(platform.pins).toMatchObject([{ notOn: ['prod'] }]);
  });

  it('keeps the API of a dependency that is switched off, and does without one that is not vendored', async () => {
    const { platform, problems } = await rendered({
      'Chart.yaml': `${CHART['chart/Chart.yaml']}dependencies:
        - { name: queues, version: 1.0.0, condition: queues.enabled }
        - { name: other, version: 1.0.0, repository: "oci://registry.invalid" }`,
      'values.yaml': 'queues: { enabled: false }',
      'charts/queues/Chart.yaml':
        'apiVersion: v2\nname: queues\nversion: 1.0.0',
      'charts/queues/templates/api.yaml': xrd(),
    });
    expect(problems).toEqual([]);
    expect(JSON.stringify(platform)).toContain('queues.example.org');
  });

  it('takes what all values files agree on, when the defaults do not render', async () => {
    const { pins, problems } = await rendered({
      ...CHART,
      'chart/templates/site.yaml': '# {{ required "Set it" .Values.site }}',
      'chart/values-eu.yaml': 'site: eu',
      'chart/values-us.yaml': 'site: us',
    });
    expect([pins, problems]).toEqual([[DEFAULT], []]);
  });

  it('names a failure once, and keeps the last good API', async () => {
    const before = await rendered(CHART);
    const { content, problems } = await rendered(
      {
        ...CHART,
        'chart/values-prod.yaml': 'tag: v1',
        'chart/templates/bad.yaml': '{{ fail "No luck" }}',
      },
      ['prod'],
    );
    expect(problems).toEqual([expect.stringContaining('No luck')]);
    expect(
      withLastGoodDefinitions(content, before.content).definitions,
    ).toHaveLength(1);
  });

  it('renders again only when an input changes', async () => {
    const cache = createRenderCache();
    const files = {
      ...CHART,
      'chart/templates/provider.yaml': provider('v{{ randAlpha 20 }}'),
    };
    const pinsOf = async (more: Record<string, string>) =>
      (await rendered({ ...files, ...more }, [], { cache })).pins;
    const first = await pinsOf({});
    expect(await pinsOf({ 'chart/README.md': 'Hi' })).toEqual(first);
    expect(await pinsOf({ 'chart/values.yaml': 'group: a.b' })).not.toEqual(
      first,
    );
  });
});

it('reads the files as written without the programs, with one problem for each', async () => {
  const held = overlay({ patches: patchTo('v1') });
  const { pins, problems } = await rendered(
    {
      ...BASE,
      ...CHART,
      'overlays/prod/kustomization.yaml': held,
      'overlays/lab/kustomization.yaml': held,
    },
    ['prod', 'lab'],
    { searchPath: '' },
  );
  expect(pins).toEqual([SHARED]);
  expect(problems).toEqual([
    expect.stringContaining('helm is not installed'),
    expect.stringContaining('kustomize is not installed'),
  ]);
});
