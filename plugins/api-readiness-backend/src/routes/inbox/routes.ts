import {
  inboxLookSchema,
  inboxQuerySchema,
  inboxSchema,
  weeklyInboxSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { DETAILS, READ, REVIEW } from '../../permissions/names';
import { routeFactory } from '../rest/route';
import type { InboxService } from './InboxService';

const route = routeFactory<{ inbox: InboxService }>();

const access = { needs: [READ], uses: [DETAILS, REVIEW] };

export const getInboxRoute = route({
  method: 'get',
  path: '/inbox',
  id: 'getInbox',
  summary: 'All that an owner has to do, the most harmful first',
  ...access,
  query: inboxQuerySchema,
  result: inboxSchema,
  handle: ({ inbox }, call) => inbox.get(call.query, call.access),
});

export const inboxRoutes = [
  getInboxRoute,
  route({
    method: 'post',
    path: '/inbox/looks',
    id: 'lookAtInbox',
    summary: 'Record that the caller has seen the inbox as it is now',
    ...access,
    body: inboxLookSchema,
    result: inboxLookSchema,
    async handle({ inbox }, call) {
      await inbox.look(call.body, call.access);
      return call.body;
    },
  }),
  route({
    method: 'post',
    path: '/inbox/weekly',
    id: 'setWeeklyInbox',
    summary: 'Ask for the inbox as a weekly notification, or cancel it',
    ...access,
    body: weeklyInboxSchema,
    result: weeklyInboxSchema,
    async handle({ inbox }, call) {
      await inbox.setWeekly(call.body.weekly, call.access);
      return call.body;
    },
  }),
];
