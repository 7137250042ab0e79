import { ConflictError } from '@backstage/errors';
import {
  nextStep,
  type RequestPreview,
} from 'backstage-plugin-api-readiness-common/internal';
import { HostError, UnconfirmedError } from '../../hosts/HostError';

type Failure = NonNullable<RequestPreview['failure']>;

export const OPEN_AGAIN =
  'open the form again, to start from what is in Git now.';
export const USE_GIT = 'make this change in Git.';

/** A failure that the requester can act on. It is returned in the response, and is not a server error. */
export class PublishFailure extends Error {
  constructor(
    readonly code: Failure['code'],
    cause: string,
    action: string,
  ) {
    super(`${cause} ${nextStep('Requester', action).next}`);
  }
}

/** @throws the error itself, if it is unexpected. */
export function asFailure(error: unknown): Failure {
  if (error instanceof PublishFailure)
    return { code: error.code, message: error.message };
  if (error instanceof ConflictError)
    return asFailure(new PublishFailure('changed', error.message, OPEN_AGAIN));
  if (!(error instanceof HostError)) throw error;
  return {
    code: error instanceof UnconfirmedError ? 'unconfirmed' : 'host',
    message: error.explanation,
  };
}
