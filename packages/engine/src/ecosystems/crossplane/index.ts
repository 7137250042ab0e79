import { objectKey } from '../../model/EstateView';
import { groupKindOf, isSameKind } from '../../model/kinds';
import { asList, at, mapStrings } from '../../util/json/values';
import { notEstablishedFault } from '../established';
import type { Framework } from '../types';
import { readComposition } from './compositions';
import { deleteRuleOf } from './deleteRule';
import { packageSource } from './dependencies';
import {
  crossplaneFields,
  deriveSchema,
  explainField,
  staleVersions,
} from './derivedSchema';
import {
  COMPOSITION,
  COMPOSITION_REVISION,
  PACKAGE_GROUP,
  PACKAGE_KINDS,
  XRD,
} from './kinds';
import { projectPackage, readPin } from './packages';
import { compositionOf, projectRevision } from './revisions';
import {
  compositionFault,
  descriptionOf,
  selectable,
  selectionDoubt,
  selectionFault,
  selectionPath,
} from './selection';
import { unservedKinds } from './unservedKinds';
import { readXrd } from './xrd';

export const crossplane: Framework = {
  type: 'xrd',
  definitionKind: XRD,
  definitionName: 'XRD',
  kinds: [XRD, COMPOSITION, COMPOSITION_REVISION, ...PACKAGE_KINDS],
  essentialKinds: [XRD, COMPOSITION],
  ownCrds: /\.crossplane\.io$/,
  mentions:
    /\bkind["']?\s?:\s{0,8}["']?(?:CompositeResourceDefinition|Composition)\b|(?<!meta\.)pkg\.crossplane\.io\/|apiextensions\.crossplane\.io\//,
  composes: true,
  installedConditions: ['Established', 'Offered'],
  controller: {
    name: 'Crossplane',
    labels: { app: 'crossplane' },
    childLabel: 'crossplane.io/composite',
    isBoundBy: ({ role }) => role.name === 'crossplane',
    verbs: ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete'],
    cacheTimeout: /failed waiting for \S+ Informer to sync/i,
    aggregationLabel: 'rbac.crossplane.io/aggregate-to-crossplane',
  },
  fieldManagers: /^crossplane$|^apiextensions\.crossplane\.io\//,

  readDefinition: readXrd,
  readManifest(manifest) {
    const kind = groupKindOf(manifest);
    if (kind.group === PACKAGE_GROUP) return readPin(manifest);
    if (!isSameKind(kind, COMPOSITION)) return undefined;
    const composition = readComposition(manifest);
    return 'lacks' in composition ? composition : { composition };
  },
  packageSource,
  project(object, resource, text) {
    if (resource.group === PACKAGE_GROUP)
      return projectPackage(object, resource, text);
    if (isSameKind(resource, COMPOSITION_REVISION))
      return projectRevision(object, resource.name);
    if (!isSameKind(resource, COMPOSITION)) return [];
    const composition = readComposition(object);
    return 'lacks' in composition
      ? []
      : [
          {
            type: 'composition',
            ...composition,
            description: text(descriptionOf(object)),
            labels: mapStrings(composition.labels, label => text(label) ?? ''),
          },
        ];
  },

  addedFields: crossplaneFields,
  deriveSchema,
  staleVersions,
  explainField,
  selectable,
  selectionPath,
  selectionDoubt,
  selectionFault,

  // Claims, Crossplane 1 composites and Crossplane 2 composites each have their own field.
  childrenOf: ({ spec }) => [
    at(spec, 'resourceRef'),
    ...asList(at(spec, 'resourceRefs')),
    ...asList(at(spec, 'crossplane', 'resourceRefs')),
  ],
  compositionOf,
  secretOf: ({ spec }) => at(spec, 'writeConnectionSecretToRef'),
  ownFields: [
    'crossplane',
    'claimRef',
    'resourceRef',
    'resourceRefs',
    'environmentConfigRefs',
    'compositionRef',
    'compositionRevisionRef',
    'compositionUpdatePolicy',
    'compositeDeletePolicy',
  ],
  deleteRuleOf,
  isPaused: object =>
    String(at(object, 'metadata', 'annotations', 'crossplane.io/paused')) ===
    'true',

  isAbsent: (api, view) => !view.definitionOf(api) && !view.errorOf(XRD),
  installFault(installed, view) {
    const { definition } = installed;
    const required = definition.compositeKind
      ? ['Established', 'Offered']
      : ['Established'];
    const fault = notEstablishedFault('XRD', required, installed, view);
    if (fault || view.errorOf(COMPOSITION)) return fault;
    return compositionFault(definition, view.compositionsOf(definition));
  },
  warningsOf({ group, plural, compositePlural = plural }, view) {
    const xrd = view.resource(
      objectKey({ ...XRD, name: `${compositePlural}.${group}` }),
    );
    return xrd ? view.warningsOf(xrd) : [];
  },
  unservedKinds,
  packagesNeeded(api, view) {
    const all = view.compositionsOf(api);
    const definition = view.definitionOf(api)?.definition;
    return (definition ? selectable(definition, all) : all).flatMap(
      ({ functions }) => functions,
    );
  },
  // A provider's ServiceAccount can be renamed, but this binding's name is fixed.
  isPackageBoundBy: ({ name }, revision) =>
    name === `crossplane:provider:${revision}:system`,
};
