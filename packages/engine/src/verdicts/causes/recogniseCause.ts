import type { Authority } from 'backstage-plugin-api-readiness-common/internal';
import { memoize } from '../../util/runtime/memoize';
import { errorPattern, GAP } from '../../util/strings/errorPattern';
import type { Cause } from './moduleCauses';
import { explanationOf, readError } from './readError';
import { NO_SIGN_OF_DENIAL } from './rules';
import { GENERAL_BY_AUTHORITY } from './rules/authorities';
import type { Explanation, General, RecognisedCause } from './types';
import { hasEveryGroup, say, withoutNames, type Match } from './wording';

type Names = (string | undefined)[];

/** A cause's key, given the names that are the failing instance's own. */
type KeyOf = (names: Names) => string;
type Recogniser = (
  error: string,
) => (Omit<RecognisedCause, 'key'> & { keyOf: KeyOf }) | undefined;

/** Here the rule to change belongs to the target, such as a role's trust policy. Elsewhere the target is the instance's own. */
const DECIDED_BY_TARGET: Authority[] = ['aws-sts', 'vault', 'filesystem'];

const keyPart = (text: string, names: Names) =>
  errorPattern(text, names).replaceAll(GAP, '');

function denialKey(denial: Explanation): string {
  const { authority, verb, action = verb, name, target, cause = '' } = denial;
  return JSON.stringify([
    authority,
    // A role's session gets a new name each time that it is assumed.
    denial.identity?.replace(/(:assumed-role\/[^/]+)\/.*/, '$1'),
    action,
    denial.apiGroup,
    denial.resource,
    denial.subresource,
    !action || DECIDED_BY_TARGET.includes(authority) ? target : undefined,
    action ? undefined : keyPart(cause, [name]),
  ]);
}

function failureKey(match: Match, text: string): KeyOf {
  const {
    id,
    summary,
    fix,
    general,
    isPerInstance,
    key = `${summary} ${fix}`,
  } = match.advice;
  // Without the names that tell two causes apart, only errors that read alike are known to be one.
  const isKnown = !isPerInstance && (!general || hasEveryGroup(key, match));
  return names =>
    `${id} ${say(key, match)}${isKnown ? '' : keyPart(text, names)}`;
}

function recogniserOf(moduleCauses: readonly Cause[]): Recogniser {
  return memoize(error => {
    const {
      text,
      matches: [match],
    } = readError(error, same => same, moduleCauses);
    const { id, authority, actor, isPerInstance, isPerApi } = match.advice;
    const general =
      match.advice.general ??
      (id ? withoutNames(match.advice) : GENERAL_BY_AUTHORITY[authority]);
    if (!general) return undefined;
    const explanation = explanationOf(match);
    return {
      id: id ?? authority,
      actor,
      summary: explanation.summary,
      action: explanation.fix,
      isPerInstance,
      isPerApi,
      general,
      keyOf: id ? failureKey(match, text) : () => denialKey(explanation),
    };
  });
}

const builtIn = recogniserOf([]);
const recognisers = new WeakMap<readonly Cause[], Recogniser>();

/**
 * What `explain` says of an error, in short: a known failure, or a denial whose authority is known.
 *
 * @param error - Redacted already.
 * @param moduleCauses - Answers are cached for as long as this very list is passed.
 * @param names - The failing instance's own names, which do not tell one cause from another.
 */
export function recogniseCause(
  error: string,
  moduleCauses: readonly Cause[],
  names: Names = [],
): RecognisedCause | undefined {
  const recognise =
    moduleCauses.length === 0
      ? builtIn
      : (recognisers.get(moduleCauses) ?? recogniserOf(moduleCauses));
  recognisers.set(moduleCauses, recognise);
  const found = recognise(error);
  if (!found) return undefined;
  const { keyOf, ...cause } = found;
  return { ...cause, key: keyOf(names) };
}

/** What `explain` says of an error that has no recognised cause, unless it matches only a catch-all rule. */
export const hintOf = memoize((error): General | undefined => {
  const [match] = readError(error, same => same, []).matches;
  const { cause, summary, fix } = explanationOf(match);
  return match.advice === NO_SIGN_OF_DENIAL || match.advice.isWeak
    ? undefined
    : { summary: cause ?? summary, action: fix };
});
