import type { AuditorService } from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import type {
  Proposal,
  RequestSourceQuery,
} from 'backstage-plugin-api-readiness-common';
import { OVERRIDE_DENIED } from './override';
import { identityOf, type OverrideAttempt } from './RequestService';

/** An audit event that names the operation and the instance. It never holds the manifest or a token. */
export function requestEvent(
  eventId: string,
  asked: RequestSourceQuery | Proposal,
): { eventId: string; meta: Record<string, string> } {
  const { operation, request }: Partial<Proposal> = asked;
  const { name, namespace } = asked.name
    ? asked
    : (identityOf(request)?.metadata ?? asked);
  const texts = {
    operation,
    api: asked.api,
    estate: asked.estate,
    namespace,
    name,
  };
  // A longer text is not a name, and cutting it could split a secret before it is redacted.
  const meta = Object.fromEntries(
    Object.entries(texts).flatMap(([key, text]) =>
      text && text.length <= 253 ? [[key, text]] : [],
    ),
  );
  return { eventId, meta };
}

export async function auditOverride(
  auditor: AuditorService,
  override: OverrideAttempt | undefined,
): Promise<void> {
  if (!override) return;
  const event = await auditor.createEvent({
    eventId: 'request-override',
    severityLevel: 'high',
    meta: override.details,
  });
  await (override.isDenied
    ? event.fail({ error: new NotAllowedError(OVERRIDE_DENIED.message) })
    : event.success());
}
