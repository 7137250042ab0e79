import {
  nextStep,
  type Finding,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import type { Controller } from '../../ecosystems/types';
import { DEPLOYMENT } from '../../estates/workloads';
import { objectKey } from '../../model/EstateView';
import type { ObservedOf } from '../../model/observation';
import { fingerprint } from '../../util/json/fingerprint';
import { evidenceAt, groupEvidence } from '../details';
import { ERROR_GRACE_PERIOD } from '../trees/judgeTree';
import type { Check, CheckContext } from '../types';

export const NOT_RUNNING = 'controller-not-running';
const NOT_RECONCILING = 'controller-not-reconciling';

const frameworkIn = ({ api, installed }: CheckContext) =>
  frameworkOf(installed?.definition ?? api);

/** Anyone can copy the labels. Where RBAC is known, only a Deployment with the controller's ServiceAccount counts. */
function deploymentsOf(context: CheckContext): ObservedOf<'controller'>[] {
  const { api, view, access } = context;
  const { type, controller } = frameworkIn(context);
  const labelled = view.all('controller').filter(one => one.framework === type);
  if (!access || labelled.length === 0) return labelled;
  const accounts = access.rbac.bindings
    .filter(binding => !binding.namespace && controller?.isBoundBy(binding))
    .flatMap(({ subjects }) => subjects)
    .filter(({ kind }) => kind === 'ServiceAccount')
    .map(({ namespace, name }) => `${namespace}/${name}`)
    .concat(api.settings.controller?.serviceAccount ?? []);
  return labelled.filter(({ namespace, serviceAccount }) =>
    accounts.includes(`${namespace}/${serviceAccount}`),
  );
}

/** The controller's Deployments, if all of them are down. Empty if none was found. */
function downDeployments(context: CheckContext): ObservedOf<'controller'>[] {
  const { previous, clock } = context;
  // Each attempt at a repair renews the Deployment's times, and only a ready replica ends the block.
  const wasDown = previous?.findings.some(one => one.causeId === NOT_RUNNING);
  const deployments = deploymentsOf(context);
  const isDown = ({ state, downSince }: ObservedOf<'controller'>) =>
    state !== 'running' &&
    (wasDown ||
      clock.hasLasted(downSince, ERROR_GRACE_PERIOD) ||
      // kubectl leaves out `managedFields`, so nothing dates it.
      (state === 'scaled-to-zero' && !downSince));
  return deployments.every(isDown) ? deployments : [];
}

/** The instances that have had no status and no children for two minutes, if none that is as new has either. */
function untouchedInstances({ instances, view, clock }: CheckContext) {
  const untouched = [];
  let lastTouched = '';
  for (const instance of instances.notable) {
    const { createdAt = '', nodes } = instance;
    const root = view.resource(objectKey(nodes[0]));
    if (!root) continue;
    if (root.hasStatus || root.children.length + view.resourcesUnder(root).size)
      lastTouched = createdAt > lastTouched ? createdAt : lastTouched;
    else if (
      nodes[0].state === 'silent' &&
      clock.hasLasted(instance.createdAt, ERROR_GRACE_PERIOD)
    )
      untouched.push(instance);
  }
  return untouched.filter(
    ({ createdAt = '' }) =>
      createdAt > lastTouched && !instances.hasProofSince(createdAt),
  );
}

/** When the API's controller was first seen to do nothing. */
export function controllerDownSince(context: CheckContext): string | undefined {
  return [
    ...downDeployments(context).map(({ downSince }) => downSince),
    ...untouchedInstances(context).map(({ createdAt }) => createdAt),
  ].sort()[0];
}

const findingFor = (
  { name }: Controller,
  { estateId }: CheckContext,
): Pick<Finding, 'code' | 'effect' | 'actor' | 'incident'> => ({
  code: 'controller-down',
  effect: 'blocks',
  actor: 'platform',
  incident: fingerprint([estateId, 'controller-down', name]),
});

/** Every status stays as the controller last wrote it, so healthy instances prove nothing. */
export const controllerDown: Check = context => {
  const { controller } = frameworkIn(context);
  const down = downDeployments(context).map(deployment => ({
    ...deployment,
    fault: context.view.podFaultOf({ ...deployment, ...DEPLOYMENT }),
  }));
  if (!controller || down.length === 0) return [];
  const stateOf = ({ state, fault }: (typeof down)[number]) =>
    state === 'scaled-to-zero'
      ? 'is scaled to zero'
      : `has no ready Pod${fault ? ` (${fault.reason})` : ''}`;
  const unready = down.find(({ state }) => state === 'unready');
  return [
    {
      ...findingFor(controller, context),
      causeId: NOT_RUNNING,
      message: `${controller.name} is not running, so no request is acted on. Its Deployment ${stateOf(unready ?? down[0])}.`,
      ...nextStep(
        'Platform team',
        unready
          ? `get ${controller.name}'s Pod running again. Its events and its log say why it is not.`
          : `scale ${controller.name}'s Deployment up again.`,
      ),
      details: down.map(one => ({
        summary: `The Deployment ${one.namespace}/${one.name} ${stateOf(one)}`,
        error: one.fault?.message,
      })),
    },
  ];
};

/** This needs no sight of the Deployment, which a managed control plane hides. */
export const controllerIdle: Check = context => {
  const { controller } = frameworkIn(context);
  if (!controller || downDeployments(context).length > 0) return [];
  const untouched = untouchedInstances(context);
  if (untouched.length === 0) return [];
  return [
    {
      ...findingFor(controller, context),
      causeId: NOT_RECONCILING,
      message: `${controller.name} is not acting on new requests. The newest has had no status and no children for over two minutes.`,
      ...nextStep(
        'Platform team',
        `check that ${controller.name} is running, and restart it if its log shows no work.`,
      ),
      ...groupEvidence(untouched.map(one => evidenceAt(one, one.nodes[0]))),
    },
  ];
};
