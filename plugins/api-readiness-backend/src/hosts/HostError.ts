import { ConflictError } from '@backstage/errors';
import {
  nextStep,
  type NextStep,
} from 'backstage-plugin-api-readiness-common/internal';

export const OPERATOR = 'Portal operator';
const TRY_AGAIN = nextStep('Requester', 'try again in a few minutes.');

/** A request that failed. The message is a clause, such as "GitHub answered 403". */
export class HostError extends Error {
  /** What the host answered, if it did. */
  response?: Response;

  constructor(
    message: string,
    /** A retry may succeed. */
    readonly isTemporary: boolean,
    /** Who acts, and how. */
    readonly remedy: NextStep = isTemporary
      ? TRY_AGAIN
      : nextStep(OPERATOR, "check the portal's integration for this host."),
  ) {
    super(message);
  }

  /** The message for the user whose action failed. */
  get explanation(): string {
    return `The Git host could not be used: ${this.message}. ${this.remedy.next}`;
  }
}

/** The branch exists, with other changes than those that were proposed. */
export class BranchTakenError extends ConflictError {}

/** The host did not confirm a write, so the pull request may be open, or only its branch may exist. */
export class UnconfirmedError extends HostError {
  get explanation(): string {
    return `The pull request is not confirmed: ${this.message}. The portal will look for the pull request, finish opening it if needed, and show its link. Sending the change again is safe, and opens no duplicate.`;
  }
}

/** Whether the host gave a definite refusal, as opposed to a timeout, a server error or a rate limit. */
export const isRefusal = (error: unknown): boolean =>
  error instanceof HostError && !error.isTemporary;

/** For `catch`: gives undefined for this status, and throws any other error. */
export const unlessStatus =
  (status: number) =>
  (error: unknown): undefined => {
    if (error instanceof HostError && error.response?.status === status)
      return undefined;
    throw error;
  };

export const unexpectedResponse = () =>
  new HostError(
    'the host sent an unexpected response',
    false,
    nextStep(OPERATOR, "check the integration's apiBaseUrl."),
  );
