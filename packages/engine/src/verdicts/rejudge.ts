// Judges an API by another register, from what was stored. It needs none of the estate's objects.
import {
  ownerParty,
  type Instance,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi } from '../repository/types';
import type { Cause } from './causes/moduleCauses';
import { REGISTER_CHECKS } from './checks';
import { failuresByCause } from './failuresByCause';
import { defectsShownBy } from './instances';
import { byName, cohortKey, InstanceSet, isSince } from './InstanceSet';
import { findPackage, runsFix } from './packages';
import type { EstateAssessment, Grounds, RulingContext } from './types';
import { byPrecedence, foundBy, improvesUnseen, rule } from './verdict';

export interface StoredJudgement extends Pick<EstateAssessment, 'packages'> {
  readiness: Readiness;
  grounds: Grounds;
  /** The API's instances that are not healthy. */
  unhealthy: Instance[];
}

function restore(
  api: PlatformApi,
  { readiness, grounds, packages, unhealthy }: StoredJudgement,
): Pick<RulingContext, 'instances' | 'revisions' | 'packages'> {
  const counts = { ...new InstanceSet().counts, ...readiness.instances };
  const size = Object.values(counts).reduce((sum, count) => sum + count, 0);
  // Instances that can no longer be listed stay stored, and do not count.
  const notable = (size > 0 ? unhealthy : [])
    .map(one => ({ ...one, observedDefects: defectsShownBy(one, api) }))
    .sort(byName);
  const find = (name: string) => findPackage(packages, name);
  return {
    instances: {
      counts,
      size,
      notable,
      settling: new Set(notable.filter(({ isSettling }) => isSettling)),
      hasProofSince: time => isSince(grounds.newestProof, time),
    },
    revisions: {
      ...grounds,
      isCurrent: choice => !grounds.outdated.includes(cohortKey(choice)),
    },
    packages: {
      find,
      isKnown: () => !grounds.unread.includes('packages'),
      runsFixOf: defect => runsFix(defect, find),
    },
  };
}

/**
 * The readiness that `api` would have. Undefined if that depends on something that could not be read.
 *
 * @param api - With only the defects that apply to the estate.
 */
export function rejudge(
  api: PlatformApi,
  stored: StoredJudgement,
  dependencies: RulingContext['dependencies'],
  causes: readonly Cause[],
): Readiness | undefined {
  const { readiness, grounds } = stored;
  const restored = restore(api, stored);
  const context: RulingContext = {
    ...restored,
    api,
    // It only goes into the ids of incidents, which decide no verdict.
    estateId: '',
    team: ownerParty(api.settings.owner),
    causes,
    failures: failuresByCause(restored.instances, causes),
    dependencies,
  };
  const found = [
    ...readiness.findings
      .map((finding, index) => ({ by: grounds.foundBy[index], finding }))
      .filter(({ by }) => !REGISTER_CHECKS.some(({ name }) => name === by)),
    ...REGISTER_CHECKS.flatMap(check => foundBy(check, context)),
  ].sort(byPrecedence);
  const { deciding, ...ruling } = rule(found, context);
  // A fix in a package that cannot be read makes the verdict unknown, and the action may add or remove such a fix.
  const mayRestOnPackages =
    grounds.unread.includes('packages') &&
    (ruling.verdict === 'unknown' ||
      api.registeredDefects.some(({ fixedIn }) => fixedIn));
  const isInDoubt =
    (mayRestOnPackages && ruling.verdict !== 'blocked') ||
    improvesUnseen(ruling.verdict, readiness, context, grounds);
  if (isInDoubt) return undefined;
  return {
    ...ruling,
    instances: readiness.instances,
    findings: found.map(({ finding }) => ({
      ...finding,
      isDeciding: finding === deciding,
    })),
  };
}
