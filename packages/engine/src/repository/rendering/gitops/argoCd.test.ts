import { describeWith } from 'api-readiness-test-support';
import {
  application,
  applicationSet,
  documents,
  OWN_URL,
  tagsOn,
} from '../../../__testUtils__/layouts';
import {
  BASE,
  CHART,
  overlay,
  patchTo,
  provider,
} from '../../../__testUtils__/rendering';

const toProd = { destination: { name: 'prod' } };
const apps = (...objects: object[]) => ({
  'argocd/apps.yaml': documents(...objects),
});
const chart = (helm: object, spec: object = toProd) =>
  application({ path: 'chart', helm }, spec);

describeWith('helm')('an Application of a chart', () => {
  const files = { ...CHART, 'held/a.yaml': 'tag: v3' };
  const valueFiles = ['../held/a.yaml'];

  it.each([
    [{ valueFiles }, 'v3'],
    [
      {
        valueFiles: ['/held/a.yaml', 'no.yaml'],
        ignoreMissingValueFiles: true,
      },
      'v3',
    ],
    [{ valueFiles, values: 'tag: v4' }, 'v4'],
    [{ values: 'tag: v4', valuesObject: { tag: 'v5' } }, 'v5'],
    [
      {
        valuesObject: { tag: 'v5' },
        parameters: [{ name: 'tag', value: 'v6' }],
      },
      'v6',
    ],
  ])('with %j pins %s', async (helm, prod) => {
    expect(await tagsOn({ ...files, ...apps(chart(helm)) })).toEqual({
      prod,
      lab: 'v2',
      problems: [],
    });
  });

  it('takes values from another source, unless that is another repository', async () => {
    const from = (repoURL: string) => {
      const sources = [
        {
          repoURL: OWN_URL,
          path: 'chart',
          helm: { valueFiles: ['$values/held/a.yaml'] },
        },
        { repoURL, ref: 'values' },
      ];
      return tagsOn({
        ...files,
        ...apps(application({}, { ...toProd, sources })),
      });
    };
    expect(await from('git@git.example.org:acme/platform.git')).toMatchObject({
      prod: 'v3',
      problems: [],
    });
    expect(await from('https://git.example.org/acme/other')).toMatchObject({
      prod: 'v2?',
      problems: [expect.stringContaining('$values/held/a.yaml')],
    });
  });

  it('is for every estate if it names none, unless its values file does', async () => {
    expect(
      await tagsOn({ ...files, ...apps(chart({ valueFiles }, {})) }),
    ).toMatchObject({ prod: 'v3', lab: 'v3' });
    const helm = {
      valueFiles: ['values-prod.yaml'],
      valuesObject: { tag: 'v4' },
    };
    expect(
      await tagsOn({
        ...CHART,
        'chart/values-prod.yaml': 'tag: v3',
        ...apps(chart(helm, {})),
      }),
    ).toMatchObject({ prod: 'v4', lab: 'v2' });
  });

  it('is found through a chart of Applications', async () => {
    const root = application({
      path: 'apps',
      helm: { valuesObject: { tag: 'v8' } },
    });
    const child = documents(
      chart({ valuesObject: { tag: '{{ .Values.tag }}' } }, {}),
    );
    expect(
      await tagsOn({
        ...CHART,
        'clusters/prod/root.yaml': documents(root),
        'apps/Chart.yaml': 'apiVersion: v2\nname: apps\nversion: 1.0.0',
        'apps/templates/platform.yaml': child,
      }),
    ).toEqual({ prod: 'v8', lab: 'v2', problems: [] });
  });
});

describeWith('kustomize')('an Application of a folder', () => {
  it('takes its Kustomize options', async () => {
    const app = application(
      { path: 'base', kustomize: { patches: patchTo('v1') } },
      { destination: { server: 'https://api.prod.example.org:6443' } },
    );
    expect(await tagsOn({ ...BASE, ...apps(app) })).toEqual({
      prod: 'v1',
      lab: 'v2',
      problems: [],
    });
  });

  // As in Argo CD 3.5.1, a wildcard matches a slash too.
  it.each([
    [undefined, 'v1'],
    [{ recurse: true }, 'v1 v2 v3 v4'],
    [{ recurse: true, include: 'sub/*', exclude: '{*skip.yaml,x}' }, 'v2 v3'],
  ])('with %j takes %s', async (directory, prod) => {
    const files = {
      'dir/a.yaml': provider('v1', 'a'),
      'dir/sub/b.yaml': provider('v2', 'b'),
      'dir/sub/deep/c.yaml': provider('v3', 'c'),
      'dir/sub/skip.yaml': provider('v4', 'd'),
      ...apps(
        application({ path: 'dir', directory }, toProd),
        application(
          { path: 'dir', directory: { recurse: true } },
          { destination: { name: 'lab' } },
        ),
      ),
    };
    expect(await tagsOn(files)).toEqual({
      prod,
      lab: 'v1 v2 v3 v4',
      problems: [],
    });
  });

  it("does not share an estate's overlay", async () => {
    const files = {
      ...BASE,
      'overlays/prod/kustomization.yaml': overlay({ patches: patchTo('v1') }),
      ...apps(application({ path: 'overlays/prod' })),
    };
    expect(await tagsOn(files)).toEqual({
      prod: 'v1',
      lab: 'v2',
      problems: [],
    });
  });
});

describeWith('helm')('an ApplicationSet', () => {
  const files = {
    ...CHART,
    'sites/prod/held.yaml': 'tag: v3',
    'sites/lab/held.yaml': 'tag: v4',
  };
  const set = (
    generator: object,
    helm: object,
    destination: object,
    goTemplate = false,
  ) =>
    apps(
      applicationSet({
        goTemplate,
        generators: [generator],
        template: { spec: chart(helm, { destination }).spec },
      }),
    );
  const tag = (value: string) => ({ parameters: [{ name: 'tag', value }] });
  const held = (name: string) => ({ valueFiles: [`/sites/${name}/held.yaml`] });
  const list = (...elements: object[]) => ({ list: { elements } });
  const git = (spec: object) => ({ git: { repoURL: OWN_URL, ...spec } });

  it.each([
    [
      'a list',
      set(
        list(
          { cluster: 'prod', url: 'https://a', tag: 'v3' },
          { cluster: 'lab', url: 'https://b', tag: 'v4' },
          { cluster: 'far', url: 'https://c', tag: 'v5' },
        ),
        tag('{{tag}}'),
        { server: '{{url}}' },
      ),
    ],
    [
      'folders',
      set(git({ directories: [{ path: 'sites/*' }] }), held('{{path[1]}}'), {
        name: '{{path.basename}}',
      }),
    ],
    [
      'files',
      set(
        git({ files: [{ path: '*/held.yaml' }] }),
        tag('{{ .tag }}'),
        { name: '{{ .path.basename }}' },
        true,
      ),
    ],
    [
      'clusters',
      set({ clusters: {} }, held('{{name}}'), { server: '{{server}}' }),
    ],
    [
      'a matrix',
      set(
        {
          matrix: {
            generators: [
              { clusters: {} },
              git({ files: [{ path: 'sites/{{.name}}/held.yaml' }] }),
            ],
          },
        },
        tag('{{.tag}}'),
        { server: '{{.server}}' },
        true,
      ),
    ],
  ])('is expanded from %s', async (_, app) => {
    expect(await tagsOn({ ...files, ...app })).toEqual({
      prod: 'v3',
      lab: 'v4',
      problems: [],
    });
  });

  it.each([
    [{ clusters: {} }, '{{metadata.labels.tag}}'],
    [{ scmProvider: {} }, '{{branch}}'],
  ])('is said once if %j sets a pin', async (generator, value) => {
    expect(
      await tagsOn({
        ...files,
        ...set(generator, tag(value), { server: '{{server}}' }),
      }),
    ).toEqual({
      prod: 'v2?',
      lab: 'v2?',
      problems: [
        expect.stringMatching(/^argocd\/apps.yaml: It was not followed/),
      ],
    });
  });

  it('is no problem if it cannot change a pin', async () => {
    const { spec } = application({
      path: '{{metadata.annotations.base}}hooks',
    });
    const app = applicationSet({
      generators: [{ clusters: {} }],
      template: { spec },
    });
    expect(await tagsOn({ ...BASE, ...apps(app) })).toEqual({
      prod: 'v2',
      lab: 'v2',
      problems: [],
    });
  });
});
