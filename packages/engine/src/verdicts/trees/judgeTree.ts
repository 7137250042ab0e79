import type {
  Instance,
  InstanceNode,
  InstanceState,
  NodeState,
} from 'backstage-plugin-api-readiness-common';
import { isWaiting, isWriteConflict } from '../../ecosystems/health/messages';
import type { TreeNode } from './buildTree';
import type { Clock } from './Clock';

const MINUTE = 60_000;
export const ERROR_GRACE_PERIOD = 2 * MINUTE;
export const DEFAULT_GRACE_MINUTES = 30;

/** Likeliest root cause first. */
const PROBLEM_STATES: NodeState[] = [
  'error',
  'missing',
  'silent',
  'not-ready',
  'deleting',
];

const nodeKey = ({ group, kind, namespace, name }: InstanceNode) =>
  [group, kind, namespace, name].join('/');
const earliest = (...times: (string | undefined)[]) =>
  times.filter(time => time !== undefined).sort()[0];

/** Copies the fields by name, because an object made by a rest pattern takes twice the memory. */
const withoutClocks = (node: TreeNode): InstanceNode => ({
  depth: node.depth,
  vendor: node.vendor,
  group: node.group,
  kind: node.kind,
  namespace: node.namespace,
  name: node.name,
  state: node.state,
  summary: node.summary,
  unjudged: node.unjudged,
  message: node.message,
  warnings: node.warnings,
  onDelete: node.onDelete,
  ...(node.holdsDelete && { holdsDelete: true }),
  ...(node.role && { role: node.role }),
  ...(node.isTerminal && { isTerminal: true }),
});

/**
 * Dates each node's trouble. A changed message resets `lastTransitionTime`, so a time that was
 * noted before is kept for as long as the trouble lasts.
 */
export function dateProblems(
  tree: TreeNode[],
  previous: InstanceNode[] | undefined,
  now: number,
): InstanceNode[] {
  const isUndated = ({ state }: InstanceNode) =>
    state !== 'unknown' && !PROBLEM_STATES.includes(state);
  if (tree.every(isUndated)) return tree.map(withoutClocks);
  const before = new Map(previous?.map(node => [nodeKey(node), node]));
  const present = new Date(now).toISOString();
  const wasPartlyUnseen = previous?.some(({ state }) => state === 'unknown');
  return tree.map(dated => {
    const { unreadyAt, errorAt, createdAt, wasNeverReady } = dated;
    const node = withoutClocks(dated);
    if (isUndated(node)) return node;
    const noted = before.get(nodeKey(node));
    // A problem that cannot be read has not ended, so its start times are kept.
    if (node.state === 'unknown')
      return noted?.since
        ? { ...node, since: noted.since, errorSince: noted.errorSince }
        : node;
    // A problem without a timestamp starts now if the instance was last seen without it, however old the object is.
    const isFirstSeen =
      !previous || (!noted && (wasPartlyUnseen || node.state !== 'missing'));
    const undated = isFirstSeen ? createdAt : present;
    // Seen for the first time, an object that was never ready gets no new grace period with each new message.
    const overdueAt =
      !previous &&
      wasNeverReady &&
      !isWriteConflict(node.message) &&
      hasLasted(createdAt, ERROR_GRACE_PERIOD, now)
        ? new Date(now - ERROR_GRACE_PERIOD).toISOString()
        : undefined;
    const errorSince =
      node.state === 'error'
        ? earliest(noted?.errorSince, errorAt ?? undated, overdueAt, present)
        : undefined;
    return {
      ...node,
      since: earliest(
        noted?.since,
        unreadyAt ?? errorSince ?? undated,
        errorSince,
        present,
      ),
      errorSince,
    };
  });
}

export function hasLasted(
  since: string | undefined,
  milliseconds: number,
  now: number,
): boolean {
  return since !== undefined && now - Date.parse(since) >= milliseconds;
}

/** The state that one node, taken alone, gives its instance. */
function stateFrom(
  node: InstanceNode,
  clock: Clock,
  isPaused: boolean,
): InstanceState {
  if (
    node.state === 'error' &&
    clock.hasLasted(node.errorSince, ERROR_GRACE_PERIOD)
  )
    return 'failing';
  // Nothing gets ready under a paused root, and that is no fault.
  if (isPaused || node.state === 'paused') return 'paused';
  if (node.state === 'unknown') return 'unknown';
  if (!PROBLEM_STATES.includes(node.state)) return 'healthy';
  if (!clock.hasLasted(node.since, clock.graceMinutes * MINUTE))
    return 'progressing';
  return node.state === 'silent' ? 'silent' : 'failing';
}

const PRECEDENCE: InstanceState[] = [
  'failing',
  'silent',
  'unknown',
  'progressing',
  'paused',
  'healthy',
];

function rootCause(nodes: InstanceNode[]): number | undefined {
  const state = [...PROBLEM_STATES, 'unknown'].find(trouble =>
    nodes.some(node => node.state === trouble),
  );
  // Parents only repeat what their children report, and one that waits for a sibling is not at fault.
  const [deepest] = nodes
    .filter(node => node.state === state)
    .sort(
      (a, b) =>
        b.depth - a.depth ||
        Number(isWaiting(a.message)) - Number(isWaiting(b.message)),
    );
  return deepest && nodes.indexOf(deepest);
}

export function judgeTree(
  nodes: InstanceNode[],
  rootSaysReady: boolean,
  clock: Clock,
): Pick<Instance, 'state' | 'cause' | 'hiddenFailure'> {
  const [root] = nodes;
  if (root.state === 'deleting')
    return { state: 'deleting', hiddenFailure: false };
  // A request whose kind has no status proves nothing, good or bad.
  if (root.state === 'exists')
    return { state: 'unknown', hiddenFailure: false };

  const states = nodes.map(node =>
    stateFrom(node, clock, root.state === 'paused'),
  );
  const state =
    PRECEDENCE.find(candidate => states.includes(candidate)) ?? 'unknown';
  return {
    state,
    cause:
      state === 'healthy' || state === 'paused' ? undefined : rootCause(nodes),
    hiddenFailure: rootSaysReady && states.slice(1).includes('failing'),
  };
}
