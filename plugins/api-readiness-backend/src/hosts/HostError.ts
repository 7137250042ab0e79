import {
  nextStep,
  type NextStep,
} from 'backstage-plugin-api-readiness-common/internal';

export const OPERATOR = 'Portal operator';
const TRY_AGAIN = nextStep('Requester', 'try again in a few minutes.');

/** A request that failed. The message is a clause, such as "GitHub answered 403". */
export class HostError extends Error {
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
}
