import { apiReadinessRefreshPermission } from 'backstage-plugin-api-readiness-common/internal';
import { route } from '../rest/route';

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
