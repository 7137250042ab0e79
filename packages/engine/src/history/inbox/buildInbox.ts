import {
  inboxTypeSchema,
  labelOfApi,
  nextStep,
  nextStepOf,
  ownerParty,
  REVIEW_REASON_LABELS,
  type InboxItem,
  type InboxType,
  type Miss,
  type Repository,
  type ReviewItem,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi } from '../../repository/types';
import { fingerprint } from '../../util/json/fingerprint';
import { unique, uniqueBy } from '../../util/json/values';
import { asSentence } from '../../util/strings/phrases';
import { estateParts } from './estateParts';
import { graceParts } from './grace';
import { isOwnedBy, type Owner } from './owner';
import { actionParts, requestParts } from './requestParts';
import { titleOf } from './titles';
import type { InboxFacts, Part } from './types';

export const isFailure = ({ type }: { type: InboxType }): boolean =>
  type === 'incident' || type === 'blocked' || type === 'degraded';

export const ownedApis = (
  { platform }: Pick<InboxFacts, 'platform'>,
  owner?: Owner,
): PlatformApi[] =>
  platform.apis.filter(({ settings }) =>
    isOwnedBy(owner, settings.owner ? [settings.owner] : []),
  );

function faultOf({ name, error, readAt, register }: Repository) {
  if (error)
    return {
      message: `The repository ${name} cannot be read. ${error.message}`,
      ...nextStepOf(error),
    };
  if (!readAt)
    return {
      message: `The repository ${name} has not been read yet.`,
      ...nextStep('No action', 'its first read is under way.'),
    };
  if (register === 'broken' || register === 'last-good')
    return {
      message: `The register of ${name} has errors.`,
      ...nextStep(ownerParty(undefined), 'correct the register.'),
    };
  return undefined;
}

/** Everybody is told, because the repository may be what says who owns an API. */
function repositoryParts(repository: Repository): Part[] {
  const fault = faultOf(repository);
  return fault
    ? [{ type: 'repository', cause: [repository.name], apis: [], ...fault }]
    : [];
}

const missPart = (api: PlatformApi, miss: Miss): Part => ({
  type: 'objective',
  cause: [api.id, miss.objective],
  apis: [api],
  estate: miss.estate,
  message: miss.message,
  ...nextStep(
    ownerParty(api.settings.owner),
    'find the cause in the report, or change the objective in the register.',
  ),
});

const reviewPart = ({
  id,
  title,
  reasons,
  apis,
  owners,
}: ReviewItem): Part => ({
  type: 'review',
  cause: [id],
  apis,
  message: [title, ...reasons.map(reason => REVIEW_REASON_LABELS[reason])]
    .map(asSentence)
    .join(' '),
  ...nextStep(ownerParty(owners.at(0)), 'review it.'),
  review: id,
});

const failingIn = ({ incident }: Pick<Part, 'incident'>) =>
  incident?.instances ?? 0;

function itemOf(parts: Part[]): InboxItem {
  const [{ cause, estate: _, actor: __, ...first }] = parts.sort(
    (a, b) => failingIn(b) - failingIn(a),
  );
  const apis = uniqueBy(
    parts.flatMap(part => part.apis),
    ({ id }) => id,
  ).map(({ id, kind, label }) => ({ id, kind, label }));
  const estates = unique(parts.flatMap(({ estate }) => estate ?? []));
  return {
    ...first,
    id: fingerprint([first.type, cause]),
    title: titleOf(first.type, apis.map(labelOfApi), estates),
    apis,
    estates,
    since: parts.flatMap(({ since }) => since ?? []).sort()[0],
  };
}

/** By type, and then the widest first. Reviews keep the queue's order. */
function byHarm(a: InboxItem, b: InboxItem): number {
  const rank = ({ type }: InboxItem) => inboxTypeSchema.options.indexOf(type);
  const reach = ({ apis, estates }: InboxItem) => apis.length * estates.length;
  return (
    rank(a) - rank(b) || reach(b) - reach(a) || failingIn(b) - failingIn(a)
  );
}

/** All that an owner has to do, the most harmful first. One cause is one item, on however many APIs and estates. */
export function buildInbox(facts: InboxFacts, owner?: Owner): InboxItem[] {
  const { platform, statuses, misses, reviews, now } = facts;
  const apis = ownedApis(facts, owner);
  const byId = new Map(apis.map(api => [api.id, api]));
  const seen = statuses.flatMap(status => estateParts(status, apis, now));
  const parts = [
    ...seen,
    ...platform.repositories.flatMap(repositoryParts),
    ...requestParts(facts.requests, byId, seen.filter(isFailure)),
    ...actionParts(facts.actions, byId),
    ...apis.flatMap(api => [
      ...(misses.get(api.id) ?? []).map(miss => missPart(api, miss)),
      ...graceParts(api, statuses),
    ]),
    ...reviews
      .filter(
        ({ reasons, owners }) => reasons.length > 0 && isOwnedBy(owner, owners),
      )
      .map(reviewPart),
  ];
  const causes = Map.groupBy(parts, ({ type, cause }) =>
    JSON.stringify([type, cause]),
  );
  return [...causes.values()].map(itemOf).sort(byHarm);
}
