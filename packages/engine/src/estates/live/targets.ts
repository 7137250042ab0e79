import { frameworkOf, FRAMEWORKS } from '../../ecosystems';
import { DELIVERY_KINDS } from '../../ecosystems/delivery/tools';
import { rowOf } from '../../ecosystems/health/rows';
import {
  CRD,
  isBuiltIn,
  isSameKind,
  kindKey,
  type GroupKind,
} from '../../model/kinds';
import type { KindReading, Observed } from '../../model/observation';
import { uniqueBy } from '../../util/json/values';
import {
  BASE_KINDS,
  childLabelsOf,
  composedKinds,
  EVENT,
  treeKindsOf,
} from '../kinds';
import type { ReadPlan } from '../plan';
import { isDerivedCrd } from '../projectDerivedCrd';
import type { Discovery, ServedKind } from './Discovery';
import type { Collection } from './KubeClient';

/** One collection to list and watch. It is listed again when its key changes. */
export interface Target {
  key: string;
  kind: ServedKind;
  collection: Collection;
  /** Set if another target's watch shows when this one changes. */
  isListedOnce?: boolean;
  /** For a lookup: what it is limited to. */
  within?: { namespace?: string; name?: string };
}

export interface ReadTargets {
  targets: Target[];
  kinds: KindReading[];
  /** Kinds whose group could not be discovered. */
  failures: { kind: GroupKind; error: unknown }[];
  /** The keys of the kinds that a composite's tree may have. */
  treeKinds: Set<string>;
  /** The keys of the kinds that are known to be referred to. */
  referredKinds: Set<string>;
  /** The names of the CRDs that are read whole. */
  wholeCrds: Set<string>;
}

/** A list by name needs no `get` permission, and tells a missing object from a missing kind. */
export const nameSelector = (name: string): string =>
  `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}`;

function targetOf(
  kind: ServedKind,
  plan: ReadPlan,
  options: Omit<Collection, 'path'>,
): Target {
  const collection = { path: kind.path, ...options };
  // An instance's spec is not kept, so the instances must be listed again when a rule changes.
  const rules = plan.rules
    .filter(rule => rule.kinds.some(other => isSameKind(other, kind)))
    .map(rule => rule.key);
  // A wrapper may carry an object of any kind.
  const health = (plan.health ?? [])
    .filter(rule => isSameKind(rule, kind) || rowOf(kind)?.wraps)
    .map(rule => rule.key);
  const outputs = plan.outputs?.find(({ kinds }) =>
    kinds.some(other => isSameKind(other, kind)),
  );
  return {
    key: JSON.stringify([collection, rules, health, outputs?.fields]),
    kind,
    collection,
  };
}

function plainCrdsOf(
  plan: ReadPlan,
  items: Observed[],
): { names: string[]; kinds: GroupKind[] } {
  if (plan.crds !== 'all')
    return { names: plan.crds.map(api => api.id), kinds: plan.crds };
  return {
    names: items.flatMap(item =>
      item.type === 'crd' &&
      !item.owner &&
      !FRAMEWORKS.some(({ ownCrds }) => ownCrds?.test(item.name))
        ? [item.name]
        : [],
    ),
    kinds: items.flatMap(item =>
      item.type === 'definition' && !frameworkOf(item.definition).composes
        ? [item.definition]
        : [],
    ),
  };
}

/** The APIs' own CRDs: plain ones, and those that a framework has derived. */
function apiCrdsOf(
  plain: ReturnType<typeof plainCrdsOf>,
  kinds: KindReading[],
  items: Observed[],
): Set<string> {
  const plainKeys = new Set(plain.kinds.map(kindKey));
  const served = kinds
    .filter(kind => kind.plural && plainKeys.has(kindKey(kind)))
    .map(kind => `${kind.plural}.${kind.group}`);
  const defined = new Set(
    items.flatMap(item =>
      item.type === 'definition' ? item.definition.id : [],
    ),
  );
  const derived = items
    .filter(isDerivedCrd)
    .map(({ name }) => name)
    .filter(name => defined.has(name));
  return new Set([...plain.names, ...served, ...derived]);
}

/** A selector cannot say "or", so each label has its own, which leaves out what the earlier ones select. */
const selectorsOf = (labels: string[]) =>
  labels.map((label, index) =>
    [label, ...labels.slice(0, index).map(earlier => `!${earlier}`)].join(','),
  );

/**
 * Works out what to read, from the plan and from what has been read so far.
 *
 * @param crdVersions - Each CRD's resourceVersion, by its name.
 */
export async function findTargets(
  plan: ReadPlan,
  items: Observed[],
  crdVersions: ReadonlyMap<string, string>,
  discovery: Discovery,
  signal: AbortSignal,
): Promise<ReadTargets> {
  const plain = plainCrdsOf(plan, items);
  const plainKeys = new Set(plain.kinds.map(kindKey));
  const tree = treeKindsOf(items, plain.kinds);
  const composed = composedKinds(tree);
  const whole = plan.only ?? [
    ...BASE_KINDS,
    ...DELIVERY_KINDS,
    ...plain.kinds,
    ...tree.roots,
  ];
  const wholeKeys = new Set(whole.map(kindKey));
  const listed = uniqueBy(plan.only ?? [...whole, ...composed], kindKey);
  const wanted = uniqueBy([...listed, ...(plan.discover ?? [])], kindKey);
  const results = await Promise.allSettled(
    wanted.map(kind => discovery.find(kind, signal)),
  );

  const found: Pick<ReadTargets, 'targets' | 'kinds' | 'failures'> = {
    targets: [],
    kinds: [],
    failures: [],
  };
  results.forEach((result, index) => {
    const { group, kind } = wanted[index];
    if (result.status === 'rejected') {
      found.failures.push({ kind: { group, kind }, error: result.reason });
      return;
    }
    const served = result.value;
    found.kinds.push({
      group,
      kind,
      served: served !== undefined,
      plural: served?.plural,
      namespaced: served?.namespaced,
      hasStatus: served?.hasStatus,
    });
    if (!served || index >= listed.length) return;
    const isEvent = isSameKind(served, EVENT);
    const needsBody =
      served.hasStatus ||
      // A custom kind may have a status without the subresource.
      !isBuiltIn(served) ||
      plan.health?.some(rule => isSameKind(rule, served)) ||
      plainKeys.has(kindKey(served)) ||
      BASE_KINDS.some(base => isSameKind(base, served));
    const selectors = wholeKeys.has(kindKey(served))
      ? [undefined]
      : selectorsOf(childLabelsOf(served, tree));
    for (const labelSelector of selectors)
      found.targets.push(
        targetOf(served, plan, {
          metadataOnly: isSameKind(served, CRD) || !needsBody,
          fieldSelector: isEvent ? 'type=Warning' : undefined,
          labelSelector,
        }),
      );
  });

  // CRDs are large, so all are watched by metadata alone. An API's is read whole, and again whenever it changes.
  const crds = found.targets.find(target => isSameKind(target.kind, CRD))?.kind;
  const wholeCrds = apiCrdsOf(plain, found.kinds, items);
  for (const name of wholeCrds) {
    const version = crdVersions.get(name);
    if (!crds || version === undefined) continue;
    const target = targetOf(crds, plan, {
      metadataOnly: false,
      fieldSelector: nameSelector(name),
    });
    found.targets.push({
      ...target,
      key: `${target.key} ${version}`,
      isListedOnce: true,
    });
  }
  return {
    ...found,
    treeKinds: new Set(composed.map(kindKey)),
    referredKinds: new Set(tree.referred.map(kindKey)),
    wholeCrds,
  };
}
