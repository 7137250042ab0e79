import {
  apiReadinessDetailsReadPermission,
  apiReadinessOverridePermission,
  apiReadinessReadPermission,
  formQuerySchema,
  preflightInputSchema,
  preflightResultSchema,
  preparedRequestSchema,
  proposalSchema,
  publishInputSchema,
  publishResultSchema,
  requestFormSchema,
  requestPreviewSchema,
  requestSourceQuerySchema,
  requestSourceSchema,
  submissionSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { routeFactory } from '../rest/route';
import type { AuthorizedPublishing } from './AuthorizedPublishing';
import type { AuthorizedRequests } from './AuthorizedRequests';

const route = routeFactory<{
  requests: AuthorizedRequests;
  publishing: AuthorizedPublishing;
}>();

export const requestRoutes = [
  route({
    method: 'get',
    path: '/apis/{id}/form',
    id: 'getForm',
    summary: "An API's request form, from one estate's schema",
    permission: apiReadinessReadPermission,
    variesBy: { permissions: [apiReadinessReadPermission] },
    query: formQuerySchema,
    result: requestFormSchema,
    handle: ({ requests }, { params, query, credentials }) =>
      requests.getForm(params.id, query.estate, credentials),
  }),
  route({
    method: 'get',
    path: '/apis/{id}/override',
    id: 'getOverride',
    summary: 'Whether the caller may request this API while it is blocked',
    permission: apiReadinessReadPermission,
    variesBy: {
      permissions: [apiReadinessReadPermission, apiReadinessOverridePermission],
      identity: true,
    },
    result: z.object({ allowed: z.boolean() }),
    handle: ({ requests }, { params, credentials }) =>
      requests.getOverride(params.id, credentials),
  }),
  route({
    method: 'post',
    path: '/preflight/text',
    id: 'checkText',
    summary:
      'Whether a text holds a credential. It is neither stored nor logged',
    permission: apiReadinessReadPermission,
    body: z.strictObject({ text: z.string().max(65_536) }),
    result: z.object({ holdsCredential: z.boolean() }),
    handle: ({ requests }, { body, credentials }) =>
      requests.checkText(body.text, credentials),
  }),
  route({
    method: 'post',
    path: '/preflight',
    id: 'preflight',
    summary: 'Whether a request may be made, and why not',
    permission: apiReadinessReadPermission,
    body: preflightInputSchema,
    result: preflightResultSchema,
    handle: ({ requests }, { body, credentials }) =>
      requests.preflight(body, credentials),
  }),
  route({
    method: 'post',
    path: '/requests',
    id: 'prepareRequest',
    summary:
      'Check a request that is about to be published, audit any override, and say where it goes',
    permission: apiReadinessReadPermission,
    body: submissionSchema,
    result: preparedRequestSchema,
    handle: ({ requests }, { body, credentials, request }) =>
      requests.prepare(body, credentials, request),
  }),
  route({
    method: 'get',
    path: '/requests/source',
    id: 'getRequestSource',
    summary:
      "An instance's manifest, from its estate's repository for requests",
    permission: apiReadinessDetailsReadPermission,
    query: requestSourceQuerySchema,
    result: requestSourceSchema,
    handle: ({ publishing }, { query, credentials, request }) =>
      publishing.source(query, credentials, request),
  }),
  route({
    method: 'post',
    path: '/requests/preview',
    id: 'previewRequest',
    summary:
      'What a create, an edit or a delete would change in Git. The last two also need details.read',
    permission: apiReadinessReadPermission,
    body: proposalSchema,
    result: requestPreviewSchema,
    handle: ({ publishing }, { body, credentials, request }) =>
      publishing.preview(body, credentials, request),
  }),
  route({
    method: 'post',
    path: '/requests/publish',
    id: 'publishRequest',
    summary:
      'Open the pull request of a create, an edit or a delete. The last two also need details.read',
    permission: apiReadinessReadPermission,
    body: publishInputSchema,
    result: publishResultSchema,
    handle: ({ publishing }, { body, credentials, request }) =>
      publishing.publish(body, credentials, request),
  }),
];
