import { apisOf } from 'api-readiness-engine';
import {
  defectDraftQuerySchema,
  defectDraftSchema,
  ownerActionInputSchema,
  ownerActionPreviewInputSchema,
  ownerActionPreviewSchema,
  ownerActionResultSchema,
  ownerActionsStatusSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { CHANGE, DETAILS, READ, REVIEW } from '../../permissions/names';
import type { EvidenceService } from '../evidence/EvidenceService';
import { routeFactory } from '../rest/route';
import type { DefectDrafter } from './DefectDrafter';
import type { OwnerActionService } from './OwnerActionService';

const route = routeFactory<{
  ownerActions: OwnerActionService;
  defects: DefectDrafter;
  evidence: EvidenceService;
}>();

export const ownerActionRoutes = [
  route({
    method: 'get',
    path: '/owner-actions',
    id: 'getOwnerActions',
    summary:
      "The APIs that the caller may act on, and owners' open pull requests",
    needs: [READ],
    uses: [CHANGE],
    reuse: 'personal',
    result: ownerActionsStatusSchema,
    handle: ({ ownerActions }, { access }) => ownerActions.status(access),
  }),
  route({
    method: 'get',
    path: '/owner-actions/draft',
    id: 'draftDefect',
    summary: 'Draft a defect from a failure or an incident',
    needs: [READ, DETAILS],
    uses: [REVIEW],
    targets: async ({ evidence }, { query: { failure } }) =>
      failure
        ? [{ permission: DETAILS, scopes: [await evidence.scopeOf(failure)] }]
        : [],
    query: defectDraftQuerySchema,
    result: defectDraftSchema,
    handle: ({ defects }, { query, access }) => defects.draft(query, access),
  }),
  route({
    method: 'post',
    path: '/owner-actions/preview',
    id: 'previewOwnerAction',
    summary: 'What an action would change in Git, and in the verdicts',
    needs: [CHANGE, READ],
    body: ownerActionPreviewInputSchema,
    result: ownerActionPreviewSchema,
    handle: ({ ownerActions }, { body, access }) =>
      ownerActions.preview(body.action, access),
  }),
  route({
    method: 'post',
    path: '/owner-actions',
    id: 'sendOwnerAction',
    summary: "Open an action's pull request, or find the one that is open",
    needs: [CHANGE, READ],
    audit: (_, { body: { action } }) => ({
      eventId: 'owner-action',
      meta: { type: action.type, apis: apisOf(action) },
    }),
    body: ownerActionInputSchema,
    result: ownerActionResultSchema,
    handle: ({ ownerActions }, { body, access }) =>
      ownerActions.send(body, access),
    outcome: ({ title, repository, pullRequest, failure, manual }) => ({
      meta: { title, repository, pullRequest: pullRequest?.url },
      error: pullRequest ? undefined : (failure?.message ?? manual?.reason),
    }),
  }),
];
