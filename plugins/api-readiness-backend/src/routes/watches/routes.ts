import {
  watchesSchema,
  watchInputSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { READ } from '../../permissions/names';
import { routeFactory } from '../rest/route';
import type { WatchService } from './WatchService';

const route = routeFactory<{ watches: WatchService }>();

export const watchRoutes = [
  route({
    method: 'get',
    path: '/apis/{id}/watches',
    id: 'getWatches',
    summary: 'The estates on which the caller waits for this API',
    needs: [READ],
    result: watchesSchema,
    handle: ({ watches }, { params, access }) =>
      watches.get(params.id, access.requireUser()),
  }),
  route({
    method: 'post',
    path: '/apis/{id}/watches',
    id: 'setWatch',
    summary:
      'Ask for one notification when this API becomes requestable on an estate, or cancel it',
    needs: [READ],
    body: watchInputSchema,
    result: watchesSchema,
    handle: ({ watches }, { params, body, access }) =>
      watches.set(params.id, access.requireUser(), body),
  }),
];
