import type { InboxType } from 'backstage-plugin-api-readiness-common/internal';
import { listOf } from '../../util/strings/phrases';

/** A title is made from names alone, so it can be stored, and sent to anyone. */
export function titleOf(
  type: InboxType,
  labels: string[],
  estates: string[],
): string {
  const apis = listOf(labels, 3);
  const be = labels.length > 1 ? 'are' : 'is';
  const on = estates.length > 0 ? ` on ${listOf(estates, 3)}` : '';
  const titles: Record<InboxType, string> = {
    incident: `${apis} ${be} failing${on}`,
    blocked: `${apis} ${be} blocked${on}`,
    degraded: `${apis} ${be} degraded${on}`,
    unknown: `It is not known how ${apis} ${be} doing${on}`,
    repository: 'What Git says may be missing or out of date',
    delivery: `A change for ${apis} is not being applied${on}`,
    request: `A request for ${apis} needs help${on}`,
    'pull-request': `A pull request for ${apis}${on} waits for review`,
    objective: `${apis} missed an objective${on}`,
    deprecated: `A deprecated version of ${apis} is in use${on}`,
    grace: `The grace period of ${apis} does not fit its record`,
    review: `A review is due${apis && ` for ${apis}`}`,
  };
  return titles[type];
}
