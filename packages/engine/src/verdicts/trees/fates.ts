import type {
  ComposedResource,
  DeleteRule,
  InstanceNode,
} from 'backstage-plugin-api-readiness-common/internal';
import { isBuiltIn } from '../../model/kinds';

type Outcome = [fate: NonNullable<ComposedResource['fate']>, reason: string];

const BY_RULE: Record<DeleteRule, Outcome> = {
  delete: ['destroyed', 'Its policies let the provider delete it.'],
  'delete-despite-orphan': [
    'destroyed',
    'Its managementPolicies list Delete, which overrides deletionPolicy: Orphan.',
  ],
  orphan: ['kept', 'Its deletionPolicy is Orphan.'],
  'no-delete': ['kept', 'Its management policies leave out Delete.'],
  'no-actions': [
    'held',
    'Its managementPolicies are empty, which pauses it. The delete waits until they are set.',
  ],
};

/** The built-in kinds whose deletion can lose more than the object. */
const BY_KIND = new Map<string, Outcome>([
  ['Namespace', ['deleted', 'Everything in the namespace is deleted with it.']],
  ...['PersistentVolume', 'PersistentVolumeClaim'].map(
    (kind): [string, Outcome] => [
      kind,
      [
        'unknown',
        "The object is deleted. The volume's reclaim policy decides whether its data is kept.",
      ],
    ],
  ),
]);

/** A provider reports this, and does nothing else, if it does not support the policies. */
const REFUSED_POLICIES = /`spec\.managementPolicies` is set to/;

function managedOutcome(node: InstanceNode, rule: DeleteRule): Outcome {
  if (REFUSED_POLICIES.test(node.message ?? ''))
    return [
      'held',
      'The provider refuses its managementPolicies. The delete waits until they are corrected.',
    ];
  const [fate, reason] = BY_RULE[rule];
  return node.holdsDelete && fate !== 'held'
    ? ['held', `It is paused. Once it is resumed, it is ${fate}. ${reason}`]
    : [fate, reason];
}

function outcomeOf(node: InstanceNode, composes: boolean): Outcome {
  const { group, kind, state, onDelete } = node;
  if (state === 'missing') return ['absent', 'It does not exist.'];
  if (onDelete) return managedOutcome(node, onDelete);
  if (composes)
    return node.holdsDelete
      ? ['held', 'It is paused. The delete waits until it is resumed.']
      : ['deleted', 'It only composes the resources beneath it.'];
  if (group !== undefined && isBuiltIn({ group, kind }))
    return BY_KIND.get(kind) ?? ['deleted', 'It is a plain Kubernetes object.'];
  return [
    'unknown',
    state === 'unknown' && !node.unjudged
      ? 'It could not be read.'
      : 'The object is deleted. No deletion policy was seen, so its controller decides what else is.',
  ];
}

/**
 * What deleting an instance would do to each resource beneath it.
 *
 * @param tree - The instance's nodes, depth first, from its root.
 * @public
 */
export function fatesOf(tree: InstanceNode[]): ComposedResource[] {
  // By depth: the nearest paused object at or above the current branch.
  const holders: (InstanceNode | undefined)[] = [];
  return tree.flatMap((node, index): ComposedResource[] => {
    const { depth } = node;
    const holder = holders[depth - 1];
    holders[depth] = node.holdsDelete ? node : holder;
    if (depth === 0) return [];
    if (node.vendor) return [node];
    const next = tree.at(index + 1);
    const [fate, reason] = outcomeOf(
      node,
      next !== undefined && next.depth > depth && !next.vendor,
    );
    // A paused parent is no protection: a foreground delete, which Argo CD uses, starts with the children.
    const wait =
      holder && fate !== 'absent' && fate !== 'held'
        ? ` The delete may wait while ${holder.kind} ${holder.name} is paused.`
        : '';
    return [{ ...node, fate, fateReason: reason + wait }];
  });
}
