import {
  evidenceQuerySchema,
  failureExportSchema,
  failureSchema,
  pinInputSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { DETAILS, REVIEW } from '../../permissions/names';
import { routeFactory } from '../rest/route';
import type { EvidenceService } from './EvidenceService';

const route = routeFactory<{ evidence: EvidenceService }>();

export const evidenceRoutes = [
  route({
    method: 'get',
    path: '/evidence',
    id: 'listEvidence',
    summary: 'Failures, past and present, the newest first',
    needs: [DETAILS],
    reuse: 'shared',
    query: evidenceQuerySchema,
    result: { pageOf: failureSchema },
    handle: ({ evidence }, { query, access }) =>
      evidence.list(query, access.readableRows(query)),
  }),
  route({
    method: 'get',
    path: '/evidence/{id}/export',
    id: 'exportEvidence',
    summary: 'A failure as Markdown, and as a draft defect',
    needs: [DETAILS],
    uses: [REVIEW],
    reuse: 'personal',
    targets: async ({ evidence }, { params }) => [
      { permission: DETAILS, scopes: [await evidence.scopeOf(params.id)] },
    ],
    result: failureExportSchema,
    handle: ({ evidence }, { params, access }) =>
      evidence.export(params.id, access),
  }),
  route({
    method: 'post',
    path: '/evidence/{id}/pin',
    id: 'pinEvidence',
    summary: 'Pin a failure so that it is kept, or unpin it',
    needs: [DETAILS, REVIEW],
    async targets({ evidence }, { params }) {
      const scopes = [await evidence.scopeOf(params.id)];
      return [DETAILS, REVIEW].map(permission => ({ permission, scopes }));
    },
    audit: (_, { params, body }) => ({
      eventId: 'evidence-pin',
      meta: {
        id: params.id.replace(/\W/g, '').slice(0, 24),
        pinned: body.pinned,
      },
    }),
    body: pinInputSchema,
    result: failureSchema,
    handle: ({ evidence }, { params, body, access }) =>
      evidence.pin(params.id, body.pinned, access.requireUser()),
  }),
];
