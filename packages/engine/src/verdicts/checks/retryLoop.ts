import {
  countOf,
  nextStep,
  type InstanceNode,
} from 'backstage-plugin-api-readiness-common/internal';
import { rowOf } from '../../ecosystems/health/rows';
import { unique } from '../../util/json/values';
import { memoize } from '../../util/runtime/memoize';
import { evidenceAt, groupEvidence } from '../details';
import type { Check } from '../types';

/** Client errors, less the three that a retry can cure: 408, 409 and 429. */
const CODE = '(?:40[0-7]|41[0-7]|42[1-68]|431|451)';
const PHRASE =
  '(?:bad ?request|unauthori[sz]ed|unauthenticated|payment|forbidden|permission ?denied|access ?denied|not ?found|method not|not acceptable|gone|precondition|unprocessable|unsupported|invalid)';

/** A bare number is as often a port, a size or part of a name, so it has to be called a status. */
const REFUSAL = new RegExp(
  [
    `\\b(?:status(?:[ _]?code)?|code|http(?:/[\\d.]+)?|error|response|returned|responded with)[ :="'(]{0,4}${CODE}(?![\\w.-]\\d|\\w)`,
    `(?<![\\w.:/-])${CODE}[ :,(-]{1,3}${PHRASE}`,
    `${PHRASE} \\(${CODE}\\)`,
    `\\[${CODE}\\]`,
    `^${CODE}[ :]`,
  ].join('|'),
  'i',
);

/**
 * AWS reports a rate limit as 400, and GitHub as 403. Each pattern has a space or a capital, so it cannot match an
 * object's name.
 */
const RATE_LIMIT =
  /[Rr]ate (?:limit|exceeded)|Throttl(?:ing|ed)|(?:Request|[Rr]ate)LimitExceeded|Too ?Many ?Requests/;

export const isRefusal = memoize(
  message => REFUSAL.test(message) && !RATE_LIMIT.test(message),
);

/** How to stop an object's controller from retrying it, if that is known. */
const pauseOf = ({ role, group = '', kind }: InstanceNode) =>
  role === 'managed'
    ? 'annotation crossplane.io/paused'
    : rowOf({ group, kind })?.pause;

export const retryLoop: Check = ({ instances, clock, team, causes }) => {
  const evidence = instances.notable
    .filter(instance => instance.state === 'failing')
    .flatMap(instance => {
      const node = instance.nodes.findLast(
        ({ state, message, errorSince, isTerminal }) =>
          state === 'error' &&
          !isTerminal &&
          clock.hasLasted(errorSince, clock.graceMinutes * 60_000) &&
          isRefusal(message ?? ''),
      );
      return node ? [evidenceAt(instance, node)] : [];
    });
  if (evidence.length === 0) return [];
  const [pause, ...otherWays] = unique(
    evidence.map(({ node }) => node && pauseOf(node)),
  );
  return [
    {
      code: 'retry-loop',
      effect: 'notice',
      message: `${countOf(evidence.length, 'instance keeps', 'instances keep')} retrying a refused call. No retry will fix it, and each one reaches the vendor.`,
      ...nextStep(
        team,
        `${pause && otherWays.length === 0 ? `pause the refused object (${pause}) until the cause is fixed` : 'fix the cause, or delete the refused object'}. The portal keeps its error, under Evidence.`,
      ),
      ...groupEvidence(evidence, causes),
    },
  ];
};
