import {
  nextStep,
  type Finding,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import { deliveryStep } from '../../ecosystems/delivery/wording';
import { unique } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import { diagnoseSetup } from '../diagnoseSetup';
import type { PackageState } from '../packages';
import type { Check, CheckContext } from '../types';
import { isStarting, startingFinding, troubleDetails } from './packageSteps';

function faultOf(state: PackageState | undefined): string {
  if (state?.running) return 'is not healthy';
  return state?.isInstalled ? 'has no active revision' : 'is not installed';
}

/** A Configuration runs nothing. What it has installed keeps serving while its upgrade is stuck. */
const isAvailable = (state: PackageState | undefined) =>
  state?.healthy || (state?.kind === 'Configuration' && state.isInstalled);

function unavailableFinding(names: string[], context: CheckContext): Finding {
  const { packages, team } = context;
  const states = names.flatMap(name => packages.find(name) ?? []);
  const isAbsent = states.every(({ isInstalled }) => !isInstalled);
  const awaited = names.map(name =>
    deliveryStep(packages.find(name)?.delivery, team, name),
  );
  // The step is to wait only if every package is being rolled out.
  const step =
    awaited.find(found => found?.actor) ??
    (awaited.every(Boolean) ? awaited[0] : undefined);
  const diagnosed = diagnoseSetup(
    troubleDetails(states),
    {
      otherwise: `${isAbsent ? 'install' : 'restore an active, healthy revision of'} ${listOf(names)}.`,
    },
    context,
  );
  return {
    code: 'package-unavailable',
    effect: 'blocks',
    message: `It needs ${listOf(names.map(name => `${name}, which ${faultOf(packages.find(name))}`))}.`,
    ...(step ? { ...step, details: diagnosed.details } : diagnosed),
  };
}

export const packageUnavailable: Check = context => {
  const { needs, packages, previous } = context;
  const unavailable = needs.filter(
    name => packages.isKnown(name) && !isAvailable(packages.find(name)),
  );
  if (unavailable.length === 0) return [];
  const failed = unavailable.filter(
    name => !isStarting(packages.find(name), context),
  );
  if (failed.length > 0) return [unavailableFinding(failed, context)];
  const finding = startingFinding(
    unavailable.flatMap(name => packages.find(name) ?? []),
  );
  // A new error or a new revision resets the time, and neither is a recovery.
  const hadFailed = previous?.findings.some(
    ({ code, details }) => code === 'package-unavailable' && details,
  );
  return [hadFailed ? unavailableFinding(unavailable, context) : finding];
};

/** A pin can be matched to a package by its image, but a Composition must call a function by its installed name. */
export const packageMisnamed: Check = ({ api, view, packages, team }) =>
  unique(frameworkOf(api).packagesNeeded?.(api, view) ?? []).flatMap(name => {
    const { installedAs = name } = packages.find(name) ?? {};
    if (installedAs === name) return [];
    return {
      code: 'package-unavailable',
      effect: 'blocks',
      message: `It calls ${name}, which is installed only under the name ${installedAs}.`,
      ...nextStep(
        team,
        `call it ${installedAs} in the Composition, or install it as ${name}.`,
      ),
    };
  });
