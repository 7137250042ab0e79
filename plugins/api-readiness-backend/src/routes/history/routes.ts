import {
  historyQuerySchema,
  spanSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { READ } from '../../permissions/names';
import { routeFactory } from '../rest/route';
import type { HistoryService } from './HistoryService';

const route = routeFactory<{ history: HistoryService }>();

export const historyRoutes = [
  route({
    method: 'get',
    path: '/history',
    id: 'listHistory',
    summary: 'Past verdicts and package changes, the newest first',
    needs: [READ],
    reuse: 'shared',
    query: historyQuerySchema,
    result: { pageOf: spanSchema },
    handle: ({ history }, { query }) => history.list(query),
  }),
];
