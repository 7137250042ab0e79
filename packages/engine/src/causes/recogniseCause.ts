import type { Actor } from 'backstage-plugin-api-readiness-common/internal';
import { withoutPasswords } from './denials/echo';
import { normalise } from './denials/normalise';
import { matchCause, type Cause, type MatchedCause } from './table';

/** Why an error happened, and who can remove the cause. */
export interface RecognisedCause extends Omit<MatchedCause, 'actor'> {
  /** Absent if the error does not show who has to act. */
  actor?: Actor;
  /** The same for errors that one fix would end, whichever instance they are about. */
  key: string;
  /** The summary and the action without any name from the error. Anyone may read these. */
  general: { summary: string; action: string };
}

/** @param error - Redacted already. */
export function recogniseCause(
  error: string,
  moduleCauses: readonly Cause[],
): RecognisedCause | undefined {
  const cause = matchCause(withoutPasswords(normalise(error)), moduleCauses);
  return (
    cause && {
      ...cause,
      key: `${cause.id} ${cause.summary}`,
      general: {
        summary: `The cause is ${cause.id}.`,
        action: 'Follow the advice in the details.',
      },
    }
  );
}
