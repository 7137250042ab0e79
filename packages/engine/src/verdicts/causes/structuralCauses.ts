import type { InstanceNode } from 'backstage-plugin-api-readiness-common/internal';
import { isWaiting } from '../../ecosystems/health/messages';
import type { General, RecognisedCause } from './types';

/** An instance's tree, and the node that is examined. */
export interface Situation {
  nodes: InstanceNode[];
  node: InstanceNode;
}

/** A cause that shows in where an instance fails, whatever its error says. `{kind}` is the failing object's. */
interface StructuralCause
  extends General, Pick<RecognisedCause, 'id' | 'actor' | 'isPerInstance'> {
  holds(situation: Situation): boolean;
  /** It says more than any rule for the node's message. */
  overrulesMessage?: boolean;
}

const isSettled = ({ state }: InstanceNode) =>
  ['ready', 'exists', 'skipped'].includes(state);

function descendantsOf({ nodes, node }: Situation): InstanceNode[] {
  const rest = nodes.slice(nodes.indexOf(node) + 1);
  const end = rest.findIndex(({ depth }) => depth <= node.depth);
  return end < 0 ? rest : rest.slice(0, end);
}

function hasOnlyReadySiblings({ nodes, node }: Situation): boolean {
  const siblings = nodes.filter(
    other => other !== node && other.depth >= node.depth,
  );
  return siblings.length > 0 && siblings.every(isSettled);
}

/** The first that holds is the cause. */
export const STRUCTURAL_CAUSES: StructuralCause[] = [
  {
    id: 'reference-stale',
    holds: situation =>
      isWaiting(situation.node.message) && hasOnlyReadySiblings(situation),
    overrulesMessage: true,
    isPerInstance: true,
    actor: 'platform',
    summary:
      'The {kind} waits for a reference, although everything else in the instance is already ready.',
    action:
      'Check what the reference of the {kind} selects. If that is ready, change an annotation on the {kind} to make its provider reconcile it.',
  },
  {
    id: 'controller-gave-up',
    holds: ({ node }) => node.isTerminal === true,
    summary: 'The controller of the {kind} has given up, and does not retry.',
    action:
      'Remove the cause of the error, then change or recreate the {kind} so that it is applied again.',
  },
  {
    id: 'composition-failing',
    holds: ({ node }) => node.role === 'composite' && node.state === 'error',
    summary: 'The Composition or graph of {kind} cannot be run or applied.',
    action: 'Correct the Composition or graph, or supply what it reads.',
  },
  {
    id: 'readiness-not-passed-on',
    holds(situation) {
      const beneath = descendantsOf(situation);
      return (
        situation.node.state === 'not-ready' &&
        beneath.length > 0 &&
        beneath.every(isSettled)
      );
    },
    actor: 'platform',
    summary:
      'The {kind} is not ready, although every composite and resource beneath it is.',
    action:
      'Check the readiness rules of the Composition or graph. If they are met, change an annotation on the {kind} to have it reconciled.',
  },
  {
    id: 'managed-resource-failing',
    holds: ({ node }) => node.role === 'managed' && node.state === 'error',
    summary: 'The provider of the {kind} reports an error.',
    action:
      'Check the service behind the {kind}, its ProviderConfig and credentials, and the values that it is given.',
  },
  {
    id: 'image-not-pulled',
    holds: ({ node }) => node.summary === 'ImagePullBackOff',
    summary: 'The image of the {kind} cannot be pulled.',
    action:
      "Check the image's name and tag, its pull secret, and the registry.",
  },
  {
    id: 'container-crashing',
    holds: ({ node }) => node.summary === 'CrashLoopBackOff',
    summary: 'A container of the {kind} keeps exiting.',
    action:
      "Correct what the container's last log reports, which `kubectl logs --previous` shows.",
  },
  {
    id: 'container-config-missing',
    holds: ({ node }) => node.summary === 'CreateContainerConfigError',
    summary: 'A container of the {kind} cannot be created as it is configured.',
    action:
      'Supply the Secret, ConfigMap or key that the container refers to, or correct its settings.',
  },
  {
    id: 'pod-unschedulable',
    holds: ({ node }) => node.summary === 'Unschedulable',
    summary: 'No node can take a Pod of the {kind}.',
    action:
      "Add capacity, or correct the Pod's resource requests, node selector, tolerations or volumes.",
  },
  {
    id: 'object-failing',
    holds: ({ node }) => node.state === 'error',
    summary: 'The {kind} reports an error.',
    action:
      "Check the values that the {kind} is given, and its controller's settings.",
  },
  {
    id: 'object-missing',
    holds: ({ node }) => node.state === 'missing',
    summary: 'The {kind} does not exist.',
    action:
      'Check that the Composition or graph creates the {kind}, and that nothing refuses or deletes it.',
  },
  {
    id: 'object-not-ready',
    holds: ({ node }) => node.state === 'not-ready',
    summary: 'The {kind} does not become ready.',
    action:
      "Supply what the {kind} is waiting for. Its controller's log may say more.",
  },
];

export const isStructural = (causeId: string | undefined): boolean =>
  STRUCTURAL_CAUSES.some(({ id }) => id === causeId);
