import { compileCondition } from '../cel/compile';
import { FRAMEWORKS } from '../frameworks';
import { controllerOf } from '../frameworks/owners';
import type { Framework } from '../frameworks/types';
import {
  asMapping,
  asMappings,
  asNumber,
  asString,
  at,
  type Mapping,
} from '../json/values';
import { redactSchemas } from '../model/definitions';
import { groupKindOf, groupOf, isSameKind, SECRET } from '../model/kinds';
import type { Observed, Reference, Resource } from '../model/observation';
import type { Redactor } from '../redaction/redact';
import { memoize, shared } from '../runtime/memoize';
import { RBAC_KINDS } from './kinds';
import type { FieldPick, ReadPlan } from './plan';
import { projectAccess } from './projectAccess';
import { projectAppliedAt } from './projectApplied';
import {
  createDeliveryProjector,
  withoutQuotedCredentials,
} from './projectDelivery';
import { withServedSchemas } from './projectDerivedCrd';
import { createHealthProjector } from './projectHealth';
import {
  hasStatus,
  projectConditions,
  projectText,
  projectTime,
} from './projectStatus';

/** Cuts a Kubernetes object down to what may be kept. */
export type Projector = (object: Mapping) => Observed[];

const sharedGroup = memoize(groupOf);
const sharedText = (value: unknown) =>
  typeof value === 'string' && value !== '' ? shared(value) : undefined;

// Here and below, each field is named: an object that is made by spreading takes far more memory.
function referenceOf(ref: Mapping): Reference {
  return {
    group: sharedGroup(asString(ref.apiVersion) ?? ''),
    kind: sharedText(ref.kind) ?? '',
    namespace: sharedText(ref.namespace),
    name: asString(ref.name),
  };
}

function childrenOf(object: Mapping): Reference[] {
  return asMappings(
    FRAMEWORKS.flatMap(framework => framework.childrenOf?.(object) ?? []),
  )
    .filter(ref => asString(ref.apiVersion) && asString(ref.kind))
    .map(referenceOf);
}

function projectResource(object: Mapping, redact: Redactor): Resource {
  const metadata = asMapping(object.metadata);
  return {
    type: 'resource',
    group: sharedGroup(asString(object.apiVersion) ?? ''),
    kind: sharedText(object.kind) ?? '',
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
    appliedAt: projectAppliedAt(metadata.managedFields),
    hasStatus: hasStatus(object.status),
    conditions: projectConditions(object.status, redact),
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

function projectEvent(event: Mapping, redact: Redactor): Observed[] {
  if (event.type !== 'Warning') return [];
  const about = asMapping(event.involvedObject ?? event.regarding);
  return [
    {
      type: 'warning',
      about: { ...referenceOf(about), uid: asString(about.uid) },
      reason: projectText(event.reason, redact) ?? 'Warning',
      message: projectText(event.message ?? event.note, redact) ?? '',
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
  redact: Redactor,
): Resource['picked'] {
  const picked: Resource['picked'] = {};
  for (const [field, paths] of Object.entries(fields)) {
    const value = paths
      .map(path => at(object, ...path))
      .find(found => found !== undefined);
    if (typeof value === 'number') picked[field] = value;
    else if (typeof value === 'string' && value.length <= 253)
      picked[field] = redact(value);
  }
  return picked;
}

export function createProjector(plan: ReadPlan, redactor: Redactor): Projector {
  // Only a text that came out as it went in is remembered, so no secret is.
  const clean = new Map<string, string>();
  function redact(text: string): string {
    const result = clean.get(text) ?? redactor(text);
    if (result === text && text.length <= 64 && clean.size < 1000)
      clean.set(result, result);
    return result;
  }
  const rules = plan.rules.map(rule => ({
    ...rule,
    test: compileCondition(rule.expression),
  }));

  const addHealth = createHealthProjector(plan.health ?? [], redact);
  const addDelivery = createDeliveryProjector(redact);

  function applyRules(object: Mapping, resource: Resource): void {
    for (const rule of rules.filter(({ kinds }) =>
      kinds.some(kind => isSameKind(kind, resource)),
    )) {
      const result = rule.test(object);
      if (result) (resource.matched ??= []).push(rule.defect);
      if (result === undefined) (resource.unevaluated ??= []).push(rule.defect);
    }
  }

  const text = (value: unknown) => projectText(value, redact);

  // An estate may have a thousand CRDs. Only an API's schema is worth its memory.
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
            definition: redactSchemas(definition, redact),
            conditions: resource.conditions,
          },
        ];
  }

  return given => {
    const object = withoutQuotedCredentials(given);
    const type = referenceOf(object);
    if (isSameKind(type, SECRET)) return [];
    if (type.kind === 'Event' && ['', 'events.k8s.io'].includes(type.group))
      return projectEvent(object, redact);

    const resource = projectResource(object, redact);
    for (const { parentOf } of FRAMEWORKS) {
      const parent = parentOf?.(object);
      if (parent) resource.parent = text(parent);
    }
    if (resource.deleting) resource.deletion = projectDeletion(object);
    addHealth(object, resource);
    addDelivery(object, resource);
    applyRules(object, resource);
    plan.inspect?.(object);
    const pick = plan.picks?.find(({ kinds }) =>
      kinds.some(kind => isSameKind(kind, type)),
    );
    if (pick) resource.picked = pickFields(object, pick, redact);
    if (RBAC_KINDS.some(kind => isSameKind(kind, type)))
      return [resource, ...projectAccess(object, resource)];
    const framework = FRAMEWORKS.find(({ kinds }) =>
      kinds.some(kind => isSameKind(kind, type)),
    );
    if (!framework) return [resource];
    return [
      resource,
      ...(framework.project?.(object, resource, text) ?? []).map(item =>
        withServedSchemas(item, object, redact),
      ),
      ...projectDefinition(object, resource, framework),
    ];
  };
}
