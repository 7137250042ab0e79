import {
  nextStep,
  shortVersion,
  type EstatePackage,
  type NextStep,
} from 'backstage-plugin-api-readiness-common/internal';
import { deliveryStep } from '../../ecosystems/delivery/wording';
import {
  compareImages,
  hasFix,
  isTemplated,
  parseImage,
} from '../../model/images';
import type { RegisterDefect } from '../../repository/register/schema';

import type { RulingContext } from '../types';

/** "the pinned digest (sha256:…)". */
export function describePin(pinned: string): string {
  return `the pinned ${parseImage(pinned).digest ? 'digest' : 'version'} (${shortVersion(pinned)})`;
}

/**
 * The step that gets an estate onto its pin. The estate may already request that version, and have failed to start
 * it.
 */
export function rolloutStep(
  { name, requested, running }: EstatePackage,
  pinned: string,
): string {
  if (requested && compareImages(pinned, requested) === 'current') {
    return `find out why ${name} has not started at ${describePin(pinned)}, which the estate already asks for.`;
  }
  return `${running ? `move ${name} to` : `install ${name} at`} ${describePin(pinned)}.`;
}

/** The step that removes a defect from an estate. */
export function stepToFix(
  { fixedIn, upstream, vendor = 'the vendor' }: RegisterDefect,
  { packages, team }: RulingContext,
): NextStep {
  if (!fixedIn) {
    if (upstream?.status === 'filed')
      return nextStep(
        team,
        `follow the report to ${vendor}, and record the fix in the register when it comes.`,
      );
    return nextStep(
      team,
      `find a way round it${upstream?.status === 'wont-file' ? '' : ` or report it to ${vendor}`}, and record the fix in the register.`,
    );
  }
  const state = packages.find(fixedIn.package);
  if (
    state?.pinned &&
    !isTemplated(state.pinned) &&
    hasFix(state.pinned, fixedIn)
  )
    return (
      deliveryStep(
        state.delivery,
        team,
        `${state.name} at ${describePin(state.pinned)}`,
      ) ?? nextStep(team, rolloutStep(state, state.pinned))
    );
  const { unknown, unfixed = [] } = fixedIn.order ?? {};
  if (unknown && state?.pinned && !unfixed.includes(state.pinned))
    return nextStep(team, unknown.remedy);
  return nextStep(
    team,
    `pin a version of ${fixedIn.package} that ${fixedIn.since ? 'has the fix' : 'the register lists as fixed'}, and roll it out.`,
  );
}
