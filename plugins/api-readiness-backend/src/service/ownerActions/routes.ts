import {
  apiReadinessChangePermission,
  apiReadinessDetailsReadPermission,
  apiReadinessReadPermission,
  defectDraftQuerySchema,
  defectDraftSchema,
  ownerActionInputSchema,
  ownerActionPreviewInputSchema,
  ownerActionPreviewSchema,
  ownerActionResultSchema,
  ownerActionsStatusSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { routeFactory } from '../rest/route';
import type { AuthorizedOwnerActions } from './AuthorizedOwnerActions';

const route = routeFactory<{ ownerActions: AuthorizedOwnerActions }>();

export const ownerActionRoutes = [
  route({
    method: 'get',
    path: '/owner-actions',
    id: 'getOwnerActions',
    summary: 'What the caller may act on, and the pull requests that are open',
    permission: apiReadinessReadPermission,
    variesBy: {
      permissions: [apiReadinessReadPermission, apiReadinessChangePermission],
      identity: true,
    },
    result: ownerActionsStatusSchema,
    handle: ({ ownerActions }, { credentials }) =>
      ownerActions.status(credentials),
  }),
  route({
    method: 'get',
    path: '/owner-actions/draft',
    id: 'draftDefect',
    summary: 'A defect for a failure or an incident',
    permission: apiReadinessDetailsReadPermission,
    query: defectDraftQuerySchema,
    result: defectDraftSchema,
    handle: ({ ownerActions }, { query, credentials }) =>
      ownerActions.draft(query, credentials),
  }),
  route({
    method: 'post',
    path: '/owner-actions/preview',
    id: 'previewOwnerAction',
    summary: 'What an action would change in Git, and in the verdicts',
    permission: apiReadinessChangePermission,
    body: ownerActionPreviewInputSchema,
    result: ownerActionPreviewSchema,
    handle: ({ ownerActions }, { body, credentials }) =>
      ownerActions.preview(body.action, credentials),
  }),
  route({
    method: 'post',
    path: '/owner-actions',
    id: 'sendOwnerAction',
    summary: "Open an action's pull request, or find the one that is open",
    permission: apiReadinessChangePermission,
    body: ownerActionInputSchema,
    result: ownerActionResultSchema,
    handle: ({ ownerActions }, { body, credentials, request }) =>
      ownerActions.send(body, credentials, request),
  }),
];
