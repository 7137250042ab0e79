import type { LoggerService } from '@backstage/backend-plugin-api';
import { InputError, ResponseError } from '@backstage/errors';
import {
  describeReason,
  markdownText,
  type PreflightResult,
} from 'backstage-plugin-api-readiness-common/internal';

/** Replaces the stack with one line. The task's page shows the message, and its log would repeat it with the stack. */
export function withoutStack<T extends Error>(error: T, logLine: string): T {
  error.stack = logLine;
  return error;
}

export function enforce(
  { allowed, reasons }: PreflightResult,
  logger: LoggerService,
): void {
  for (const reason of reasons.filter(({ effect }) => effect === 'warns'))
    logger.info(`Warning: ${describeReason(reason)}`);
  if (allowed) return;
  const blocking = reasons.filter(({ effect }) => effect === 'blocks');
  const refusals = blocking.map(
    reason => `(${reason.code}) ${describeReason(reason)}`,
  );
  throw withoutStack(
    new InputError(`The request is refused. ${refusals.join(' ')}`),
    `Stopped by the preflight: ${[...new Set(blocking.map(({ code }) => code))].join(', ')}`,
  );
}

export const noRepository = (estate: string) =>
  `No repository is set for ${markdownText(estate)}. Commit this manifest, or apply it yourself.`;

/** Rethrows with the backend's message, instead of "Request failed with 403". */
export function rethrowPlainly(error: unknown): never {
  if (!(error instanceof ResponseError)) throw error;
  throw withoutStack(
    new Error(error.cause.message),
    `API Readiness answered ${error.statusCode}`,
  );
}
