import {
  apiReadinessReadPermission,
  pageQuerySchema,
  trackedRequestSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { READ_AND_DETAILS } from '../../permissions/requireRead';
import { routeFactory } from '../rest/route';
import type { AuthorizedTracking } from './AuthorizedTracking';

const route = routeFactory<{ tracking: AuthorizedTracking }>();

export const trackingRoutes = [
  route({
    method: 'get',
    path: '/requests',
    id: 'listRequests',
    summary: "The caller's requests and how far each has got, the newest first",
    permission: apiReadinessReadPermission,
    variesBy: { permissions: READ_AND_DETAILS, identity: true },
    query: pageQuerySchema,
    result: { pageOf: trackedRequestSchema },
    handle: ({ tracking }, { query, credentials }) =>
      tracking.list(query, credentials),
  }),
];
