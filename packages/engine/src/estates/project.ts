import { packageKindSchema } from 'backstage-plugin-api-readiness-common/internal';
import {
  readComposition,
  readDefinition,
  redactSchemas,
} from '../model/definitions';
import {
  COMPOSITION,
  CRD,
  groupOf,
  isSameKind,
  PACKAGE_GROUP,
  SECRET,
  XRD,
} from '../model/kinds';
import { compileCondition } from '../cel/compile';
import type { Redactor } from '../redaction/redact';
import { memoize, shared } from '../runtime/memoize';
import {
  asMapping,
  asMappings,
  asNumber,
  asString,
  at,
  type Mapping,
} from '../json/values';
import { RBAC_KINDS } from './kinds';
import type { Observed, Reference, Resource } from '../model/observation';
import type { FieldPick, ReadPlan } from './plan';
import { projectAccess } from './projectAccess';
import {
  hasStatus,
  projectConditions,
  projectPhase,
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

/** Claims, Crossplane 1 composites and Crossplane 2 composites each point down their own way. */
function childrenOf(spec: Mapping): Reference[] {
  return asMappings([
    spec.resourceRef,
    ...asMappings(spec.resourceRefs),
    ...asMappings(at(spec, 'crossplane', 'resourceRefs')),
  ])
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
    paused:
      String(at(metadata, 'annotations', 'crossplane.io/paused')) === 'true'
        ? true
        : undefined,
    hasStatus: hasStatus(object.status),
    conditions: projectConditions(object.status, redact),
    phase: projectPhase(object),
    children: childrenOf(asMapping(object.spec)),
  };
}

function controllerOf(
  object: Mapping,
): { kind: string; name: string } | undefined {
  const owners = asMappings(at(object, 'metadata', 'ownerReferences'));
  // On Crossplane 2, a ManagedResourceDefinition owns a provider's CRD beside the revision.
  const revisions = owners.filter(owner =>
    String(owner.kind).endsWith('Revision'),
  );
  const owner =
    revisions.find(o => o.controller) ??
    revisions[0] ??
    owners.find(o => o.controller);
  return owner && { kind: String(owner.kind), name: String(owner.name) };
}

function projectPackage(
  object: Mapping,
  { kind, name, conditions }: Resource,
  redact: Redactor,
): Observed[] {
  const packageKind = packageKindSchema.safeParse(
    kind.replace(/Revision$/, ''),
  ).data;
  if (!packageKind) return [];
  if (kind === packageKind) {
    return [
      {
        type: 'package',
        kind: packageKind,
        name,
        requested: projectText(at(object, 'spec', 'package'), redact),
        conditions,
      },
    ];
  }
  return [
    {
      type: 'revision',
      kind: packageKind,
      name,
      package:
        asString(
          at(object, 'metadata', 'labels', 'pkg.crossplane.io/package'),
        ) ??
        controllerOf(object)?.name ??
        name,
      image: projectText(at(object, 'spec', 'image'), redact) ?? '',
      active: at(object, 'spec', 'desiredState') === 'Active',
      conditions,
      crds: asMappings(at(object, 'status', 'objectRefs'))
        .filter(ref => String(ref.kind).endsWith('ResourceDefinition'))
        .map(ref => String(ref.name)),
    },
  ];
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

  function applyRules(object: Mapping, resource: Resource): void {
    for (const rule of rules.filter(({ kinds }) =>
      kinds.some(kind => isSameKind(kind, resource)),
    )) {
      const result = rule.test(object);
      if (result) (resource.matched ??= []).push(rule.defect);
      if (result === undefined) (resource.unevaluated ??= []).push(rule.defect);
    }
  }

  function projectDefinition(
    object: Mapping,
    { conditions }: Resource,
  ): Observed[] {
    const definition = readDefinition(object);
    return 'lacks' in definition
      ? []
      : [
          {
            type: 'definition',
            definition: redactSchemas(definition, redact),
            conditions,
          },
        ];
  }

  function projectCrd(object: Mapping, resource: Resource): Observed[] {
    const owner = controllerOf(object);
    const defines = {
      group: String(at(object, 'spec', 'group')),
      kind: String(at(object, 'spec', 'names', 'kind')),
    };
    // An estate may have a thousand CRDs. Only an API's schema is worth its memory.
    const isApi =
      plan.crds === 'all'
        ? !owner
        : plan.crds.some(api => isSameKind(api, defines));
    return [
      { type: 'crd', name: resource.name, owner },
      ...(isApi ? projectDefinition(object, resource) : []),
    ];
  }

  return object => {
    const type = referenceOf(object);
    if (isSameKind(type, SECRET)) return [];
    if (type.kind === 'Event' && ['', 'events.k8s.io'].includes(type.group))
      return projectEvent(object, redact);

    const resource = projectResource(object, redact);
    applyRules(object, resource);
    const pick = plan.picks?.find(({ kinds }) =>
      kinds.some(kind => isSameKind(kind, type)),
    );
    if (pick) resource.picked = pickFields(object, pick, redact);
    if (RBAC_KINDS.some(kind => isSameKind(kind, type)))
      return [resource, ...projectAccess(object, resource)];
    if (isSameKind(type, CRD))
      return [resource, ...projectCrd(object, resource)];
    if (isSameKind(type, XRD))
      return [resource, ...projectDefinition(object, resource)];
    if (type.group === PACKAGE_GROUP)
      return [resource, ...projectPackage(object, resource, redact)];
    if (!isSameKind(type, COMPOSITION)) return [resource];
    const composition = readComposition(object);
    return 'lacks' in composition
      ? [resource]
      : [resource, { type: 'composition', ...composition }];
  };
}
