import type { InstanceNode } from 'backstage-plugin-api-readiness-common';
import { wasNeverReady } from '../../ecosystems/health/conditions';
import { readNodeStatus } from '../../ecosystems/health/nodeStatus';
import type { HealthRule } from '../../ecosystems/health/rules';
import type { NodeStatus } from '../../ecosystems/health/statuses';
import type { EstateView } from '../../model/EstateView';
import { isSameKind, kindKey, SECRET } from '../../model/kinds';
import type { Reference, Resource } from '../../model/observation';
import { uniqueBy } from '../../util/json/values';
import { shared } from '../../util/runtime/memoize';
import { childrenOf } from './childrenOf';
import { withPodFault } from './podFault';
import type { VendorView } from './vendor';

/** A node, with the times from which its problem is dated. */
export interface TreeNode
  extends NodeStatus, Omit<InstanceNode, 'since' | 'errorSince'> {
  /** The object's creation time or, for a missing object, its parent's. */
  createdAt?: string;
  /** By its conditions, it has been unready since it was created. */
  wasNeverReady?: boolean;
}

export interface TreeShape {
  /** Only the instances of a composing framework have children. */
  isComposite: boolean;
  rootOffersStatus?: boolean;
  expects: string[];
  healthRules?: HealthRule[];
  vendor?: VendorView;
}

const MAX_WARNINGS = 3;
/** A controller emits an event just before it writes the status, and both times are in whole seconds. */
const EVENT_LEAD = 1000;
const MAX_DEPTH = 32;
const PROVIDER_GROUP = /\.(?:crossplane|upbound)\.io$/;
const MAX_NODES = 5000;
const UNHEALTHY = new Set(['error', 'not-ready', 'silent', 'deleting']);

/** The Warning events that add something to an unhealthy object's status. */
function warningsOf(
  resource: Resource,
  status: NodeStatus,
  view: EstateView,
): TreeNode['warnings'] {
  if (!UNHEALTHY.has(status.state)) return undefined;
  // An event lives for an hour. One from before the status last changed is about an earlier error.
  const changedAt = Math.max(
    0,
    ...resource.conditions.map(
      condition => Date.parse(condition.changedAt ?? '') || 0,
    ),
  );
  const all = view.warningsOf(resource);
  // Where the current error has its own event, another from the same second came before it.
  const hasOwnEvent = all.some(({ message }) =>
    status.message?.includes(message),
  );
  const since = changedAt + (hasOwnEvent ? 1 : -EVENT_LEAD);
  const current = all.filter(({ at }) => !at || Date.parse(at) >= since);
  const warnings = uniqueBy(current, ({ message }) => message)
    .filter(({ message }) => !status.message?.includes(message))
    .slice(0, MAX_WARNINGS)
    .map(({ reason, message }) => ({ reason, message }));
  return warnings.length > 0 ? warnings : undefined;
}

function roleOf(resource: Resource, view: EstateView): TreeNode['role'] {
  if (view.isComposite(resource)) return 'composite';
  return view.packageOwning(resource) || PROVIDER_GROUP.test(resource.group)
    ? 'managed'
    : undefined;
}

/** Crossplane leaves a paused object's finalizer in place. kro deletes a suspended instance like any other. */
const holdsDelete = (resource: Resource, view: EstateView) =>
  resource.paused &&
  (resource.onDelete !== undefined || roleOf(resource, view) !== undefined) &&
  !view.definitionOf(resource)?.definition.childKinds;

function presentNode(
  resource: Resource,
  depth: number,
  status: NodeStatus,
  view: EstateView,
): TreeNode {
  const { group, kind, namespace, name, createdAt } = resource;
  return {
    depth,
    group,
    kind,
    namespace,
    name,
    createdAt,
    state: status.state,
    summary: shared(status.summary),
    unjudged: status.unjudged,
    message: status.message,
    unreadyAt: status.unreadyAt,
    errorAt: status.errorAt,
    warnings: warningsOf(resource, status, view),
    // An XRD may give its own fields the names of a managed resource's.
    onDelete: view.isComposite(resource) ? undefined : resource.onDelete,
    holdsDelete: holdsDelete(resource, view),
    ...(UNHEALTHY.has(status.state) && {
      role: roleOf(resource, view),
      isTerminal: resource.isTerminal,
      wasNeverReady: wasNeverReady(resource),
    }),
  };
}

function absentNode(
  ref: Reference,
  depth: number,
  parent: Resource,
  view: EstateView,
): TreeNode {
  const node = {
    depth,
    ...ref,
    namespace: ref.namespace ?? parent.namespace,
    createdAt: parent.createdAt,
  };
  if (isSameKind(ref, SECRET))
    return { ...node, state: 'skipped', summary: 'Secrets are never read' };
  const error = view.errorOf(ref);
  if (error)
    return {
      ...node,
      state: 'unknown',
      summary: `Could not be read. ${error.message}`,
    };
  return {
    ...node,
    state: 'missing',
    summary: ref.name ? 'Referred to, but does not exist' : 'Not created yet',
  };
}

function vendorNodes(
  resource: Resource,
  { state, depth }: TreeNode,
  vendor: VendorView | undefined,
): TreeNode[] {
  const report = state === 'deleting' ? undefined : vendor?.reportOn(resource);
  // The vendor cannot be expected to have a resource that the cluster has not yet created.
  if (!report || (report.state === 'missing' && state !== 'ready')) return [];
  return [{ ...report, depth: depth + 1, createdAt: resource.createdAt }];
}

/** Only a Kubernetes object beneath the root counts, and only of the group, if one is given. */
function isExpected(
  { depth, group, kind }: TreeNode,
  expected: string,
): boolean {
  if (depth === 0 || group === undefined) return false;
  const name = expected.includes('.') ? kindKey({ group, kind }) : kind;
  return name.toLowerCase() === expected.toLowerCase();
}

/** The root and all that is composed beneath it, depth first. */
export function buildTree(
  root: Resource,
  shape: TreeShape,
  view: EstateView,
): TreeNode[] {
  const nodes: TreeNode[] = [];
  function add(
    resource: Resource,
    depth: number,
    offersStatus: boolean | undefined,
  ): void {
    const status = withPodFault(
      readNodeStatus(resource, offersStatus, shape.healthRules),
      resource,
      view,
    );
    const node = presentNode(resource, depth, status, view);
    nodes.push(node, ...vendorNodes(resource, node, shape.vendor));
  }
  add(root, 0, shape.rootOffersStatus);
  if (!shape.isComposite) return nodes;

  const seen = new Set([root]);
  const pending: { ref: Reference; parent: Resource; depth: number }[] = [];
  function queueChildren(parent: Resource, depth: number): void {
    for (const ref of childrenOf(parent, view).slice(0, MAX_NODES).reverse())
      pending.push({ ref, parent, depth });
  }
  queueChildren(root, 1);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { ref, parent, depth } = next;
    if (depth > MAX_DEPTH || nodes.length >= MAX_NODES) {
      const summary = `Not read: a tree may have ${MAX_DEPTH} levels and ${MAX_NODES} objects`;
      nodes.push({ depth, kind: ref.kind, state: 'unknown', summary });
      if (nodes.length > MAX_NODES) break;
      continue;
    }
    const child = view.errorOf(ref) ? undefined : view.resolve(ref, parent);
    if (!child) {
      nodes.push(absentNode(ref, depth, parent, view));
    } else if (!seen.has(child)) {
      seen.add(child);
      add(child, depth, view.kind(child)?.hasStatus);
      queueChildren(child, depth + 1);
    }
  }

  // An unreadable object may be a composite, with the expected child beneath it.
  const isWhole = nodes.every(node => node.vendor || node.state !== 'unknown');
  for (const expected of shape.expects) {
    const kind = expected.split('.')[0];
    if (!isWhole || nodes.some(node => isExpected(node, expected))) continue;
    nodes.push({
      depth: 1,
      kind,
      createdAt: root.createdAt,
      state: 'missing',
      summary: 'Expected, but not composed',
    });
  }
  return nodes;
}
