import {
  compose,
  condition,
  connection,
  creating,
  database,
  dataEstate,
  DAY,
  erroring,
  grafanaEstate,
  minutesAgo,
  object,
  ready,
  warningEvent,
} from 'api-readiness-test-support';
import { forbid, judge } from '../../__testUtils__/judge';

const stackWith = (children, root = {}) =>
  compose(
    object('platform.example.org/v1beta1', 'GrafanaStack', 'team/s', {
      conditions: ready(),
      ...root,
    }),
    children.map(child => [child]),
  );
const thing = options =>
  object('cloud.example.org/v1', 'Thing', 'team/t', options);
const judgeTree = (tree, options = {}) =>
  judge([...grafanaEstate(), ...tree], options);

describe('the state of an instance', () => {
  const paused = {
    metadata: { annotations: { 'crossplane.io/paused': 'true' } },
  };
  const gateway = accepted =>
    thing({ status: { ancestors: [{ conditions: [accepted] }] } });

  it.each([
    [
      'every node is ready',
      stackWith([thing({ conditions: ready() })]),
      'healthy',
    ],
    [
      'a child has erred for one minute',
      stackWith([thing({ age: 1, conditions: erroring('no', 1) })]),
      'progressing',
    ],
    [
      'a child has erred for two',
      stackWith([thing({ age: 2, conditions: erroring('no', 2) })]),
      'failing',
    ],
    [
      'a Ready child fails to sync',
      stackWith([thing({ conditions: [erroring('no')[0], ready()[1]] })]),
      'failing',
    ],
    [
      'an async operation failed',
      stackWith([
        thing({
          conditions: [
            ...ready(),
            condition('LastAsyncOperation', 'False', 'ApplyFailure'),
          ],
        }),
      ]),
      'failing',
    ],
    [
      'an async operation is ongoing',
      stackWith([
        thing({
          conditions: [
            ...ready(),
            condition('AsyncOperation', 'False', 'Ongoing'),
          ],
        }),
      ]),
      'healthy',
    ],
    [
      'a child is Ready without its Secret',
      stackWith([
        thing({ conditions: [condition('Ready', 'True', 'SecretMissing')] }),
      ]),
      'failing',
    ],
    [
      'a child is creating, within the grace period',
      stackWith([thing({ conditions: creating(29) })]),
      'progressing',
    ],
    [
      'a child is creating, past it',
      stackWith([thing({ conditions: creating(30) })]),
      'failing',
    ],
    [
      'a referenced child is gone',
      stackWith([thing({})]).slice(0, 1),
      'failing',
    ],
    [
      'a child has no status',
      stackWith([thing({ status: { atProvider: {} } })]),
      'silent',
    ],
    [
      'its status is of an older generation',
      stackWith([], {
        metadata: { generation: 2 },
        status: { observedGeneration: 1 },
      }),
      'silent',
    ],
    [
      'its status is not understood',
      stackWith([thing({ status: { colour: 'green' } })]),
      'unknown',
    ],
    [
      'a child reports a phase',
      stackWith([thing({ status: { phase: 'Running' } })]),
      'healthy',
    ],
    [
      'a gateway refuses a child',
      stackWith([gateway(condition('Accepted', 'False', 'PendingSecret'))]),
      'failing',
    ],
    [
      'a gateway accepts a child',
      stackWith([gateway(condition('Accepted', 'True', 'Accepted'))]),
      'healthy',
    ],
    [
      'a StatefulSet lacks replicas',
      stackWith([
        object('apps/v1', 'StatefulSet', 'team/x', {
          spec: { replicas: 2 },
          status: { readyReplicas: 1 },
        }),
      ]),
      'failing',
    ],
    [
      'no controller has seen a Deployment',
      stackWith([object('apps/v1', 'Deployment', 'team/x', { status: {} })]),
      'silent',
    ],
    [
      'a Deployment has counted its replicas, and set no condition',
      stackWith([
        object('apps/v1', 'Deployment', 'team/x', { status: { replicas: 1 } }),
      ]),
      'failing',
    ],
    [
      'its controller errs before it notes the new generation',
      stackWith([], {
        metadata: { generation: 2 },
        status: { observedGeneration: 1 },
        conditions: erroring('no'),
      }),
      'failing',
    ],
    [
      'its error is marked as of an older generation',
      stackWith([], {
        metadata: { generation: 2 },
        conditions: erroring('no').map(c => ({ ...c, observedGeneration: 1 })),
      }),
      'silent',
    ],
    [
      'children have no status to give',
      stackWith([
        object('v1', 'ConfigMap', 'team/c'),
        object('x.example.org/v1', 'ProviderConfig', 'p'),
      ]),
      'healthy',
    ],
    [
      'a child is a Secret',
      stackWith([object('v1', 'Secret', 'team/c')]).slice(0, 1),
      'healthy',
    ],
    [
      'it is paused',
      stackWith([thing({ conditions: creating() })], paused),
      'paused',
    ],
    [
      'it is being deleted',
      stackWith([thing({ conditions: erroring('no') })], {
        metadata: { deletionTimestamp: minutesAgo(1) },
      }),
      'deleting',
    ],
    [
      'it refers to itself',
      stackWith([stackWith([])[0]]).slice(0, 1),
      'healthy',
    ],
    [
      'it lacks an expected child',
      compose(connection('team/c')[0], []),
      'failing',
    ],
  ])('when %s', async (_, tree, state) => {
    expect(
      (await judgeTree(tree)).instances.map(instance => instance.state),
    ).toEqual([state]);
  });

  it('is unknown, not failing, when a kind of child cannot be read', async () => {
    const { instances } = await judgeTree(
      stackWith([thing({ conditions: ready() })]),
      { change: forbid('cloud.example.org', 'Thing') },
    );
    expect(instances[0].state).toBe('unknown');
  });

  it('follows a claim through nested composites, to the deepest error and its events', async () => {
    const tree = database('team/db', {
      root: erroring('a child is unready'),
      child: erroring('quota'),
    });
    const { instances } = await judge([
      ...dataEstate('postgres-database'),
      ...tree,
      warningEvent(tree[4], 'CannotCreate', 'more words'),
    ]);
    const [{ nodes, cause }] = instances;
    expect(nodes.map(node => `${node.depth} ${node.kind}`)).toEqual([
      '0 PostgresDatabase',
      '1 XPostgresDatabase',
      '2 XDatabaseNetwork',
      '3 SubnetGroup',
      '2 Instance',
    ]);
    expect([instances.length, nodes[cause]]).toMatchObject([
      1,
      { message: 'quota', warnings: [{ message: 'more words' }] },
    ]);
  });
});

describe('the clock of a trouble', () => {
  it('is not reset by a message that changes', async () => {
    const previous = await judgeTree(
      stackWith([thing({ age: 1, conditions: erroring('try 1', 1) })]),
    );
    const tree = stackWith([
      thing({ age: 1, conditions: erroring('try 2', -2) }),
    ]);

    expect(
      (await judgeTree(tree, { minutesLater: 2, previous })).instances[0].state,
    ).toBe('failing');
  });

  it.each([
    ['failing', erroring('try 9', 0)],
    ['progressing', erroring('the object has been modified', 0)],
    ['progressing', [erroring('blip', 0)[0], ready()[1]]],
  ])(
    'makes a new message %s at first sight, by whether the object was ever ready',
    async (state, conditions) => {
      const { instances } = await judgeTree(
        stackWith([thing({ age: 3, conditions })]),
      );
      expect(instances[0].state).toBe(state);
    },
  );

  it('is not reset by a time when it cannot be read', async () => {
    const erringSince = minutes =>
      stackWith([thing({ conditions: erroring('no', minutes) })]);
    const unseen = await judgeTree(erringSince(10), {
      previous: await judgeTree(erringSince(10)),
      change: forbid('cloud.example.org', 'Thing'),
    });
    const back = await judgeTree(erringSince(0), { previous: unseen });
    expect([unseen, back].map(({ instances }) => instances[0].state)).toEqual([
      'unknown',
      'failing',
    ]);
  });

  it('starts now when an old, healthy instance gains a child that is not there yet', async () => {
    const previous = await judgeTree(stackWith([], { age: 90 * DAY }));
    const tree = stackWith([thing({})], { age: 90 * DAY }).slice(0, 1);
    const seen = await judgeTree(tree, { previous });
    expect(seen.instances[0].state).toBe('progressing');
    expect(
      (await judgeTree(tree, { previous: seen, minutesLater: 30 })).instances[0]
        .state,
    ).toBe('failing');
  });
});
