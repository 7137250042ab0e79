import {
  nextStep,
  nextStepOf,
  type SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import { errorMessage } from '../../util/json/values';
import { redactError } from '../../util/redaction/redact';
import { shorten } from '../../util/strings/phrases';
import { EstateSetupError } from './transport';

/** An API server's refusal, whether as a response or as an event in a watch. */
export class KubeError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly retryAfterSeconds?: number,
    /** The fields that the server found invalid. */
    readonly fields: string[] = [],
  ) {
    super(`${status}: ${message}`);
  }
}

/** The server is giving up a connection in good order. What it carried can be sent on another. */
export class ConnectionRetired extends Error {
  constructor() {
    super('The server gave up the connection.');
  }
}

export function hasStatusCode(error: unknown, ...statuses: number[]): boolean {
  return error instanceof KubeError && statuses.includes(error.status);
}

const MAX_RETRY_AFTER_SECONDS = 300;

/** How many milliseconds the server asked us to wait. */
export function retryAfterOf(error: unknown): number {
  return (
    1000 *
    Math.min(
      (error instanceof KubeError && error.retryAfterSeconds) || 0,
      MAX_RETRY_AFTER_SECONDS,
    )
  );
}

/** Says in plain words why something could not be read. The error itself goes in `detail`. */
export function describeFailure(error: unknown): SourceError {
  if (error instanceof EstateSetupError) {
    return {
      message: error.message,
      ...nextStepOf(error),
      detail: error.detail && redactError(error.detail),
    };
  }
  const detail = shorten(redactError(errorMessage(error)), 2000);
  if (hasStatusCode(error, 401)) {
    return {
      message: 'The API server does not accept our credentials (401).',
      ...nextStep('Portal operator', "renew the estate's credentials."),
      detail,
    };
  }
  if (hasStatusCode(error, 403)) {
    return {
      message: 'The API server denies us access (403).',
      ...nextStep(
        'Cluster administrator',
        'grant the role that `api-readiness rbac` now prints.',
      ),
      detail,
    };
  }
  return {
    message:
      error instanceof KubeError
        ? `The API server returned an error (${error.status}).`
        : 'The API server cannot be reached.',
    ...nextStep(
      'Cluster administrator',
      'check the API server, and the network path to it.',
    ),
    detail,
  };
}
