import { memoize } from '../../util/runtime/memoize';
import { denialAsCause } from './denials/denialAsCause';
import { readError } from './readError';
import type { Cause, RecognisedCause } from './table';

export type { RecognisedCause };

type Recogniser = (error: string) => RecognisedCause | undefined;

function recogniserOf(moduleCauses: readonly Cause[]): Recogniser {
  return memoize(error => {
    const { cause, explanation } = readError(error, text => text, moduleCauses);
    return cause ?? denialAsCause(explanation);
  });
}

const builtIn = recogniserOf([]);
const recognisers = new WeakMap<readonly Cause[], Recogniser>();

/**
 * What `explain` says of an error, in short: a row of the table, or a denial whose authority is known.
 *
 * @param error - Redacted already.
 * @param moduleCauses - Answers are cached for as long as this very list is passed.
 */
export function recogniseCause(
  error: string,
  moduleCauses: readonly Cause[],
): RecognisedCause | undefined {
  if (moduleCauses.length === 0) return builtIn(error);
  const recognise = recognisers.get(moduleCauses) ?? recogniserOf(moduleCauses);
  recognisers.set(moduleCauses, recognise);
  return recognise(error);
}
