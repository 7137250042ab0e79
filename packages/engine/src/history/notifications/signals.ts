import {
  labelOfApi,
  REVIEW_REASON_LABELS,
  type Incident,
  type ReviewItem,
  type ReviewReason,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi } from '../../repository/types';
import { unique } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import { readinessOn, reportIncidents } from '../../verdicts/report';
import type { EstateStatus } from '../../verdicts/types';
import { buildQueue, type ReviewContext } from '../reviews/queue';
import { carriedKey, INITIAL_STATE, type Signal } from './notices';

const DUE: ReviewReason[] = [
  'readers-widened',
  'defect-removed',
  'defect-filed',
  'run-out',
  'changed',
  'overdue',
  'never-reviewed',
  'proposed',
];

const verdictKeys = (api: string, estate: string) => ({
  verdict: `verdict ${api} ${estate}`,
  retry: `retry ${api} ${estate}`,
});

function verdictSignals(
  api: PlatformApi,
  status: EstateStatus,
  page: string,
): Signal[] {
  const { owner } = api.settings;
  const { verdict, reason, next = '', findings } = readinessOn(status, api.id);
  // An unreadable estate is neither a block nor a recovery.
  if (!owner || verdict === 'unknown') return [];

  const about = {
    owners: [owner],
    link: `${page}?${new URLSearchParams({ showApi: api.id })}`,
    linkToAll: `${page}?${new URLSearchParams({ owner })}`,
  };
  const isBad = verdict === 'blocked' || verdict === 'degraded';
  // An incident is notified once, for all its APIs.
  const incident = findings.find(({ isDeciding }) => isDeciding)?.incident;
  const isInIncident =
    isBad && status.assessment?.incidents.some(({ id }) => id === incident);
  const loop = findings.find(finding => finding.code === 'retry-loop');
  // Deleting what fails also ends a bad verdict, so only a healthy instance counts as a recovery.
  const [one, many] =
    verdict === 'usable'
      ? ['has recovered', 'have recovered']
      : [`is ${verdict}`, `are ${verdict}`];
  const lead =
    verdict === 'unproven'
      ? 'It is no longer blocked or degraded, but no instance shows that it works. '
      : '';
  const change: Signal['news'] = {
    ...about,
    kind: verdict,
    title: `${labelOfApi(api)} ${one} on ${status.name}`,
    description:
      verdict === 'usable'
        ? `It is usable. ${reason}`
        : `${lead}${reason} ${next}`,
    severity: verdict === 'blocked' ? 'high' : 'normal',
    headline: count => `Your APIs ${many} in ${count} places`,
  };
  const keys = verdictKeys(api.id, status.name);
  return [
    {
      key: keys.verdict,
      state: isBad ? verdict : INITIAL_STATE,
      news: verdict === 'not-installed' || isInIncident ? undefined : change,
      // The incident's notification does not say that requests are accepted again.
      newsAfter:
        isInIncident && verdict === 'degraded'
          ? {
              blocked: {
                ...change,
                kind: 'unblocked',
                title: `${labelOfApi(api)} is no longer blocked on ${status.name}`,
                description: `It is still degraded. ${reason} ${next}`,
                headline: count =>
                  `Your APIs are no longer blocked in ${count} places`,
              },
            }
          : undefined,
    },
    {
      key: keys.retry,
      state: loop ? 'looping' : INITIAL_STATE,
      news: loop && {
        ...about,
        kind: 'retry-loop',
        title: `${labelOfApi(api)} is retrying a refused call on ${status.name}`,
        description: `${loop.message} ${loop.next}`,
        severity: 'high',
        headline: count =>
          `Your APIs are retrying refused calls in ${count} places`,
      },
    },
  ];
}

function incidentSignals(
  { id, estate, apis, instances, since = '', cause, next }: Incident,
  { platform, statuses }: ReviewContext,
  page: string,
): Signal[] {
  const affected = platform.apis.filter(api => apis.includes(api.id));
  const owners = unique(affected.flatMap(api => api.settings.owner ?? []));
  const verdicts = statuses.find(({ name }) => name === estate)?.assessment
    ?.apis;
  const blocked = affected.filter(api =>
    verdicts?.[api.id]?.findings.some(
      ({ effect, incident }) => effect === 'blocks' && incident === id,
    ),
  );
  const kinds = (some: PlatformApi[]) => listOf(some.map(labelOfApi));
  const blocks = blocked.length > 0 ? ` It blocks ${kinds(blocked)}.` : '';
  // One signal for each owner, so that the owner of an API that joins the incident later is notified too.
  return owners.map(owner => ({
    key: `incident ${id} ${owner}`,
    formerKey: carriedKey(owner, `since ${since}`),
    // The same cause at a later time is a new incident.
    state: `since ${since}`,
    news: {
      owners: [owner],
      kind: 'incident',
      title:
        instances > 0
          ? `${instances} instances of ${kinds(affected)} are failing on ${estate}`
          : `Requests for ${kinds(affected)} are blocked on ${estate}`,
      description: `${cause}${blocks} ${next}`,
      link: `${page}/platform`,
      linkToAll: `${page}/platform`,
      severity: blocked.length > 0 ? 'high' : 'normal',
      headline: count => `Your APIs have ${count} incidents`,
    },
  }));
}

function reviewSignals(
  {
    id,
    type,
    title,
    owners,
    reasons,
    reviews,
    reviewsOmitted = 0,
    contentHash,
  }: ReviewItem,
  page: string,
): Signal[] {
  if (owners.length === 0) return [];
  const about = {
    owners,
    link: `${page}/reviews?${new URLSearchParams({ item: id })}`,
    linkToAll: `${page}/reviews`,
  };
  if (type === 'criterion') {
    const description =
      'A healthy instance meets it. The proof is ready to paste into the task.';
    const headline = (count: number) =>
      `Proof has been seen for ${count} criteria`;
    return [
      {
        key: `proof ${id}`,
        state: contentHash,
        news: {
          ...about,
          kind: 'proof',
          title: `Proof seen: ${title}`,
          description,
          severity: 'normal',
          headline,
        },
      },
    ];
  }
  const due = reasons.filter(
    reason =>
      DUE.includes(reason) && !(reason === 'proposed' && reviews.length > 0),
  );
  if (due.length === 0) return [];
  return [
    {
      key: `review ${id}`,
      // Further edits before the next review send no more notifications.
      state: `after ${reviews.length + reviewsOmitted} reviews${due.includes('overdue') ? ', overdue' : ''}${due.includes('readers-widened') ? ', widened' : ''}`,
      news: {
        ...about,
        kind: 'review',
        title: `Review due: ${title}`,
        description: `${due.map(reason => REVIEW_REASON_LABELS[reason]).join('. ')}.`,
        severity: 'low',
        headline: count => `${count} reviews are due`,
      },
    },
  ];
}

/**
 * The current state of everything that owners are notified about. No signal names a tenant or quotes an error.
 *
 * @param page - The path of the plugin's page in the portal.
 * @public
 */
export function signalsOf(context: ReviewContext, page: string): Signal[] {
  return [
    ...context.platform.apis.flatMap(api =>
      context.statuses.flatMap(status => verdictSignals(api, status, page)),
    ),
    ...reportIncidents(context.statuses).flatMap(incident =>
      incidentSignals(incident, context, page),
    ),
    ...buildQueue(context).flatMap(item => reviewSignals(item, page)),
  ];
}

/** The keys of the signals that are missing only because their estate cannot be read. Their state must not be pruned. */
export function silentKeysOf(context: ReviewContext): string[] {
  return context.statuses.flatMap(status => [
    ...context.platform.apis
      .filter(({ id }) => readinessOn(status, id).verdict === 'unknown')
      .flatMap(({ id }) => Object.values(verdictKeys(id, status.name))),
    ...((status.error && status.assessment?.incidents) ?? [])
      .flatMap(incident => incidentSignals(incident, context, ''))
      .map(({ key }) => key),
  ]);
}
