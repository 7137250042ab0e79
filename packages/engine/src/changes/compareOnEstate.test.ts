import {
  connection,
  database,
  dataEstate,
  demoFiles,
  erroring,
  functionPin,
  grafanaEstate,
  grafanaFunction,
  installed,
  object,
  ready,
  REFUSAL,
  runningPackage,
  webService,
  webServiceApi,
  type Files,
  type KubeObject,
} from 'api-readiness-test-support';
import { parse } from 'yaml';
import { compareFiles } from '../__testUtils__/compare';
import { crd } from '../__testUtils__/definitions';
import { demoWith } from '../__testUtils__/judge';
import { composition, kiosk, kioskXrd, render } from '../__testUtils__/kiosk';

const compare = async (...args: Parameters<typeof compareFiles>) =>
  (await compareFiles(...args)).filter(
    ({ code }) => !/^(pin|composition)-changed/.test(code),
  );

const codes = async (...args: Parameters<typeof compare>) =>
  (await compare(...args)).map(({ code, effect }) => `${code}:${effect}`);

const manifest = ({ apiVersion, kind, metadata, spec }: KubeObject) =>
  JSON.stringify({ apiVersion, kind, metadata: { name: metadata.name }, spec });
const without = (files: Files, name: string) =>
  Object.fromEntries(Object.entries(files).filter(([file]) => file !== name));
const pin = (name: string, tag = 'v1') =>
  functionPin(name, `example.org/fair/${name}:${tag}`);
const calling = (calls: string) => manifest(composition('main', { calls }));
const register = (entries: object) => ({
  'api-readiness.yaml': JSON.stringify(entries),
});
const defect = (fields: object = {}) =>
  register({
    defects: [
      {
        id: 'd',
        title: 'It leaks',
        apis: ['Kiosk'],
        effect: 'blocks',
        ...fields,
      },
    ],
  });

const BASE: Files = {
  'xrd.json': manifest(kioskXrd()),
  'main.json': calling('render'),
  'pin.yaml': pin('render'),
};
const ESTATE = [kioskXrd(), composition('main'), ...render, kiosk('one')];
const BREAKS = ['becomes-blocked:breaks'];
const FIXED = defect({ fixedIn: { package: 'render', versions: ['>=1.0.0'] } });
const pinned = (tag: string) => ({
  ...BASE,
  ...FIXED,
  'pin.yaml': pin('render', tag),
});

describe('a change to a verdict', () => {
  it.each<[string, Files, string[]]>([
    ['nothing', BASE, []],
    [
      'a moved file',
      { ...without(BASE, 'pin.yaml'), 'a/b.yaml': pin('render') },
      [],
    ],
    [
      'a function that is nowhere',
      { ...BASE, 'main.json': calling('next') },
      BREAKS,
    ],
    [
      'a function that it pins',
      { ...BASE, 'main.json': calling('next'), 'next.yaml': pin('next') },
      [],
    ],
    ['a pin that is gone', without(BASE, 'pin.yaml'), BREAKS],
    [
      'a pin that is renamed',
      {
        ...BASE,
        'pin.yaml': pin('render').replace('name: render', 'name: other'),
      },
      BREAKS,
    ],
    [
      'a Composition that is gone',
      without(BASE, 'main.json'),
      ['composition-removed:notice', ...BREAKS],
    ],
    [
      'a Composition that is renamed',
      { ...BASE, 'main.json': manifest(composition('other')) },
      ['composition-removed:notice'],
    ],
    ['a blocking defect', { ...BASE, ...defect() }, BREAKS],
    [
      'a degrading defect',
      { ...BASE, ...defect({ effect: 'degrades' }) },
      ['becomes-degraded:notice'],
    ],
    [
      'unusable',
      {
        ...BASE,
        ...register({ apis: [{ kind: 'Kiosk', unusable: 'Withdrawn' }] }),
      },
      BREAKS,
    ],
    [
      "this estate's Composition",
      { ...BASE, 'clusters/prod/main.json': calling('next') },
      BREAKS,
    ],
    [
      "another estate's",
      {
        ...BASE,
        'clusters/prod/README.md': '',
        'clusters/lab/main.json': calling('next'),
      },
      [],
    ],
    [
      'a template for a pin',
      { ...BASE, 'pin.yaml': pin('render', '${TAG}') },
      ['not-checked:notice'],
    ],
  ])('is told for %s', async (_, files, expected) => {
    expect(await codes(BASE, files, ESTATE)).toEqual(expected);
  });

  it('accepts a function that only the estate has', async () => {
    const next = runningPackage('Function', 'next', 'example.org/next:v1');
    const files = { ...BASE, 'main.json': calling('next') };
    expect(await codes(BASE, files, [...ESTATE, ...next])).toEqual([]);
  });

  it.each([
    ['v0.9.0', 'v1.1.0', ['unblocks:improves']],
    ['v1.1.0', 'v0.9.0', BREAKS],
    ['v0.8.0', 'v0.9.0', []],
    ['v1.1.0', 'v1.2.0', []],
  ])(
    'follows a pin from %s to %s, whatever runs now',
    async (from, to, expected) => {
      expect(await codes(pinned(from), pinned(to), ESTATE)).toEqual(expected);
    },
  );

  it('blames nobody for a block on both sides', async () => {
    const before = { ...BASE, ...defect() };
    const after = { ...before, 'pin.yaml': pin('render', 'v2') };
    expect(await codes(before, after, ESTATE)).toEqual([]);
    expect(
      await codes(before, { ...before, 'main.json': calling('next') }, ESTATE),
    ).toEqual(['block-added:notice']);
  });

  it('leaves an estate without the API alone', async () => {
    expect(await codes(BASE, without(BASE, 'main.json'), render)).toEqual([]);
  });

  it('judges a new API as installed', async () => {
    expect(await codes({}, BASE, render)).toEqual([]);
    const files = { ...BASE, 'main.json': calling('next') };
    expect(await codes({}, files, render)).toEqual(BREAKS);
  });

  it('lifts a block whose failures are still to be seen', async () => {
    const before = demoWith(
      'packages/pins.yaml',
      grafanaFunction('pinned'),
      grafanaFunction('old'),
    );
    const failing = ['a/one', 'b/two'].flatMap(id =>
      connection(id, { child: erroring(REFUSAL) }),
    );
    expect(
      await compare(before, demoFiles(), [...grafanaEstate('old'), ...failing]),
    ).toMatchObject([
      { code: 'unblocks', verdict: { from: 'blocked', to: 'degraded' } },
    ]);
  });
});

describe('with no estate', () => {
  it.each<[Files, Files, string[]]>([
    [pinned('v1.1.0'), pinned('v0.9.0'), BREAKS],
    [
      BASE,
      without(BASE, 'main.json'),
      ['composition-removed:notice', ...BREAKS],
    ],
    [BASE, { ...BASE, 'main.json': calling('next') }, ['not-checked:notice']],
    [
      BASE,
      without(BASE, 'xrd.json'),
      ['api-removed:notice', 'not-checked:notice'],
    ],
  ])('tells what Git alone shows (%#)', async (before, after, expected) => {
    expect(await codes(before, after)).toEqual([
      ...expected,
      'not-checked:notice',
    ]);
  });
});

describe('a removal', () => {
  const widget = crd('Widget', 'fair.example.org');
  const demo = (name: string) => ({
    'api.yaml': demoFiles()[`apis/${name}.yaml`],
  });

  describe.each<[string, Files, KubeObject[], KubeObject[]]>([
    [
      'a composite',
      { 'api.yaml': BASE['xrd.json'] },
      [kioskXrd()],
      [kiosk('one')],
    ],
    [
      'a claim',
      demo('postgres-database'),
      dataEstate('postgres-database'),
      database('team/one'),
    ],
    ['a kro API', demo('web-service'), webServiceApi(), webService('team/one')],
    [
      'a plain CRD',
      { 'api.yaml': widget },
      [installed(parse(widget))],
      [
        object('fair.example.org/v1', 'Widget', 'team/one', {
          conditions: ready(),
        }),
      ],
    ],
  ])('of %s', (_, files, setup, instances) => {
    const requests = [{ namespace: 'team', name: 'one' }];

    it('breaks only while it is in use', async () => {
      expect(await compare(files, {}, [...setup, ...instances])).toMatchObject([
        { code: 'api-removed', effect: 'breaks', count: 1, requests },
      ]);
      expect(await codes(files, {}, setup)).toEqual(['api-removed:notice']);
    });

    it("breaks when it is the instances' version that goes", async () => {
      const renamed = files['api.yaml'].replace(
        /((?:name"?: ?"?|apiVersion: (?:platform\.example\.org\/)?))v1(?:alpha1|beta1)?\b/g,
        '$1v9',
      );
      expect(
        await compare(files, { 'api.yaml': renamed }, [...setup, ...instances]),
      ).toMatchObject([
        { code: 'update-refused', effect: 'breaks' },
        { code: 'version-removed', effect: 'breaks', requests },
        { code: 'definition-changed' },
      ]);
    });
  });

  it.each([
    ['v1alpha1', ['version-removed:breaks']],
    ['v1', ['version-removed:notice']],
    [undefined, ['version-removed:notice', 'not-checked:notice']],
  ])(
    'of a second version, with an instance applied at %s',
    async (version, expected) => {
      const [stored] = kioskXrd().spec!.versions as object[];
      const both = kioskXrd({
        versions: [
          stored,
          { ...stored, name: 'v1alpha1', referenceable: false },
        ],
      });
      const one = kiosk('one');
      one.metadata.managedFields = version && [
        {
          manager: 'kubectl',
          operation: 'Apply',
          apiVersion: `fair.example.org/${version}`,
        },
      ];
      const before = { ...BASE, 'xrd.json': manifest(both) };
      expect(
        await codes(before, BASE, [both, composition('main'), ...render, one]),
      ).toEqual(expected);
    },
  );
});
