// Which verdicts refuse a request, and what an API's owner may override.
import type { PreflightReason } from './schemas/request';
import type { Verdict } from './schemas/verdict';

type ReasonType = Pick<PreflightReason, 'code' | 'effect'>;

/** The reason that each verdict adds to a preflight. */
export const VERDICT_REASONS: Record<Verdict, ReasonType | undefined> = {
  unknown: { code: 'estate-unknown', effect: 'blocks' },
  'not-installed': { code: 'api-not-installed', effect: 'blocks' },
  blocked: { code: 'api-blocked', effect: 'blocks' },
  degraded: { code: 'api-degraded', effect: 'warns' },
  unproven: { code: 'api-unproven', effect: 'warns' },
  usable: undefined,
};

export function refusesRequests(verdict: Verdict): boolean {
  return VERDICT_REASONS[verdict]?.effect === 'blocks';
}

/** An owner may override a blocked verdict or a known defect, and nothing else. @public */
export function isOverridable({ code, effect }: ReasonType): boolean {
  return effect === 'blocks' && (code === 'api-blocked' || code === 'defect');
}

export function isOverridableVerdict(verdict: Verdict | undefined): boolean {
  const reason = verdict && VERDICT_REASONS[verdict];
  return reason !== undefined && isOverridable(reason);
}
