import {
  grafanaEstate,
  repository,
  type KubeObject,
} from 'api-readiness-test-support';
import { forbid, judge, redact } from '../__testUtils__/judge';
import { fromSnapshot, toSnapshot } from '../estates/snapshots/format';
import { buildForm } from '../requests/form/buildForm';
import { preflight } from '../requests/preflight';
import { asMapping, asMappings, at, type Mapping } from '../util/json/values';
import { definitionsIn } from './assessEstate';

const GROUP = 'platform.example.org';
const KIND = 'GrafanaProvisioningRepository';
const OLD = {
  name: 'v1alpha1',
  deprecated: true,
  deprecationWarning: 'Use v1beta1',
};

/** The API with further versions, and changes to the one that it stores. */
function serving(others: Mapping[], stored: Mapping = {}): KubeObject[] {
  return grafanaEstate().map(item => {
    if (at(item, 'spec', 'names', 'kind') !== KIND) return item;
    const [first] = asMappings(at(item, 'spec', 'versions'));
    const versions = [
      { ...first, ...stored },
      ...others.map(other => ({ ...first, referenceable: false, ...other })),
    ];
    return { ...item, spec: { ...asMapping(item.spec), versions } };
  });
}

const entry = (manager: string, version: string, more: Mapping = {}) => ({
  manager,
  operation: 'Update',
  apiVersion: `${GROUP}/${version}`,
  fieldsV1: { 'f:spec': { 'f:a-private-key-name': {} } },
  ...more,
});

function managed(id: string, ...managedFields: Mapping[]): KubeObject[] {
  const [root, ...children] = repository(id);
  const metadata = { ...root.metadata, managedFields };
  return [{ ...root, metadata }, ...children];
}

async function noticesOf(...args: Parameters<typeof judge>) {
  const { cell } = await judge(...args);
  return cell(KIND).findings.filter(
    ({ code }) => code === 'version-deprecated',
  );
}

describe('a deprecated version', () => {
  const used = [
    ...serving([OLD]),
    ...managed('b/late', entry('helm', 'v1alpha1')),
    ...managed('a/late', entry('flux', 'v1alpha1', { operation: 'Apply' })),
    ...managed('a/moved', entry('flux', 'v1beta1', { operation: 'Apply' })),
  ];

  it('names its users only in the details, by namespace', async () => {
    expect(await noticesOf(used)).toMatchObject([
      {
        effect: 'notice',
        message:
          'v1alpha1 is deprecated: Use v1beta1. 2 instances are still applied at it.',
        next: `Requesters: move each manifest from v1alpha1 to \`apiVersion: ${GROUP}/v1beta1\`.`,
        details: [
          { namespace: 'a', instances: ['late'] },
          { namespace: 'b', instances: ['late'] },
        ],
      },
    ]);
  });

  it('is kept by our own snapshot, without field sets', async () => {
    const text = JSON.stringify(toSnapshot((await judge(used)).observation));
    expect(text).not.toContain('a-private-key-name');
    const change = () => ({
      ...fromSnapshot(JSON.parse(text)),
      isComplete: true,
    });
    expect(await noticesOf([], { change })).toEqual(await noticesOf(used));
  });

  it.each([
    ['status', entry('operator', 'v1alpha1', { subresource: 'status' })],
    ['Crossplane', entry('crossplane', 'v1alpha1')],
    ['a composite', entry('apiextensions.crossplane.io/composite', 'v1alpha1')],
    ['kro', entry('kro.run/labeller', 'v1alpha1', { operation: 'Apply' })],
    [
      'a finalizer',
      entry('operator', 'v1alpha1', { fieldsV1: { 'f:metadata': {} } }),
    ],
    [
      'an earlier apply',
      entry('kubectl', 'v1alpha1', { time: '2026-01-01T00:00:00Z' }),
    ],
  ])('is not in use for the entry of %s', async (_, other) => {
    const own = entry('kubectl', 'v1beta1', { time: '2026-02-01T00:00:00Z' });
    const [notice] = await noticesOf([
      ...serving([OLD]),
      ...managed('a/moved', own, other),
    ]);
    expect(notice.message).toMatch(/No instance is applied at it\.$/);
    expect(notice.details).toBeUndefined();
  });

  it('is not called unused where that was not seen', async () => {
    const [bare] = await noticesOf([...serving([OLD]), ...repository('a/b')]);
    expect(bare.message).toMatch(/1 instance, the applied version is not/);
    const denied = await noticesOf(serving([OLD]), {
      change: forbid(GROUP, KIND),
    });
    expect(JSON.stringify([bare, denied])).not.toMatch(/No instance|served: /);
  });

  it('says nothing once it is not served', async () => {
    expect(await noticesOf(serving([{ ...OLD, served: false }]))).toEqual([]);
  });

  async function contextOf(objects: KubeObject[]) {
    const { platform, observation, assessment } = await judge(objects);
    return {
      platform,
      redact,
      definitions: definitionsIn(observation),
      estate: { name: 'prod', source: 'snapshot' as const, assessment },
    };
  }

  it('warns a request at it, and no other', async () => {
    const context = await contextOf(used);
    const reasonsAt = (version: string) =>
      preflight(
        {
          apiVersion: `${GROUP}/${version}`,
          kind: KIND,
          metadata: { name: 'new', namespace: 'a' },
          spec: repository('a/new')[0].spec,
        },
        context,
      ).reasons.filter(({ path }) => path === 'apiVersion');
    expect(reasonsAt('v1beta1')).toEqual([]);
    expect(reasonsAt('v1alpha1')).toEqual([
      {
        code: 'version-deprecated',
        effect: 'warns',
        path: 'apiVersion',
        message: 'v1alpha1 is deprecated: Use v1beta1.',
        next: `Requester: use \`apiVersion: ${GROUP}/v1beta1\`.`,
      },
    ]);
  });

  it.each([
    ['v1beta1', [OLD, { name: 'v1' }], false],
    ['v1', [OLD, { name: 'v2alpha1' }, { name: 'v1' }], true],
    ['v1beta10', [{ name: 'v1beta2' }, { name: 'v1beta10' }], true],
    ['v1beta1', [OLD], true],
  ])('leaves the form at %s', async (version, others, deprecated) => {
    const context = await contextOf(serving(others, { deprecated }));
    const api = context.platform.apis.find(({ kind }) => kind === KIND)!;
    expect(buildForm(api, context)?.apiVersion).toBe(`${GROUP}/${version}`);
  });
});
