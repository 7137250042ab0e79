import type { InstanceNode } from 'backstage-plugin-api-readiness-common';

/** Crossplane's and ACK's words for a reference to an object that is not ready yet. */
const WAITING =
  /referenced field was empty|no resources matched selector|referenced resource is not synced yet/;
/** A message that says what failed, but gives no cause. */
const GENERIC =
  /^(?:could not|cannot|unable to|failed to|error)\b[a-z ]*\.?$|\b(?:see|check) (?:the )?events\b|^Unsynced resources: [^:]*$/i;

/** Two writers raced, which the next reconciliation mends. */
export const isWriteConflict = (message = ''): boolean =>
  message.includes('the object has been modified');

export function isWaiting(message: string | undefined): boolean {
  return message !== undefined && WAITING.test(message);
}

/** A node's current error: its condition's message. Its newest Warning event is added only if the condition says little. */
export function errorTextOf({
  state,
  message,
  warnings,
}: InstanceNode): string | undefined {
  const event = warnings?.[0]?.message;
  if (!message || !event) return message ?? event;
  if (state === 'error' && !GENERIC.test(message)) return message;
  return event.includes(message) ? event : `${message}\n${event}`;
}
