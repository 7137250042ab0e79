import { condition } from 'api-readiness-test-support';
import { judge } from '../../__testUtils__/judge';
import { composition, kioskXrd, render } from '../../__testUtils__/kiosk';
import {
  container,
  kioskWithDeployment,
  podOf,
  waiting,
} from '../../__testUtils__/workloads';
import { selectorText } from '../../estates/workloads';
import { leastRole } from '../leastRole';

const files = { 'api-readiness.yaml': 'version: 1' };
const api = [...render, kioskXrd(), composition('main')];
const [request, workload] = kioskWithDeployment('shop', 10);
const PULL = 'Back-off pulling image "example.org/app:1"';
const cannotPull = waiting('ImagePullBackOff', PULL);

async function judged(objects) {
  const { instances, observation } = await judge([...api, ...objects], {
    files,
  });
  const [{ state, nodes }] = instances;
  return { state, node: nodes[1], observation };
}

describe('an unready workload', () => {
  const oomKilled = { terminated: { exitCode: 137, reason: 'OOMKilled' } };
  const crashes =
    'back-off restarting failed container=app, image "example.org/app:1": last exit code 137 (OOMKilled)';
  const noNode = '0/3 nodes are available: 3 Insufficient cpu.';

  it.each([
    ['ImagePullBackOff', cannotPull, PULL, 'failing'],
    [
      'ImagePullBackOff',
      waiting('ErrImagePull', 'not found'),
      `${PULL}: ErrImagePull: not found`,
      'failing',
    ],
    [
      'CrashLoopBackOff',
      container({
        lastState: oomKilled,
        state: {
          waiting: {
            reason: 'CrashLoopBackOff',
            message:
              'back-off 2m40s restarting failed container=app pod=shop-7d8994ff5b-bkp9d_team(6f0c)',
          },
        },
      }),
      crashes,
      'progressing',
    ],
    [
      'CrashLoopBackOff',
      container({ restartCount: 4, state: oomKilled }),
      crashes,
      'progressing',
    ],
    [
      'CreateContainerConfigError',
      {
        initContainerStatuses: waiting(
          'CreateContainerConfigError',
          'configmap "theme" not found for shop-7d8994ff5b-bkp9d',
        ).containerStatuses,
      },
      'configmap "theme" not found for …',
      'progressing',
    ],
    [
      'Unschedulable',
      {
        conditions: [
          condition('PodScheduled', 'False', 'Unschedulable', {
            message: noNode,
          }),
        ],
      },
      noNode,
      'progressing',
    ],
  ])('says %s (%#)', async (summary, status, message, state) => {
    const result = await judged([request, workload, podOf(workload, status)]);
    expect(result).toMatchObject({ state, node: { summary, message } });
    expect(JSON.stringify(result)).not.toContain('only-in-the-spec');
  });

  it('gives a failed pull two minutes', async () => {
    const young = kioskWithDeployment('shop', 1);
    expect(
      await judged([...young, podOf(young[1], cannotPull, { age: 1 })]),
    ).toMatchObject({ state: 'progressing', node: { state: 'error' } });
  });

  it('prefers its newest Pod', async () => {
    const { node } = await judged([
      request,
      workload,
      podOf(workload, cannotPull),
      podOf(workload, waiting('CrashLoopBackOff'), { age: 3, suffix: 'x2v7q' }),
    ]);
    expect(node.summary).toBe('CrashLoopBackOff');
  });

  it("keeps its own words beside a Pod that is starting, and another workload's", async () => {
    const { node } = await judged([
      request,
      workload,
      podOf(workload, waiting('ContainerCreating')),
      podOf(kioskWithDeployment('other')[1], cannotPull),
    ]);
    expect(node.summary).toBe('Available=False (MinimumReplicasUnavailable)');
  });
});

it('ignores a faulty Pod of a workload that is available', async () => {
  const tree = kioskWithDeployment('shop');
  const { state } = await judged([...tree, podOf(tree[1], cannotPull)]);
  expect(state).toBe('healthy');
});

it('leaves a crash to the requester whose own image it is', async () => {
  const [own, deployment] = kioskWithDeployment('shop', 10);
  const { cell } = await judge(
    [
      ...api,
      { ...own, spec: { ...own.spec, image: 'example.org/app:1' } },
      deployment,
      podOf(deployment, waiting('CrashLoopBackOff')),
    ],
    { files, minutesLater: 40 },
  );
  expect(cell('Kiosk').findings).toMatchObject([
    { effect: 'notice', actor: 'requester', causeId: 'container-crashing' },
  ]);
});

it('writes every kind of selector as a query', () => {
  expect(
    selectorText({
      matchLabels: { app: 'shop' },
      matchExpressions: [
        { key: 'a', operator: 'In', values: ['x', 'y'] },
        { key: 'b', operator: 'NotIn', values: ['z'] },
        { key: 'c', operator: 'Exists' },
        { key: 'd', operator: 'DoesNotExist' },
      ],
    }),
  ).toBe('app=shop,a in (x,y),b notin (z),c,!d');
});

it('asks for Pods only where an API composes a workload', async () => {
  async function resourcesFor(objects) {
    const { platform, observation } = await judge(objects, { files });
    return leastRole(platform, [observation], { name: 'portal' })
      .role.rules.flatMap(({ resources }) => resources)
      .filter(name => name === 'pods' || name === 'deployments');
  }
  expect(await resourcesFor(api)).toEqual(['deployments']);
  expect(await resourcesFor([...api, request, workload])).toEqual([
    'pods',
    'deployments',
  ]);
});
