import { apiReadinessRefreshPermission } from 'backstage-plugin-api-readiness-common/internal';
import { routeFactory } from '../rest/route';
import type { AuthorizedRefresh } from './AuthorizedRefresh';

const route = routeFactory<{ refresh: AuthorizedRefresh }>();

export const refreshRoutes = [
  route({
    method: 'post',
    path: '/refresh',
    id: 'refresh',
    summary: 'Have the repositories read now',
    permission: apiReadinessRefreshPermission,
    status: 202,
    handle: ({ refresh }, { credentials }) => refresh.trigger(credentials),
  }),
];
