import type {
  Instance,
  InstanceNode,
} from 'backstage-plugin-api-readiness-common';
import { frameworkOf } from '../ecosystems';
import { statusGeneration } from '../ecosystems/health/generations';
import { saysReady } from '../ecosystems/health/nodeStatus';
import { compositeOf } from '../model/definitions';
import type { EstateView } from '../model/EstateView';
import { isSameKind } from '../model/kinds';
import type { CompositionChoice, Resource } from '../model/observation';
import type { PlatformApi } from '../repository/types';
import { fingerprint } from '../util/json/fingerprint';
import { hasSignature } from '../util/strings/phrases';
import { isProof } from './InstanceSet';
import { outputsOf } from './outputs';
import { buildTree, type TreeNode } from './trees/buildTree';
import { Clock } from './trees/Clock';
import {
  dateProblems,
  DEFAULT_GRACE_MINUTES,
  ERROR_GRACE_PERIOD,
  judgeTree,
} from './trees/judgeTree';
import type { VendorView } from './trees/vendor';

/** The error, or the Warning event, in which a node shows a defect's signature. */
export function textWithSignature(
  node: InstanceNode,
  signature: string,
): string | undefined {
  if (node.since === undefined || node.state === 'unknown') return undefined;
  const texts = [
    node.message,
    ...(node.warnings ?? []).map(warning => warning.message),
    node.summary,
  ];
  return texts.find(
    text => text !== undefined && hasSignature(text, signature),
  );
}

/** The ids of the API's defects whose signature a failing instance shows. */
export const defectsShownBy = (
  { state, nodes }: Pick<Instance, 'state' | 'nodes'>,
  { registeredDefects }: PlatformApi,
): string[] =>
  registeredDefects
    .filter(
      ({ signature }) =>
        state === 'failing' &&
        signature &&
        nodes.some(node => textWithSignature(node, signature)),
    )
    .map(({ id }) => id);

/** Includes the uid, so that a recreated object starts its grace periods again. */
function idOf(
  estateId: string,
  api: string,
  { kind, namespace, name, uid }: Resource,
): string {
  return fingerprint([estateId, api, kind, namespace, name, uid]);
}

export interface JudgeOptions {
  estate: string;
  estateId: string;
  api: PlatformApi;
  view: EstateView;
  vendor?: VendorView;
  now: number;
  clock: Clock;
  previous(id: string): Instance | undefined;
}

export const clockOf = ({ settings }: PlatformApi, now: number): Clock =>
  new Clock(now, settings.graceMinutes ?? DEFAULT_GRACE_MINUTES);

/** A claim's Composition and revision are chosen on its composite. */
export function compositionChoiceOf(
  root: Resource,
  api: PlatformApi,
  view: EstateView,
): CompositionChoice | undefined {
  const ref = !isSameKind(root, compositeOf(api)) && root.children.at(0);
  return (ref && view.resolve(ref, root)?.composition) || root.composition;
}

/** At first sight, only an error of an object that has been ready shows that the instance once worked. */
function wasHealthy(before: Instance | undefined, tree: TreeNode[]): boolean {
  if (before) return isProof(before);
  return tree.every(({ state, wasNeverReady }) =>
    wasNeverReady === undefined
      ? state !== 'missing'
      : state === 'error' && !wasNeverReady,
  );
}

export function judgeInstance(
  root: Resource,
  { estate, estateId, api, view, vendor, now, clock, previous }: JudgeOptions,
): Instance {
  const definition = view.definitionOf(api)?.definition;
  const shape = {
    isComposite: frameworkOf(definition ?? api).composes,
    rootOffersStatus: definition?.offersStatus ?? view.kind(api)?.hasStatus,
    expects: api.settings.expects ?? [],
    healthRules: api.healthRules,
    vendor,
  };
  const id = idOf(estateId, api.id, root);
  const before = previous(id);
  const tree = buildTree(root, shape, view);
  const nodes = dateProblems(tree, before?.nodes, now);
  const judged = judgeTree(nodes, saysReady(root), clock);
  const { namespace, name, createdAt } = root;
  const choice = compositionChoiceOf(root, api, view);
  const isSettling =
    judged.state === 'progressing' &&
    wasHealthy(before, tree) &&
    !nodes.some(({ since }) => clock.hasLasted(since, ERROR_GRACE_PERIOD));
  return {
    id,
    api: api.id,
    estate,
    namespace,
    name,
    createdAt,
    generation: root.generation,
    statusGeneration: statusGeneration(root),
    state: judged.state,
    cause: judged.cause,
    hiddenFailure: judged.hiddenFailure,
    nodes,
    observedDefects: defectsShownBy({ state: judged.state, nodes }, api),
    requestDefects: root.matched ?? [],
    outputs:
      judged.state === 'healthy' || saysReady(root)
        ? outputsOf(root, nodes, view)
        : undefined,
    composition: choice?.name,
    revision: choice?.revision,
    heldAt: choice?.heldAt,
    hasSelector: choice?.hasSelector,
    ...(isSettling && { isSettling }),
    // It is checked again once the API's other instances have been judged.
    ...(before?.mistake &&
      judged.state === 'failing' && { mistake: before.mistake }),
  };
}
