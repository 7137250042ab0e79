import {
  nextStep,
  ownerParty,
  type PendingAction,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi } from '../../repository/types';
import { causeOfDelivery } from './estateParts';
import type { InboxFacts, Part } from './types';

type Request = InboxFacts['requests'][number];

const MERGE = nextStep('Reviewers', 'review and merge it, or close it.');

function kindOf(request: Request): Pick<Part, 'type' | 'cause'> | undefined {
  const { id, api, stage, actor, delivery, pullRequest } = request;
  // While the Git host cannot be read, a pull request is taken to be still open.
  if (pullRequest?.state === 'open' && ['open', 'unknown'].includes(stage))
    return { type: 'pull-request', cause: [pullRequest.url] };
  if (actor !== 'platform') return undefined;
  if (stage === 'stuck' && delivery)
    return { type: 'delivery', cause: causeOfDelivery(delivery) };
  return { type: 'request', cause: stage === 'failing' ? [api] : [id] };
}

/** A request's progress can name its file, its namespace and its error. */
function wordsOf(request: Request, api: PlatformApi) {
  const { operation, namespace, name, message, next, step } = request;
  if (!request.isReadable)
    return {
      message: 'A request that was sent through the portal is waiting.',
      ...nextStep(ownerParty(api.settings.owner), 'look at the request.'),
      detailsWithheld: true,
    };
  return {
    message: `The request to ${operation} \`${namespace ? `${namespace}/` : ''}${name}\`: ${message}`,
    ...(next ? { next, step } : MERGE),
    url: request.pullRequest?.url,
  };
}

/** @param failures - A failing request is left to the item that covers its API on its estate. */
export function requestParts(
  requests: Request[],
  apis: Map<string, PlatformApi>,
  failures: Part[],
): Part[] {
  const covered = new Set(
    failures.flatMap(part => part.apis.map(({ id }) => `${id} ${part.estate}`)),
  );
  return requests.flatMap(request => {
    const { estate, stage, requestedAt: since } = request;
    const [api, kind] = [apis.get(request.api), kindOf(request)];
    if (!api || !kind) return [];
    if (stage === 'failing' && covered.has(`${api.id} ${estate}`)) return [];
    return { ...kind, apis: [api], estate, since, ...wordsOf(request, api) };
  });
}

/** The title is left out, because a defect's is drafted from a tenant's error. */
export function actionParts(
  actions: PendingAction[],
  apis: Map<string, PlatformApi>,
): Part[] {
  return actions
    .map(({ url, number, at, apis: ids }): Part => ({
      type: 'pull-request',
      cause: [url],
      apis: ids.flatMap(id => apis.get(id) ?? []),
      message: `Pull request #${number} is an owner's action, and changes nothing until it merges.`,
      ...MERGE,
      since: at,
      url,
    }))
    .filter(part => part.apis.length > 0);
}
