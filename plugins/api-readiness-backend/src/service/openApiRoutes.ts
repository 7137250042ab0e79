// What each route takes and gives.
import * as common from 'backstage-plugin-api-readiness-common/internal';
import type { z } from 'zod';

export const SCHEMAS = {
  Api: common.apiSchema,
  Defect: common.defectSchema,
  Diagnosis: common.diagnosisSchema,
  Estate: common.estateSchema,
  ExplainInput: common.explainInputSchema,
  Failure: common.failureSchema,
  FailureExport: common.failureExportSchema,
  Finding: common.findingSchema,
  PinInput: common.pinInputSchema,
  Review: common.reviewSchema,
  ReviewInput: common.reviewInputSchema,
  ReviewItem: common.reviewItemSchema,
  Span: common.spanSchema,
  FormField: common.formFieldSchema,
  Instance: common.instanceSchema,
  Narrowing: common.narrowingSchema,
  PlatformStatus: common.platformStatusSchema,
  PreflightInput: common.preflightInputSchema,
  PreflightReason: common.preflightReasonSchema,
  PreflightResult: common.preflightResultSchema,
  PreparedRequest: common.preparedRequestSchema,
  Readiness: common.readinessSchema,
  Record: common.recordSchema,
  RequestForm: common.requestFormSchema,
  SourceError: common.sourceErrorSchema,
  Submission: common.submissionSchema,
  Verdict: common.verdictSchema,
};

export const uri = (name: string) => `#/components/schemas/${name}`;
const one = (name: keyof typeof SCHEMAS) => ({ $ref: uri(name) });
const pageOf = (name: keyof typeof SCHEMAS) => ({
  type: 'object',
  required: ['items', 'total'],
  properties: {
    items: { type: 'array', items: one(name) },
    nextCursor: { type: 'string', description: 'Absent on the last page' },
    total: { type: 'integer' },
    restricted: {
      type: 'boolean',
      description: "The caller's permissions cover only some items",
    },
  },
});

export interface Route {
  method?: 'post';
  path: string;
  id: string;
  summary: string;
  permission: { name: string };
  query?: z.ZodObject;
  body?: object;
  status?: 201;
  /** Absent when the request is only accepted. */
  result?: object;
}

const read = common.apiReadinessReadPermission;

export const ROUTES: Route[] = [
  {
    path: '/apis',
    id: 'listApis',
    summary: 'Every API, with its readiness on every estate',
    permission: read,
    query: common.apisQuerySchema,
    result: pageOf('Api'),
  },
  {
    path: '/apis/{id}',
    id: 'getApi',
    summary: 'One API',
    permission: read,
    query: common.apiQuerySchema,
    result: one('Api'),
  },
  {
    path: '/estates',
    id: 'listEstates',
    summary: 'Every estate, with its packages and verdicts',
    permission: read,
    query: common.pageQuerySchema,
    result: pageOf('Estate'),
  },
  {
    path: '/estates/{name}',
    id: 'getEstate',
    summary: 'One estate',
    permission: read,
    result: one('Estate'),
  },
  {
    path: '/records',
    id: 'listRecords',
    summary: 'Tasks and decisions',
    permission: read,
    query: common.recordsQuerySchema,
    result: pageOf('Record'),
  },
  {
    path: '/instances',
    id: 'listInstances',
    summary: 'Instances with their trees, most urgent first',
    permission: common.apiReadinessDetailsReadPermission,
    query: common.instancesQuerySchema,
    result: pageOf('Instance'),
  },
  {
    path: '/platform',
    id: 'getPlatform',
    summary: 'Repositories, pins, and the files that could not be read',
    permission: read,
    result: one('PlatformStatus'),
  },
  {
    path: '/apis/{id}/form',
    id: 'getForm',
    summary: "An API's request form, from one estate's schema",
    permission: read,
    query: common.formQuerySchema,
    result: one('RequestForm'),
  },
  {
    path: '/apis/{id}/override',
    id: 'getOverride',
    summary: 'Whether the caller may request this API while it is blocked',
    permission: read,
    result: {
      type: 'object',
      required: ['allowed'],
      properties: { allowed: { type: 'boolean' } },
    },
  },
  {
    method: 'post',
    path: '/preflight',
    id: 'preflight',
    summary: 'Whether a request may be made, and why not',
    permission: read,
    body: one('PreflightInput'),
    result: one('PreflightResult'),
  },
  {
    method: 'post',
    path: '/requests',
    id: 'prepareRequest',
    summary:
      'Check a request that is about to be published, audit any override, and say where it goes',
    permission: read,
    body: one('Submission'),
    result: one('PreparedRequest'),
  },
  {
    path: '/reviews',
    id: 'listReviews',
    summary: 'The review queue, the most urgent first',
    permission: read,
    query: common.reviewsQuerySchema,
    result: pageOf('ReviewItem'),
  },
  {
    method: 'post',
    path: '/reviews',
    id: 'addReview',
    summary: 'Endorse an item, or ask for a change',
    permission: common.apiReadinessReviewPermission,
    body: one('ReviewInput'),
    status: 201,
    result: one('Review'),
  },
  {
    path: '/evidence',
    id: 'listEvidence',
    summary: 'Failures, past and present, the newest first',
    permission: common.apiReadinessDetailsReadPermission,
    query: common.evidenceQuerySchema,
    result: pageOf('Failure'),
  },
  {
    path: '/evidence/{id}/export',
    id: 'exportEvidence',
    summary: 'A failure as Markdown, and as a draft defect',
    permission: common.apiReadinessDetailsReadPermission,
    result: one('FailureExport'),
  },
  {
    method: 'post',
    path: '/evidence/{id}/pin',
    id: 'pinEvidence',
    summary: 'Keep a failure for good, or let it go',
    permission: common.apiReadinessReviewPermission,
    body: one('PinInput'),
    result: one('Failure'),
  },
  {
    path: '/history',
    id: 'listHistory',
    summary: 'Past verdicts and package changes, the newest first',
    permission: read,
    query: common.historyQuerySchema,
    result: pageOf('Span'),
  },
  {
    method: 'post',
    path: '/explain',
    id: 'explain',
    summary:
      'Who refused what in an error message. Asking an estate also needs details.read',
    permission: read,
    body: one('ExplainInput'),
    result: one('Diagnosis'),
  },
  {
    method: 'post',
    path: '/refresh',
    id: 'refresh',
    summary: 'Have the repositories read now',
    permission: common.apiReadinessRefreshPermission,
  },
];
