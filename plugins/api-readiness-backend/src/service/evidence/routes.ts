import {
  apiReadinessDetailsReadPermission,
  apiReadinessReviewPermission,
  evidenceQuerySchema,
  failureExportSchema,
  failureSchema,
  pinInputSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { routeFactory } from '../rest/route';
import type { AuthorizedEvidence } from './AuthorizedEvidence';

const route = routeFactory<{ evidence: AuthorizedEvidence }>();

export const evidenceRoutes = [
  route({
    method: 'get',
    path: '/evidence',
    id: 'listEvidence',
    summary: 'Failures, past and present, the newest first',
    permission: apiReadinessDetailsReadPermission,
    variesBy: { permissions: [apiReadinessDetailsReadPermission] },
    query: evidenceQuerySchema,
    result: { pageOf: failureSchema },
    handle: ({ evidence }, { query, credentials }) =>
      evidence.list(query, credentials),
  }),
  route({
    method: 'get',
    path: '/evidence/{id}/export',
    id: 'exportEvidence',
    summary: 'A failure as Markdown, and as a draft defect',
    permission: apiReadinessDetailsReadPermission,
    variesBy: {
      permissions: [
        apiReadinessDetailsReadPermission,
        apiReadinessReviewPermission,
      ],
      identity: true,
    },
    result: failureExportSchema,
    handle: ({ evidence }, { params, credentials }) =>
      evidence.export(params.id, credentials),
  }),
  route({
    method: 'post',
    path: '/evidence/{id}/pin',
    id: 'pinEvidence',
    summary: 'Keep a failure for good, or let it go',
    permission: apiReadinessReviewPermission,
    body: pinInputSchema,
    result: failureSchema,
    handle: ({ evidence }, { params, body, credentials, request }) =>
      evidence.pin(params.id, body.pinned, credentials, request),
  }),
];
