import {
  nextStep,
  nextStepOf,
  type Finding,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import { deliveryStep } from '../ecosystems/delivery/wording';
import { installStuck } from './checks/deliveryStuck';
import {
  installStep,
  isStarting,
  namesOf,
  startingFinding,
} from './checks/packageSteps';
import type { CheckContext } from './types';

const REASON = 'It is not installed on this estate';

/** A Configuration that should bring the API, and has not. */
function configurationFinding(context: CheckContext): Finding | undefined {
  const { api, packages } = context;
  const all = packages.configurationsOf(api);
  const failed = all.filter(
    state => state.troubles.length > 0 && !isStarting(state, context),
  );
  if (failed.length > 0)
    return {
      code: 'package-unavailable',
      effect: 'blocks',
      message: `${REASON}, because Crossplane cannot install the Configuration ${namesOf(failed)}.`,
      ...installStep(failed, context),
    };
  const starting = all.filter(state => isStarting(state, context));
  if (starting.length === 0) return undefined;
  const finding = startingFinding(starting);
  return { ...finding, message: `${REASON} yet. ${finding.message}` };
}

/** Why an estate lacks an API, as far as its packages and GitOps objects show. */
export function whyNotInstalled(
  context: CheckContext,
): Pick<Readiness, 'reason' | 'next' | 'step' | 'findings'> {
  const { api, deliveries, team } = context;
  const deciding = configurationFinding(context);
  if (deciding)
    return {
      reason: deciding.message,
      ...nextStepOf(deciding),
      findings: [{ ...deciding, isDeciding: true }],
    };
  const stuck = installStuck(context);
  return {
    reason: `${REASON}.`,
    ...nextStepOf(
      stuck.at(0) ??
        deliveryStep(deliveries.ofDefinition(api), team, 'the definition') ??
        nextStep(team, 'install it here, if this estate should offer it.'),
    ),
    findings: stuck.map(finding => ({ actor: 'platform', ...finding })),
  };
}
