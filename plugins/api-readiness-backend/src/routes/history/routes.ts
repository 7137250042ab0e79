import {
  historyQuerySchema,
  laneSchema,
  spanSchema,
  timelineQuerySchema,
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
  route({
    method: 'get',
    path: '/timeline',
    id: 'listLanes',
    summary: "Each API's newest verdicts and changes, on each estate",
    needs: [READ],
    reuse: 'shared',
    query: timelineQuerySchema,
    result: { pageOf: laneSchema },
    handle: ({ history }, { query }) => history.listLanes(query),
  }),
];
