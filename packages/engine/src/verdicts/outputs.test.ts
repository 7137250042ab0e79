import { compose, creating, object, ready } from 'api-readiness-test-support';
import fc from 'fast-check';
import { judge, platformOf } from '../__testUtils__/judge';
import { composition, KIOSK, kioskXrd, render } from '../__testUtils__/kiosk';
import { projectOutputs } from '../estates/projectOutputs';
import { fromSnapshot, toSnapshot } from '../estates/snapshots/format';
import { hideFreeText } from '../util/redaction/freeText';
import { createRedactor } from '../util/redaction/redact';

const XRD = kioskXrd();
const [version] = XRD.spec.versions;
version.schema.openAPIV3Schema.properties.status = {
  type: 'object',
  properties: {
    port: { type: 'integer' },
    password: { type: 'string' },
    url: { type: 'string' },
    hosts: { type: 'array', items: { type: 'string' } },
    tls: { type: 'object' },
  },
};
version.additionalPrinterColumns = [
  { name: 'Host', type: 'string', jsonPath: '.status.hosts[0]' },
  { name: 'Size', type: 'string', jsonPath: '.spec.size' },
  {
    name: 'Id',
    type: 'string',
    jsonPath: '.metadata.annotations.crossplane\\.io/external-name',
  },
  {
    name: 'Ready',
    type: 'string',
    jsonPath: ".status.conditions[?(@.type=='Ready')].status",
  },
  { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
];
const filesWith = outputs => ({
  'xrd.json': JSON.stringify({ ...XRD, status: undefined }),
  'api-readiness.yaml': JSON.stringify({ apis: [{ kind: 'Kiosk', outputs }] }),
});

// As Crossplane 2.3 writes it: the composite names no Secret, and its managed resource does.
function kiosk({
  conditions = ready(),
  status = {},
  ref = { name: 'one-postgres' },
} = {}) {
  const tree = compose(
    object(KIOSK, 'Kiosk', 'team/one', {
      conditions,
      metadata: { annotations: { 'crossplane.io/external-name': 'k-1' } },
      spec: { size: 'small' },
      status: {
        hosts: ['a.example.org', 'b.example.org'],
        port: 5432,
        unlisted: 'x',
        ...status,
      },
    }),
    [
      [
        object('sql.m.crossplane.io/v1alpha1', 'Role', 'team/one-a1', {
          conditions,
          spec: { forProvider: {}, writeConnectionSecretToRef: ref },
        }),
      ],
    ],
  );
  Object.assign(tree[0].spec.crossplane, {
    compositionRef: { name: 'main' },
    compositionRevisionRef: { name: 'main-45f9e12' },
  });
  return tree;
}
const judged = (tree, outputs?, change?) =>
  judge([XRD, composition('main'), ...render, ...tree], {
    files: filesWith(outputs),
    change,
  });
const instanceOf = async (...args) => (await judged(...args)).instances[0];

describe("an instance's outputs", () => {
  it('are the listed fields, the printer columns and the Secret, and nothing else', async () => {
    expect(
      await instanceOf(kiosk(), [
        { field: 'status.port', label: 'Port' },
        'status.hosts',
      ]),
    ).toMatchObject({
      revision: 'main-45f9e12',
      outputs: {
        values: [
          { name: 'Port', text: '5432' },
          { name: 'hosts', text: 'a.example.org, b.example.org' },
          { name: 'Host', text: 'a.example.org' },

          { name: 'Id', text: 'k-1' },
        ],
        secrets: [{ namespace: 'team', name: 'one-postgres' }],
      },
    });
  });

  it('are not shown before it is ready', async () => {
    expect(
      (await instanceOf(kiosk({ conditions: creating() }))).outputs,
    ).toBeUndefined();
  });

  it("leave out a Secret that the requester's Pods could not mount", async () => {
    const { outputs } = await instanceOf(
      kiosk({ ref: { name: 'a', namespace: 'crossplane-system' } }),
    );
    expect(outputs.secrets).toEqual([]);
  });

  it('hold no credential, and obey the configured patterns', async () => {
    const status = {
      password: 'letmein',
      url: 'postgres://app:letmein@db.example.org/a',
    };
    const { observation, instances } = await judged(kiosk({ status }), [
      'status.password',
      'status.url',
    ]);
    expect(JSON.stringify([observation, instances])).not.toContain('letmein');
    expect(JSON.stringify(instances)).toContain('db.example.org');
    expect(
      JSON.stringify(hideFreeText(instances, createRedactor(['db\\.example']))),
    ).not.toContain('db.example');
  });

  it('never keep the value of a password field', () => {
    const fields = [{ name: 'Login', path: ['status', 'adminPassword', '0'] }];
    fc.assert(
      fc.property(fc.string({ minLength: 1 }), text => {
        expect(
          projectOutputs(
            { status: { adminPassword: [text] } },
            { kinds: [], fields },
          ),
        ).toEqual([{ name: 'Login', text: '[redacted]' }]);
      }),
      { seed: 25 },
    );
  });

  it('are in a snapshot', async () => {
    const { outputs } = await instanceOf(kiosk(), undefined, seen => ({
      ...seen,
      items: fromSnapshot(JSON.parse(JSON.stringify(toSnapshot(seen)))).items,
    }));
    expect(outputs.values.map(({ name }) => name)).toEqual(['Host', 'Id']);
  });

  it.each([
    ['status.prot', 'is not in the schema. Did you mean "port"?'],
    ['status.tls', 'is an object'],
    ['spec.size', 'under status'],
  ])('cannot be %s', async (field, message) => {
    expect((await platformOf(filesWith([field]))).problems).toMatchObject([
      { path: 'api-readiness.yaml', message: expect.stringContaining(message) },
    ]);
  });
});
