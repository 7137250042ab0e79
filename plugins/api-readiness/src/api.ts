import {
  createApiRef,
  discoveryApiRef,
  fetchApiRef,
  identityApiRef,
} from '@backstage/frontend-plugin-api';
import type { ApiReadinessClient } from 'backstage-plugin-api-readiness-common';
import { LiveClient, type LiveOptions } from './live/LiveClient';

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
  deps: {
    discoveryApi: discoveryApiRef,
    fetchApi: fetchApiRef,
    identityApi: identityApiRef,
  },
  factory: (deps: LiveOptions): ApiReadinessApi => new LiveClient(deps),
};
