import {
  compose,
  erroring,
  grafanaEstate,
  object,
  ready,
} from 'api-readiness-test-support';
import { judge } from '../../__testUtils__/judge';
import { fromSnapshot, toSnapshot } from '../../estates/snapshots/format';
import { fatesOf } from './fates';

const PAUSED = {
  metadata: { annotations: { 'crossplane.io/paused': 'true' } },
};
const ALL = ['*'];
const KEEP = ['Observe', 'Create', 'Update', 'LateInitialize'];
const DELETE = ['Observe', 'Create', 'Update', 'Delete'];

const role = (policies: object, options = {}) =>
  object('postgresql.sql.m.crossplane.io/v1alpha1', 'Role', 'team/r', {
    conditions: ready(),
    spec: { forProvider: {}, ...policies },
    ...options,
  });
const stack = (name: string, options = {}) =>
  object('platform.example.org/v1beta1', 'GrafanaStack', `team/${name}`, {
    conditions: ready(),
    ...options,
  });

async function fates(tree, options = {}) {
  const { instances } = await judge([...grafanaEstate(), ...tree], options);
  return fatesOf(instances.find(({ name }) => name === 's')!.nodes);
}
const fateOf = async (child, options = {}) =>
  (await fates(compose(stack('s'), [[child]]), options))[0];

// Each outcome for a Role is what provider-sql 0.16 did to the role on PostgreSQL.
describe('what a delete does', () => {
  it.each([
    ['Delete', ALL, 'destroyed'],
    ['Orphan', ALL, 'kept'],
    ['Delete', KEEP, 'kept'],
    ['Orphan', DELETE, 'destroyed'],
    [undefined, ALL, 'destroyed'],
    [undefined, DELETE, 'destroyed'],
    [undefined, KEEP, 'kept'],
    [undefined, [], 'held'],
  ])(
    'deletionPolicy %s with managementPolicies %j: %s',
    async (deletionPolicy, managementPolicies, fate) => {
      const child = role({ deletionPolicy, managementPolicies });
      expect(await fateOf(child)).toMatchObject({ kind: 'Role', fate });
    },
  );

  it.each([
    [{ deletionPolicy: 'Orphan' }, 'kept'],
    [{ deletionPolicy: 'Delete', managementPolicy: 'Observe' }, 'kept'],
    [
      { deletionPolicy: 'Delete', managementPolicy: 'ObserveDelete' },
      'destroyed',
    ],
    [{}, 'unknown'],
  ])('an older provider with %j: %s', async (policies, fate) => {
    expect((await fateOf(role(policies))).fate).toBe(fate);
  });

  it('waits for a paused resource, and says what follows', async () => {
    expect(
      await fateOf(role({ managementPolicies: ALL }, PAUSED)),
    ).toMatchObject({
      fate: 'held',
      fateReason: expect.stringContaining('resumed, it is destroyed'),
    });
  });

  it('waits while the provider refuses the policies', async () => {
    const conditions = erroring(
      '`spec.managementPolicies` is set to a value([Create Delete]) which is not supported. Check docs for supported policies',
    );
    const child = role(
      { managementPolicies: ['Create', 'Delete'] },
      { conditions },
    );
    expect((await fateOf(child)).fate).toBe('held');
  });

  it.each([
    ['v1', 'ConfigMap', 'deleted'],
    ['v1', 'PersistentVolumeClaim', 'unknown'],
    ['s3.services.k8s.aws/v1alpha1', 'Bucket', 'unknown'],
  ])('%s %s: %s', async (apiVersion, kind, fate) => {
    expect((await fateOf(object(apiVersion, kind, 'team/x'))).fate).toBe(fate);
  });

  it('goes through a nested composite, which protects nothing by its own fields or its pause', async () => {
    const spec = { providerConfigRef: {}, deletionPolicy: 'Orphan' };
    const tree = compose(stack('s'), [
      compose(stack('inner', { ...PAUSED, spec }), [
        [role({ managementPolicies: ALL })],
      ]),
      [object('v1', 'ConfigMap', 'team/c')],
    ]);
    const [inner, nested, sibling] = await fates(tree);
    expect([inner.fate, nested.fate]).toEqual(['held', 'destroyed']);
    expect(nested.fateReason).toMatch(/while GrafanaStack inner is paused/);
    expect(sibling.fateReason).not.toMatch(/paused/);
  });

  it('says that a missing resource is absent', async () => {
    const [root] = compose(stack('s'), [[role({ managementPolicies: ALL })]]);
    expect(await fates([root])).toMatchObject([{ fate: 'absent' }]);
  });

  it('keeps the policies in a snapshot, and does not guess them for an older one', async () => {
    const child = role({ managementPolicies: KEEP });
    const saved = (omitted?: string) => ({
      change: seen => ({
        ...fromSnapshot(
          JSON.parse(
            JSON.stringify(toSnapshot(seen), (key, value) =>
              key === omitted ? undefined : value,
            ),
          ),
        ),
        isComplete: true,
      }),
    });
    expect((await fateOf(child, saved())).fate).toBe('kept');
    expect((await fateOf(child, saved('onDelete'))).fate).toBe('unknown');
  });
});
