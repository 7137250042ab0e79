import {
  countOf,
  effectSchema,
  nextStep,
  nextStepOf,
  type Finding,
  type Readiness,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../ecosystems';

import { listOf } from '../util/strings/phrases';
import { CHECKS } from './checks';
import { blindSpots, needsEvents } from './checks/unreadable';
import { groundsOf } from './grounds';
import { InstanceSet } from './InstanceSet';
import { whyNotInstalled } from './notInstalled';
import type { Check, CheckContext, Grounds, RulingContext } from './types';

interface VerdictResult extends Pick<
  Readiness,
  'verdict' | 'reason' | 'next' | 'step'
> {
  deciding?: Finding;
}

const because = (verdict: Verdict, deciding: Finding): VerdictResult => ({
  verdict,
  reason: deciding.message,
  ...nextStepOf(deciding),
  deciding,
});

/** The last verdict that was not unknown, to show while the estate cannot be read. */
export function lastKnownOf(
  readiness: Readiness | undefined,
): Readiness['lastKnown'] {
  if (!readiness?.observedAt || readiness.verdict === 'unknown')
    return readiness?.lastKnown;
  return {
    verdict: readiness.verdict,
    reason: readiness.reason,
    observedAt: readiness.observedAt,
  };
}

function unproven(
  { api, instances, revisions, team }: RulingContext,
  findings: Finding[],
): VerdictResult {
  const unprovable = findings.find(
    ({ code }) => code === 'status-not-offered' || code === 'health-unknown',
  );
  if (unprovable) return because('unproven', unprovable);
  const { progressing } = instances.counts;
  if (revisions.outdatedHealthy > 0 && progressing === 0)
    return {
      verdict: 'unproven',
      reason: `A new request would get ${listOf(revisions.latest)}, which no healthy instance runs. ${countOf(revisions.outdatedHealthy, 'healthy instance runs', 'healthy instances run')} another.`,
      ...nextStepOf(
        nextStep(
          team,
          'move one instance to it, or request a new one, and see that it becomes healthy.',
        ),
      ),
    };
  const { cautions = [] } = api.knowledge;
  const caution = cautions.find(({ field }) => !field) ?? cautions.at(0);
  const lead = caution
    ? `${caution.record} warns against ${caution.field ? `setting ${caution.field}` : 'using it'}, and`
    : 'It has no known problems, but';
  if (progressing > 0) {
    return {
      verdict: 'unproven',
      reason: `${lead} ${countOf(progressing, 'instance is', 'instances are')} still on the way to ready.`,
      ...nextStep('No action yet', 'wait for it to settle.'),
    };
  }
  return {
    verdict: 'unproven',
    reason: `${lead} ${instances.size === 0 ? 'it has no instance here' : 'no instance here is seen to be healthy'}.`,
    ...nextStepOf(
      nextStep(
        team,
        caution
          ? `resolve ${caution.record}, or settle its caution in the register if it no longer holds.`
          : 'request one instance here, and see that it becomes healthy.',
      ),
    ),
  };
}

function usable({
  instances,
  revisions,
}: RulingContext): VerdictResult | undefined {
  const settling = [...instances.settling].filter(one =>
    revisions.isCurrent(one),
  ).length;
  const healthy = revisions.provenBy - settling;
  const sentences = [
    healthy > 0 &&
      `${countOf(healthy, 'instance is', 'instances are')} healthy.`,
    settling > 0 &&
      `${countOf(settling, 'instance was', 'instances were')} healthy until a moment ago. A new error counts if it lasts two minutes.`,
  ].filter(Boolean);
  return sentences.length > 0
    ? { verdict: 'usable', reason: sentences.join(' ') }
    : undefined;
}

/** A finding, with the name of its check. */
export interface Found {
  by: string;
  finding: Finding;
}

export const foundBy = <Context>(
  check: (context: Context) => Finding[],
  context: Context,
  by = check.name,
): Found[] => check(context).map(finding => ({ by, finding }));

const MODULES = 'modules';
const ORDER = [blindSpots.name, ...CHECKS.map(({ name }) => name), MODULES];

/** The most severe first, and then in the order of the checks. */
export const byPrecedence = (a: Found, b: Found): number =>
  effectSchema.options.indexOf(a.finding.effect) -
    effectSchema.options.indexOf(b.finding.effect) ||
  ORDER.indexOf(a.by) - ORDER.indexOf(b.by);

/** @param found - Sorted by precedence. */
export function rule(found: Found[], context: RulingContext): VerdictResult {
  const findings = found.map(({ finding }) => finding);
  const blind = found.find(({ by }) => by === blindSpots.name);
  const withEffect = (effect: Finding['effect']) =>
    findings.find(finding => finding.effect === effect);
  const [blocking, degrading] = [withEffect('blocks'), withEffect('degrades')];
  if (blocking) return because('blocked', blocking);
  if (blind) return because('unknown', blind.finding);
  if (degrading) return because('degraded', degrading);
  // No instance has been through what is still being installed.
  const installing = findings.find(({ code }) => code === 'installing');
  if (installing) return because('unproven', installing);
  const result = usable(context) ?? unproven(context, findings);
  const stuck = findings.find(({ code }) => code === 'delivery-stuck');
  return { ...result, ...(stuck && nextStepOf(stuck)) };
}

const RANK: Partial<Record<Verdict, number>> = {
  blocked: 0,
  degraded: 1,
  unproven: 2,
  usable: 2,
};

/** Whether the verdict would improve only because some instances have become unreadable. */
export function improvesUnseen(
  verdict: Verdict,
  previous: Readiness | undefined,
  context: RulingContext,
  { unread }: Grounds,
): boolean {
  const last =
    previous?.verdict === 'unknown'
      ? previous.lastKnown?.verdict
      : previous?.verdict;
  if (!last || (RANK[verdict] ?? -1) <= (RANK[last] ?? Infinity)) return false;
  return (
    unread.includes('trees') ||
    (unread.includes('events') && needsEvents(context))
  );
}

export function judgeApi(
  context: CheckContext,
  moduleChecks: Check,
): [Readiness, Grounds?] {
  const { api, view, previous } = context;
  if (frameworkOf(api).isAbsent(api, view)) {
    return [
      {
        verdict: 'not-installed',
        ...whyNotInstalled(context),
        instances: new InstanceSet().counts,
      },
    ];
  }

  const found = [
    ...[blindSpots, ...CHECKS].flatMap(check => foundBy(check, context)),
    ...foundBy(moduleChecks, context, MODULES),
  ].sort(byPrecedence);
  const findings = found.map(({ finding }) => finding);
  const grounds = groundsOf(
    context,
    found.map(({ by }) => by),
  );
  const ruled = rule(found, context);
  const unread = findings.find(finding => finding.code === 'unreadable');
  const { deciding, ...ruling } =
    unread && improvesUnseen(ruled.verdict, previous, context, grounds)
      ? because('unknown', unread)
      : ruled;
  const readiness = {
    ...ruling,
    findings: findings.map(finding =>
      finding === deciding ? { ...finding, isDeciding: true } : finding,
    ),
    instances: view.errorOf(api) ? {} : context.instances.counts,
    lastKnown: ruling.verdict === 'unknown' ? lastKnownOf(previous) : undefined,
  };
  return [readiness, grounds];
}
