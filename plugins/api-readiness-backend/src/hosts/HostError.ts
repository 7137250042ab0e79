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
    /** Asking again later may work. */
    readonly isTemporary: boolean,
    /** Who acts, and how. */
    readonly remedy: NextStep = isTemporary
      ? TRY_AGAIN
      : nextStep(OPERATOR, "check the portal's integration for this host."),
  ) {
    super(message);
  }

  /** For the user whose work it stopped. */
  get explanation(): string {
    return `The Git host could not be used: ${this.message}. ${this.remedy.next}`;
  }
}

/** The branch exists, with other changes than those that were proposed. */
export class BranchTakenError extends ConflictError {}

/** The host gave no clear answer to a write, so the pull request may be open, or half made. */
export class UnconfirmedError extends HostError {
  get explanation(): string {
    return `The pull request is not confirmed: ${this.message}. The portal will find it or finish it, and then show its link. Sending it again is safe, and opens no second one.`;
  }
}

/** The host answered, so asking it more will not mean another wait. */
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
