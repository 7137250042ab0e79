import { crd, listOf, NOW, object } from 'api-readiness-test-support';
import { platformOf, redact } from '../../__testUtils__/judge';
import { rules } from '../../__testUtils__/requests';
import { planFor } from '../../verdicts/planFor';
import { toSnapshot } from '../../estates/snapshots/format';
import { parseSnapshot } from '../../estates/snapshots/parse';
import { RequestChanges } from './RequestChanges';

const GROUP = 'test.example.org';
const V1 = `${GROUP}/v1`;
const schemaOf = spec => ({
  type: 'object',
  properties: { spec: { type: 'object', ...spec } },
});
const plain = (spec, versions) =>
  crd(V1, 'Widget', { namespaced: true, schema: schemaOf(spec), versions });
const xrd = (
  spec,
  generation = 'v2',
  names = { names: { kind: 'Widget', plural: 'widgets' } },
) =>
  object(
    `apiextensions.crossplane.io/${generation}`,
    'CompositeResourceDefinition',
    `${names.names.plural}.${GROUP}`,
    {
      spec: {
        group: GROUP,
        ...names,
        versions: [
          {
            name: 'v1',
            served: true,
            referenceable: true,
            schema: { openAPIV3Schema: schemaOf(spec) },
          },
        ],
      },
    },
  );
const claimed = spec =>
  xrd(spec, 'v1', {
    names: { kind: 'XWidget', plural: 'xwidgets' },
    claimNames: { kind: 'Widget', plural: 'widgets' },
  });
const graph = ({ properties }) =>
  object('kro.run/v1alpha1', 'ResourceGraphDefinition', 'widget', {
    spec: {
      schema: {
        apiVersion: 'v1',
        group: GROUP,
        kind: 'Widget',
        spec: { size: `integer | minimum=${properties.size.minimum}` },
      },
      resources: [],
    },
  });

const sized = (minimum, more = {}) => ({
  properties: { size: { type: 'integer', minimum, ...more } },
});
const widget = (name, spec, metadata) =>
  object(V1, 'Widget', `shop/${name}`, { spec, metadata });
const SMALL_AND_LARGE = [
  widget('small', { size: 2 }),
  widget('large', { size: 9 }),
];

const filesOf = definition =>
  definition.kind ? { 'widget.json': JSON.stringify(definition) } : definition;

async function diff(before, after, { live, folder, isOwnSnapshot }) {
  const sides = {
    before: await platformOf(filesOf(before)),
    after: await platformOf(filesOf(after)),
  };
  const checks = new RequestChanges(sides, redact);
  const read = (text, inspect) =>
    parseSnapshot(
      [{ path: 'prod.json', bytes: Buffer.from(text) }],
      NOW.toISOString(),
      { ...planFor(sides.after), inspect },
      redact,
    );
  const textOf = objects =>
    isOwnSnapshot
      ? JSON.stringify(toSnapshot({ ...read(listOf(objects)) }))
      : listOf(objects);
  return checks.describe(
    live
      ? [
          {
            name: 'prod',
            observation: read(textOf(live), checks.inspectorFor('prod')),
          },
        ]
      : [],
    folder?.map(value => ({
      file: `${value.metadata.name}.yaml`,
      line: 1,
      value,
    })),
  );
}

const summaryOf = async (...input) =>
  (await diff(...input)).map(({ code, field, requests = [] }) =>
    [code, field, ...requests.map(({ name }) => name)]
      .filter(Boolean)
      .join(' '),
  );

describe('a changed schema', () => {
  it.each([
    ['a CRD', plain],
    ['a composite', xrd],
    ['a claim', claimed],
    ['a kro API', graph],
  ])('names the request that fails, of %s', async (_, define) => {
    const live = [...SMALL_AND_LARGE, widget('invalid-already', { size: 0 })];
    expect(
      await diff(define(sized(1)), define(sized(5)), { live }),
    ).toMatchObject([
      {
        code: 'request-invalid',
        effect: 'breaks',
        estate: 'prod',
        field: 'spec.size',
        rule: 'It must be at least 5.',
        requests: [{ name: 'small', namespace: 'shop' }],
      },
    ]);
  });

  it('counts a claim once, and a composite that has none by itself', async () => {
    const claimRef = {
      apiVersion: V1,
      kind: 'Widget',
      namespace: 'shop',
      name: 'small',
    };
    const live = [
      widget('small', {
        size: 2,
        resourceRef: { apiVersion: V1, kind: 'XWidget', name: 'small-x1' },
      }),
      object(V1, 'XWidget', 'small-x1', { spec: { size: 2, claimRef } }),
      object(V1, 'XWidget', 'direct', {
        spec: { size: 2, resourceRefs: [{ name: 'odd' }] },
      }),
    ];
    expect(
      await summaryOf(claimed(sized(1)), claimed(sized(5)), { live }),
    ).toEqual(['request-invalid spec.size direct small']);
  });

  it("does not take the controller's fields for the requester's", async () => {
    const live = [widget('w', { size: 2, crossplane: { resourceRefs: [] } })];
    const after = xrd({ ...sized(1), ...rules('!has(self.crossplane)') });
    expect(
      (await diff(xrd(sized(1)), after, { live })).map(({ effect }) => effect),
    ).not.toContain('breaks');
  });

  it('tells a default that the server filled in from one that was written', async () => {
    const applied = spec => ({
      annotations: {
        'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify({
          spec,
        }),
      },
    });
    const live = [
      widget('written', { size: 2 }, applied({ size: 2 })),
      widget('filled', { size: 2 }, applied({})),
      widget('unknown', { size: 2 }),
    ];
    expect(
      await summaryOf(
        plain(sized(1, { default: 2 })),
        plain(sized(5, { default: 5 })),
        { live },
      ),
    ).toEqual([
      'request-invalid spec.size written',
      'not-checked spec.size unknown',
      'default-changed spec.size',
    ]);
  });

  it('checks a request at the version that it is applied at', async () => {
    const [before, after] = [0, 1].map(() =>
      plain(sized(1), ['v1', 'v1beta1']),
    );
    after.spec.versions[1].schema = { openAPIV3Schema: schemaOf(sized(5)) };
    const managedFields = [
      { manager: 'flux', operation: 'Apply', apiVersion: `${GROUP}/v1beta1` },
    ];
    const live = [
      widget('old', { size: 2 }, { managedFields }),
      widget('new', { size: 2 }),
    ];
    expect(await summaryOf(before, after, { live })).toEqual([
      'request-invalid spec.size old',
    ]);
  });

  it("uses the schema of the estate's overlay", async () => {
    const files = minimum => ({
      'base/widget.json': JSON.stringify(plain(sized(1))),
      'clusters/prod/widget.json': JSON.stringify(plain(sized(minimum))),
    });
    expect(
      await diff(files(2), files(5), {
        live: SMALL_AND_LARGE,
        folder: SMALL_AND_LARGE,
      }),
    ).toMatchObject([
      { estate: 'prod', requests: [{ name: 'small' }] },
      { estate: 'prod', requests: [{ file: 'small.yaml' }] },
    ]);
  });

  it('prints no value and no key of a request', async () => {
    const spec = (more, ...checks) => ({
      properties: {
        pick: { type: 'string' },
        env: {
          type: 'object',
          additionalProperties: { type: 'string', ...more },
        },
      },
      ...rules(...checks),
    });
    const live = [
      widget('w', {
        pick: 'canary-1',
        env: { 'canary.2': 'canary-3', canary4: 'canary-5' },
      }),
    ];
    const changes = [];
    for (const after of [
      spec({ maxLength: 2 }),
      spec({}, { rule: "self.pick == ''", messageExpression: 'self.pick' }),
      spec({}, "self.env[self.pick] == ''"),
      spec({}, 'int(self.pick) > 0'),
      {
        properties: {
          pick: { type: 'string' },
          env: { type: 'object', properties: {} },
        },
      },
    ])
      changes.push((await diff(plain(spec({})), plain(after), { live }))[0]);
    expect(changes.map(({ code, field }) => `${code} ${field}`)).toEqual([
      'request-invalid spec.env[*]',
      'request-invalid spec',
      'request-invalid spec',
      'not-checked spec',
      'field-pruned spec.env[*]',
    ]);
    expect(JSON.stringify(changes)).not.toContain('canary');
  });

  it('gives notices for a pruned field, and for a tightening that hurts nobody', async () => {
    const before = {
      properties: { ...sized(1).properties, note: { type: 'string' } },
    };
    const live = [...SMALL_AND_LARGE, widget('noted', { note: 'x' })];
    expect(await summaryOf(plain(before), plain(sized(2)), { live })).toEqual([
      'field-pruned spec.note noted',
      'schema-tighter',
    ]);
  });

  it('says nothing of prose, order or a looser schema', async () => {
    const tier = values => ({
      type: 'string',
      enum: values,
      description: values.join(),
    });
    const before = {
      required: ['size', 'tier'],
      properties: { ...sized(5).properties, tier: tier(['a', 'b']) },
      ...rules('true', '1 < 2'),
    };
    const after = {
      required: ['tier', 'size'],
      properties: {
        tier: tier(['c', 'b', 'a']),
        ...sized(1).properties,
        more: { type: 'string' },
      },
      ...rules('1 < 2', 'true'),
    };
    expect(await diff(plain(before), plain(after), {})).toEqual([]);
  });

  it('is no tighter for a rule about an option that is new', async () => {
    const spec = (providers, more = {}) => ({
      required: ['provider'],
      properties: { provider: { type: 'string', enum: providers }, ...more },
    });
    const withRule = rule =>
      plain({ ...spec(['a', 'b'], { b: { type: 'string' } }), ...rules(rule) });
    const codesOf = rule => summaryOf(plain(spec(['a'])), withRule(rule), {});
    expect(await codesOf("self.provider != 'b' || has(self.b)")).toEqual([]);
    expect(await codesOf("!has(self.b) || self.b != ''")).toEqual([]);
    expect(await codesOf("self.provider != 'a' || has(self.b)")).toContain(
      'schema-tighter',
    );
  });

  it.each([
    ['our own snapshot', { live: SMALL_AND_LARGE, isOwnSnapshot: true }],
    ['no requests', {}],
    ['a folder without any', { folder: [] }],
  ])('says what it could not check, given %s', async (_, input) => {
    const changes = await diff(plain(sized(1)), plain(sized(5)), input);
    expect(changes.map(({ code }) => code)).toEqual([
      'not-checked',
      'schema-tighter',
    ]);
    expect(changes[1].message).toBe(
      'The schema is tighter: spec.size now has minimum 5.',
    );
  });

  it('names the files that ask for a version or an API that goes', async () => {
    const folder = SMALL_AND_LARGE.slice(0, 1);
    const next = crd(`${GROUP}/v2`, 'Widget');
    expect(await summaryOf(plain(sized(1)), next, { folder })).toEqual([
      'version-removed small',
    ]);
    expect(await summaryOf(plain(sized(1)), {}, { folder })).toEqual([
      'api-removed small',
    ]);
  });
});
