import {
  pageQuerySchema,
  trackedRequestSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { DETAILS, READ } from '../../permissions/names';
import { routeFactory } from '../rest/route';
import type { TrackingService } from './TrackingService';

const route = routeFactory<{ tracking: TrackingService }>();

export const listRequestsRoute = route({
  method: 'get',
  path: '/requests',
  id: 'listRequests',
  summary: "The caller's requests and how far each has got, the newest first",
  needs: [READ],
  uses: [DETAILS],
  reuse: 'personal',
  query: pageQuerySchema,
  result: { pageOf: trackedRequestSchema },
  handle: ({ tracking }, { query, access }) =>
    tracking.list(access.requireUser(), query, access.mayRead),
});

export const trackingRoutes = [listRequestsRoute];
