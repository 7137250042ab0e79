import type { Condition } from '../../model/observation';
import { asString, at } from '../../util/json/values';
import { plainCrds } from '../crd';
import { notEstablishedFault } from '../established';
import type { Framework } from '../types';
import { readGraphDefinition } from './definition';
import { updateFault } from './updates';

const NAME = 'ResourceGraphDefinition';
const INSTANCE_LABEL = 'kro.run/instance-id';
const RGD = { group: 'kro.run', kind: NAME };

/**
 * The conditions that make a definition Active, under their names in each kro release, and the fault if one is not
 * True.
 */
const STAGES = [
  {
    types: ['GraphAccepted', 'ResourceGraphAccepted', 'GraphVerified'],
    fault: 'kro has not accepted its graph',
  },
  {
    types: ['KindReady', 'CustomResourceDefinitionSynced'],
    fault: 'kro has not applied its CRD',
  },
  {
    types: ['ControllerReady', 'ReconcilerReady'],
    fault: 'kro has not started its controller',
  },
];

function faultIn(conditions: Condition[]): string | undefined {
  if (conditions.length === 0) return 'kro has not reconciled it';
  const statusOf = (types: string[]) =>
    types
      .map(type => conditions.find(condition => condition.type === type))
      .find(Boolean)?.status;
  const stages = STAGES.map(({ types, fault }) => ({
    fault,
    status: statusOf(types),
  })).filter(({ status }) => status);
  const unmet =
    stages.find(({ status }) => status === 'False') ??
    stages.find(({ status }) => status !== 'True');
  if (unmet) return unmet.fault;
  // Ready is Unknown while a new revision compiles, and the definition stays Active.
  const ready = statusOf(['Ready']);
  return ready === 'False' || (stages.length === 0 && ready !== 'True')
    ? 'kro says that it is not ready'
    : undefined;
}

export const kro: Framework = {
  type: 'kro',
  definitionKind: RGD,
  definitionName: NAME,
  kinds: [RGD],
  essentialKinds: [RGD],
  isOptional: true,
  ownCrds: /^resourcegraphdefinitions\.kro\.run$|\.internal\.kro\.run$/,
  mentions: /\bkind["']?\s?:\s{0,8}["']?ResourceGraphDefinition\b/,
  composes: true,
  keepsInstances: true,
  installedConditions: ['Ready'],
  controller: {
    name: 'kro',
    labels: { 'app.kubernetes.io/name': 'kro' },
    childLabel: INSTANCE_LABEL,
    // The chart's two modes, under any release name.
    isBoundBy: ({ role }) =>
      /\bkro\b/.test(role.name) &&
      /(?:-cluster-role|:controller)$/.test(role.name),
    verbs: ['get', 'list', 'watch', 'create', 'patch', 'delete'],
    aggregationLabel: 'rbac.kro.run/aggregate-to-controller',
    needsEveryGrant: true,
  },
  fieldManagers: /^kro$|^kro\.run\//,

  readDefinition: readGraphDefinition,
  updateFault,

  parentOf: ({ metadata }) => asString(at(metadata, 'labels', INSTANCE_LABEL)),
  isPaused: ({ metadata }) =>
    /^(?:suspended|disabled)$/i.test(
      asString(at(metadata, 'annotations', 'kro.run/reconcile')) ?? '',
    ),

  isAbsent(api, view) {
    if (view.definitionOf(api)?.definition.type === 'kro') return false;
    // kro leaves the CRD behind when its definition is deleted, so the CRD counts only where definitions were not read.
    const wereRead =
      !view.errorOf(RGD) &&
      (view.kind(RGD) !== undefined || view.resourcesOf(RGD).size > 0);
    return wereRead || plainCrds.isAbsent(api, view);
  },
  installFault(installed, view) {
    const fault = faultIn(installed.conditions);
    if (!fault) return notEstablishedFault(NAME, [], installed, view);
    return {
      message: `Its ${NAME} is installed, but ${fault}.`,
      action:
        installed.conditions.length > 0
          ? `read the ${NAME}'s conditions, and correct it.`
          : 'check that kro is running.',
      conditions: installed.conditions.filter(c => c.status !== 'True'),
    };
  },
};
