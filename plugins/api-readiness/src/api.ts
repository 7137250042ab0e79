import {
  createApiRef,
  discoveryApiRef,
  fetchApiRef,
} from '@backstage/frontend-plugin-api';
import {
  ApiReadinessClient,
  type ApiReadinessClientOptions,
} from 'backstage-plugin-api-readiness-common';

/** @public */
export type ApiReadinessApi = Pick<
  ApiReadinessClient,
  | 'listApis'
  | 'getApi'
  | 'listEstates'
  | 'getEstate'
  | 'listRecords'
  | 'listInstances'
  | 'listInstanceRefs'
  | 'listIncidents'
  | 'getPlatform'
  | 'getForm'
  | 'getFormAids'
  | 'getReference'
  | 'getWatches'
  | 'setWatch'
  | 'getOverride'
  | 'preflight'
  | 'getInbox'
  | 'lookAtInbox'
  | 'setWeeklyInbox'
  | 'listReviews'
  | 'addReview'
  | 'listEvidence'
  | 'exportEvidence'
  | 'pinEvidence'
  | 'listHistory'
  | 'listLanes'
  | 'getReport'
  | 'explain'
  | 'refresh'
  | 'getOverview'
  | 'listRequests'
  | 'checkText'
  | 'getRequestSource'
  | 'previewRequest'
  | 'getOwnerActions'
  | 'draftDefect'
  | 'previewOwnerAction'
  | 'sendOwnerAction'
>;

/** @public */
export const apiReadinessApiRef = createApiRef<ApiReadinessApi>({
  id: 'plugin.api-readiness.client',
});

/** Shared by both frontend systems. */
export const clientFactory = {
  api: apiReadinessApiRef,
  deps: { discoveryApi: discoveryApiRef, fetchApi: fetchApiRef },
  factory: (deps: Required<ApiReadinessClientOptions>): ApiReadinessApi =>
    new ApiReadinessClient(deps),
};
