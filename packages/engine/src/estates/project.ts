import { FRAMEWORKS } from '../ecosystems';
import { toolOf } from '../ecosystems/delivery/tools';
import { readNodeStatus } from '../ecosystems/health/nodeStatus';
import { createHealthProjector } from '../ecosystems/health/projectHealth';
import {
  hasStatus,
  projectConditions,
  projectText,
  projectTime,
} from '../ecosystems/health/projectStatus';
import { controllerOf } from '../ecosystems/owners';
import type { Framework } from '../ecosystems/types';
import { redactSchemas, type ApiDefinition } from '../model/definitions';
import {
  groupKindOf,
  groupOf,
  isBuiltIn,
  isSameKind,
  NAMESPACE,
  SECRET,
  type GroupKind,
} from '../model/kinds';
import type { Observed, Reference, Resource } from '../model/observation';
import { ValueHashes } from '../model/ValueHashes';
import { compileCondition } from '../util/cel/compile';
import {
  asMapping,
  asMappings,
  asNumber,
  asString,
  at,
  isMapping,
  mapStrings,
  type Mapping,
} from '../util/json/values';
import { redactBuiltIn } from '../util/redaction/redact';
import { memoize, shared } from '../util/runtime/memoize';
import { RBAC_KINDS } from './kinds';
import type { FieldPick, ReadPlan } from './plan';
import { projectAccess, projectNamespace } from './projectAccess';
import { projectAppliedAt } from './projectApplied';
import { addDelivery, withoutQuotedCredentials } from './projectDelivery';
import { isDerivedCrd, servedSchemasOf } from './projectDerivedCrd';
import { projectOutputs, projectSecretRef } from './projectOutputs';
import { sharingSchemas } from './sharedSchemas';
import { isUnready, isWorkload, podSelectorOf } from './workloads';

/** Cuts a Kubernetes object down to what may be kept. */
export type Projector = (object: Mapping) => Observed[];

const sharedGroup = memoize(groupOf);
const sharedText = (value: unknown) =>
  typeof value === 'string' && value !== '' ? shared(value) : undefined;

// Here and below, fields are listed one by one, because an object made by spreading takes far more memory.
function referenceOf(ref: Mapping): Reference {
  return {
    group: sharedGroup(asString(ref.apiVersion) ?? ''),
    kind: sharedText(ref.kind) ?? '',
    namespace: sharedText(ref.namespace),
    name: asString(ref.name),
  };
}

const NO_CHILDREN: Reference[] = [];
const FRAMEWORK_FIELDS = new Set(
  FRAMEWORKS.flatMap(({ ownFields = [] }) => ownFields),
);

function childrenOf(object: Mapping): Reference[] {
  const refs: Mapping[] = [];
  for (const framework of FRAMEWORKS)
    for (const ref of framework.childrenOf?.(object) ?? [])
      if (isMapping(ref) && asString(ref.apiVersion) && asString(ref.kind))
        refs.push(ref);
  return refs.length > 0 ? refs.map(referenceOf) : NO_CHILDREN;
}

const isComposed = ({ metadata }: Mapping) =>
  FRAMEWORKS.some(
    ({ controller }) =>
      controller && at(metadata, 'labels', controller.childLabel),
  );

function deleteRuleOf(object: Mapping): Resource['onDelete'] {
  for (const framework of FRAMEWORKS) {
    const rule = framework.deleteRuleOf?.(object);
    if (rule) return rule;
  }
  return undefined;
}

function projectResource(
  object: Mapping,
  { group, kind }: GroupKind,
): Resource {
  const metadata = asMapping(object.metadata);
  return {
    type: 'resource',
    group,
    kind,
    namespace: sharedText(metadata.namespace),
    name: String(metadata.name ?? ''),
    uid: asString(metadata.uid),
    createdAt: projectTime(metadata.creationTimestamp),
    generation: asNumber(metadata.generation),
    observedGeneration: asNumber(at(object, 'status', 'observedGeneration')),
    deleting: metadata.deletionTimestamp ? true : undefined,
    paused: FRAMEWORKS.some(framework => framework.isPaused?.(object))
      ? true
      : undefined,
    onDelete: deleteRuleOf(object),
    appliedAt: projectAppliedAt(metadata.managedFields),
    hasStatus: hasStatus(object.status),
    conditions: projectConditions(object.status),
    children: childrenOf(object),
  };
}

function projectDeletion({ metadata }: Mapping): Resource['deletion'] {
  const time = projectTime(at(metadata, 'deletionTimestamp'));
  const owner = asMappings(at(metadata, 'ownerReferences')).find(
    ref => ref.controller,
  );
  return time ? { at: time, owner: owner && groupKindOf(owner) } : undefined;
}

function projectEvent(event: Mapping): Observed[] {
  if (event.type !== 'Warning') return [];
  const about = asMapping(event.involvedObject ?? event.regarding);
  return [
    {
      type: 'warning',
      about: { ...referenceOf(about), uid: asString(about.uid) },
      reason: projectText(event.reason) ?? 'Warning',
      message: projectText(event.message ?? event.note) ?? '',
      at: projectTime(
        at(event, 'series', 'lastObservedTime') ??
          event.lastTimestamp ??
          event.eventTime,
      ),
    },
  ];
}

function pickFields(
  object: Mapping,
  { fields }: FieldPick,
): Resource['picked'] {
  const picked: Resource['picked'] = {};
  for (const [field, paths] of Object.entries(fields)) {
    const value = paths
      .map(path => at(object, ...path))
      .find(found => found !== undefined);
    if (typeof value === 'number') picked[field] = value;
    else if (typeof value === 'string' && value.length <= 253)
      picked[field] = redactBuiltIn(value);
  }
  return picked;
}

const keptSchema = sharingSchemas(one => redactSchemas(one, redactBuiltIn));

const keptSchemas = (byVersion: Record<string, Mapping>) =>
  Object.fromEntries(
    Object.entries(byVersion).map(([name, one]) => [name, keptSchema(one)]),
  );

const keptDefinition = (definition: ApiDefinition): ApiDefinition => ({
  ...redactSchemas({ ...definition, schema: {} }, redactBuiltIn),
  schema: keptSchema(definition.schema),
});

function withServedSchemas(item: Observed, crd: Mapping): Observed {
  if (!isDerivedCrd(item)) return item;
  const schemas = servedSchemasOf(crd);
  return schemas ? { ...item, schemas: keptSchemas(schemas) } : item;
}

export function createProjector(plan: ReadPlan): Projector {
  const rules = plan.rules.map(rule => ({
    ...rule,
    test: compileCondition(rule.expression),
  }));

  const addHealth = createHealthProjector(plan.health ?? []);

  // An estate may have a thousand CRDs. To save memory, only an API's schema is kept.
  function definesApi(object: Mapping, framework: Framework): boolean {
    if (framework.composes) return true;
    if (plan.crds === 'all') return !controllerOf(object);
    const defines = {
      group: String(at(object, 'spec', 'group')),
      kind: String(at(object, 'spec', 'names', 'kind')),
    };
    return plan.crds.some(api => isSameKind(api, defines));
  }

  function projectDefinition(
    object: Mapping,
    resource: Resource,
    framework: Framework,
  ): Observed[] {
    if (
      !isSameKind(resource, framework.definitionKind) ||
      !definesApi(object, framework)
    )
      return [];
    const read = framework.readDefinition(object);
    const definition = 'lacks' in read ? read.partial : read;
    return !definition
      ? []
      : [
          {
            type: 'definition',
            name: resource.name,
            definition: keptDefinition(definition),
            conditions: resource.conditions,
          },
        ];
  }

  /** What depends on the kind alone is worked out once, and not for each of its objects. */
  function projectorOf(type: GroupKind): Projector {
    if (isSameKind(type, SECRET)) return () => [];
    if (type.kind === 'Event' && ['', 'events.k8s.io'].includes(type.group))
      return event => projectEvent(event);
    const covers = ({ kinds }: { kinds: readonly GroupKind[] }) =>
      kinds.some(kind => isSameKind(kind, type));
    const ownRules = rules.filter(covers);
    const pick = plan.picks?.find(covers);
    const outputs = plan.outputs?.find(covers);
    const isRbac = covers({ kinds: RBAC_KINDS });
    const isNamespace = isSameKind(type, NAMESPACE);
    const hasPods = isWorkload(type);
    const framework = FRAMEWORKS.find(covers);
    const hasDelivery = framework !== undefined || toolOf(type) !== undefined;
    const isCustom = !hasDelivery && !isBuiltIn(type);
    const isOffered = plan.crds !== 'all' && covers({ kinds: plan.crds });

    return object => {
      const resource = projectResource(object, type);
      for (const { parentOf, compositionOf, secretOf } of FRAMEWORKS) {
        const secret = isCustom && projectSecretRef(secretOf?.(object));
        if (secret) resource.secret = secret;
        const composition = isCustom && compositionOf?.(object);
        if (composition) resource.composition = composition;
        const parent = parentOf?.(object);
        if (parent) resource.parent = projectText(parent);
      }
      // A provider's managed resource is no request, unless its CRD is offered as an API.
      if (isOffered || (isCustom && !at(object, 'spec', 'forProvider')))
        resource.values = new ValueHashes(object.spec, FRAMEWORK_FIELDS);
      if (resource.deleting) resource.deletion = projectDeletion(object);
      addHealth(object, resource);
      if (
        hasPods &&
        isComposed(object) &&
        isUnready(readNodeStatus(resource, true, plan.health))
      )
        resource.podSelector = podSelectorOf(object);
      if (hasDelivery) addDelivery(object, resource);
      if (resource.marks)
        resource.marks = mapStrings(resource.marks, redactBuiltIn);
      for (const rule of ownRules) {
        const result = rule.test(object);
        if (result) (resource.matched ??= []).push(rule.defect);
        if (result === undefined)
          (resource.unevaluated ??= []).push(rule.defect);
      }
      plan.inspect?.(object);
      if (outputs) resource.outputs = projectOutputs(object, outputs);
      if (pick) resource.picked = pickFields(object, pick);
      if (isRbac) return [resource, ...projectAccess(object, resource)];
      if (isNamespace) return [resource, ...projectNamespace(object, resource)];
      if (!framework) return [resource];
      return [
        resource,
        ...(framework.project?.(object, resource, projectText) ?? []).map(
          item => withServedSchemas(item, object),
        ),
        ...projectDefinition(object, resource, framework),
      ];
    };
  }

  const projectors = memoize(group =>
    memoize(kind => projectorOf({ group, kind })),
  );
  return object => {
    const group = sharedGroup(asString(object.apiVersion) ?? '');
    const project = projectors(group)(asString(object.kind) ?? '');
    return project(withoutQuotedCredentials(object));
  };
}
