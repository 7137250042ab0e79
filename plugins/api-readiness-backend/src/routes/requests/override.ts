import {
  conclude,
  holdsSecret,
  preflight,
  type PreflightContext,
} from 'api-readiness-engine';
import {
  apiReadinessOverridePermission,
  isOverridable,
  type PreflightReason,
  type PreflightResult,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Access } from '../../permissions/Access';
import { findApi } from '../lookup';

export interface PreflightDecision {
  result: PreflightResult;
  isOverrideDenied: boolean;
}

export const OVERRIDE_DENIED: PreflightReason = {
  code: 'api-blocked',
  effect: 'blocks',
  message: `Only a member of the API's owner, with the permission ${apiReadinessOverridePermission.name}, may override this.`,
};
const SECRET_IN_REASON: PreflightReason = {
  code: 'credential-literal',
  effect: 'blocks',
  message:
    'The reason for the override holds a credential, and it would go into the pull request.',
};

/** Runs the preflight. If the caller gave a reason and something can be overridden, it asks `mayOverride`. */
export function preflightWithOverride(
  request: unknown,
  context: PreflightContext,
  reason: string | undefined,
  access: Pick<Access, 'mayOverride'>,
): PreflightDecision {
  const plain = preflight(request, context);
  const refuse = (because: PreflightReason) =>
    conclude(request, plain.api, [...plain.reasons, because], context.redact);
  if (reason && holdsSecret(reason, context.redact))
    return { result: refuse(SECRET_IN_REASON), isOverrideDenied: false };
  if (!reason || !plain.api || !plain.reasons.some(isOverridable))
    return { result: plain, isOverrideDenied: false };
  if (!access.mayOverride(findApi(context.platform, plain.api).settings.owner))
    return { result: refuse(OVERRIDE_DENIED), isOverrideDenied: true };
  return {
    result: preflight(request, { ...context, override: true }),
    isOverrideDenied: false,
  };
}
