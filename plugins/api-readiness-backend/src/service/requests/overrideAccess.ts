import type {
  AuditorService,
  BackstageCredentials,
} from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import { apiReadinessOverridePermission } from 'backstage-plugin-api-readiness-common';
import type { Request } from 'express';
import type { Authorizer } from '../../permissions/Authorizer';
import { OVERRIDE_DENIED, type MayOverride } from './override';
import type { OverrideAttempt } from './RequestService';

/** Membership is checked here, so that no policy can grant an override to a non-member. */
export function mayOverrideAs(
  authorizer: Authorizer,
  credentials: BackstageCredentials,
): MayOverride {
  return async owner => {
    if (!owner) return false;
    const refs = (await authorizer.ownershipRefs(credentials)) ?? [];
    return (
      refs.includes(owner) &&
      authorizer.has(apiReadinessOverridePermission, credentials)
    );
  };
}

export async function auditOverride(
  auditor: AuditorService,
  override: OverrideAttempt | undefined,
  request: Request,
): Promise<void> {
  if (!override) return;
  const event = await auditor.createEvent({
    eventId: 'request-override',
    severityLevel: 'high',
    request,
    meta: override.details,
  });
  await (override.isDenied
    ? event.fail({ error: new NotAllowedError(OVERRIDE_DENIED.message) })
    : event.success());
}
