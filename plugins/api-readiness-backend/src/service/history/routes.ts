import {
  apiReadinessReadPermission,
  historyQuerySchema,
  spanSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { routeFactory } from '../rest/route';
import type { AuthorizedHistory } from './AuthorizedHistory';

const route = routeFactory<{ history: AuthorizedHistory }>();

export const historyRoutes = [
  route({
    method: 'get',
    path: '/history',
    id: 'listHistory',
    summary: 'Past verdicts and package changes, the newest first',
    permission: apiReadinessReadPermission,
    variesBy: { permissions: [apiReadinessReadPermission] },
    query: historyQuerySchema,
    result: { pageOf: spanSchema },
    handle: ({ history }, { query, credentials }) =>
      history.list(query, credentials),
  }),
];
