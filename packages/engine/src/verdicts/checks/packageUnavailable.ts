import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import { deliveryStep } from '../../ecosystems/delivery/wording';
import { unique } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import { conditionDetails } from '../details';
import type { PackageState } from '../packages';
import type { Check } from '../types';

function faultOf(state: PackageState | undefined): string {
  if (state?.running) return 'is not healthy';
  return state?.isInstalled ? 'has no active revision' : 'is not installed';
}

/** A Configuration runs nothing. What it has installed keeps serving while its upgrade is stuck. */
const isAvailable = (state: PackageState | undefined) =>
  state?.healthy || (state?.kind === 'Configuration' && state.isInstalled);

export const packageUnavailable: Check = ({ needs, packages, team }) => {
  const unavailable = needs.filter(
    name => packages.isKnown(name) && !isAvailable(packages.find(name)),
  );
  if (unavailable.length === 0) return [];
  const details = unavailable.flatMap(
    name => conditionDetails(name, packages.find(name)?.troubles ?? []) ?? [],
  );
  const isAbsent = unavailable.every(name => !packages.find(name)?.isInstalled);
  const awaited = unavailable.map(name =>
    deliveryStep(packages.find(name)?.delivery, team, name),
  );
  // The step is to wait only if every package is being rolled out.
  const step =
    awaited.find(found => found?.actor) ??
    (awaited.every(Boolean) ? awaited[0] : undefined);
  return [
    {
      code: 'package-unavailable',
      effect: 'blocks',
      message: `It needs ${listOf(unavailable.map(name => `${name}, which ${faultOf(packages.find(name))}`))}.`,
      ...(step ??
        nextStep(
          team,
          `${isAbsent ? 'install' : 'restore an active, healthy revision of'} ${listOf(unavailable)}.`,
        )),
      details: details.length > 0 ? details : undefined,
    },
  ];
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
