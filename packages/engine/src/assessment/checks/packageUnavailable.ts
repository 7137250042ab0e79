import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { listOf } from '../../strings/phrases';
import { conditionDetails } from '../details';
import type { PackageState } from '../packages';
import type { Check } from '../types';

function faultOf(state: PackageState | undefined): string {
  if (state?.running) return 'is not healthy';
  return state?.isInstalled ? 'has no active revision' : 'is not installed';
}

export const packageUnavailable: Check = ({ needs, packages, team }) => {
  const unavailable = needs.filter(
    name => packages.isKnown(name) && !packages.find(name)?.healthy,
  );
  if (unavailable.length === 0) return [];
  const details = unavailable.flatMap(
    name => conditionDetails(name, packages.find(name)?.troubles ?? []) ?? [],
  );
  const isAbsent = unavailable.every(name => !packages.find(name)?.isInstalled);
  return [
    {
      code: 'package-unavailable',
      effect: 'blocks',
      message: `It needs ${listOf(unavailable.map(name => `${name}, which ${faultOf(packages.find(name))}`))}.`,
      ...nextStep(
        team,
        `${isAbsent ? 'install' : 'restore an active, healthy revision of'} ${listOf(unavailable)}.`,
      ),
      details: details.length > 0 ? details : undefined,
    },
  ];
};
