import { REFRESH } from '../../permissions/names';
import { routeFactory } from '../rest/route';

const route = routeFactory<{ refresh(): Promise<unknown> }>();

export const refreshRoutes = [
  route({
    method: 'post',
    path: '/refresh',
    id: 'refresh',
    summary: 'Read the repositories now',
    needs: [REFRESH],
    status: 202,
    handle: async ({ refresh }) => {
      await refresh();
    },
  }),
];
