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
import { EVENT } from '../estates/kinds';
import { listOf } from '../util/strings/phrases';
import { CHECKS } from './checks';
import { blindSpots, needsEvents } from './checks/unreadable';
import { InstanceSet } from './InstanceSet';
import { whyNotInstalled } from './notInstalled';
import type { Check, CheckContext } from './types';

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
  { api, instances, revisions, team }: CheckContext,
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
}: CheckContext): VerdictResult | undefined {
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

function rule(
  findings: Finding[],
  blind: Finding[],
  context: CheckContext,
): VerdictResult {
  const withEffect = (effect: Finding['effect']) =>
    findings.find(finding => finding.effect === effect);
  const [blocking, degrading] = [withEffect('blocks'), withEffect('degrades')];
  if (blocking) return because('blocked', blocking);
  if (blind.length > 0) return because('unknown', blind[0]);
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
function improvesUnseen(
  verdict: Verdict,
  previous: Readiness | undefined,
  context: CheckContext,
): boolean {
  const { instances, view } = context;
  const last = lastKnownOf(previous)?.verdict;
  if (!last || (RANK[verdict] ?? -1) <= (RANK[last] ?? Infinity)) return false;
  if (view.errorOf(EVENT) && needsEvents(context)) return true;
  return instances.notable.some(({ nodes }) =>
    nodes.some(
      ({ state, vendor, group, kind }) =>
        state === 'unknown' &&
        (vendor || (group !== undefined && view.errorOf({ group, kind }))),
    ),
  );
}

export function judgeApi(
  context: CheckContext,
  moduleChecks: Check,
): Readiness {
  const { api, view, previous } = context;
  const { observedAt } = view.observation;
  if (frameworkOf(api).isAbsent(api, view)) {
    return {
      verdict: 'not-installed',
      ...whyNotInstalled(context),
      instances: new InstanceSet().counts,
      observedAt,
    };
  }

  const blind = blindSpots(context);
  const severity = (finding: Finding) =>
    effectSchema.options.indexOf(finding.effect);
  const findings = [
    ...blind,
    ...CHECKS.flatMap(check => check(context)),
    ...moduleChecks(context),
  ].sort((a, b) => severity(a) - severity(b));
  const ruled = rule(findings, blind, context);
  const unread = findings.find(finding => finding.code === 'unreadable');
  const { deciding, ...ruling } =
    unread && improvesUnseen(ruled.verdict, previous, context)
      ? because('unknown', unread)
      : ruled;
  return {
    ...ruling,

    findings: findings.map(finding =>
      finding === deciding ? { ...finding, isDeciding: true } : finding,
    ),
    instances: view.errorOf(api) ? {} : context.instances.counts,
    observedAt,
    lastKnown: ruling.verdict === 'unknown' ? lastKnownOf(previous) : undefined,
  };
}
