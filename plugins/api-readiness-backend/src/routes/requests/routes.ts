import {
  formAidsSchema,
  formQuerySchema,
  preflightInputSchema,
  preflightResultSchema,
  proposalSchema,
  publishInputSchema,
  publishResultSchema,
  requestFormSchema,
  requestPreviewSchema,
  requestSourceQuerySchema,
  requestSourceSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { CREATE, DETAILS, OVERRIDE, READ } from '../../permissions/names';
import { routeFactory } from '../rest/route';
import { requestEvent } from './audit';
import type { FormAidService } from './FormAidService';
import type { PublishService } from './PublishService';
import type { RequestService } from './RequestService';

const route = routeFactory<{
  requests: RequestService;
  formAids: FormAidService;
  publishing: PublishService;
}>();

export const preflightRoute = route({
  method: 'post',
  path: '/preflight',
  id: 'preflight',
  summary: 'Whether a request may be made, and why not',
  needs: [READ],
  uses: [DETAILS, CREATE, OVERRIDE],
  body: preflightInputSchema,
  result: preflightResultSchema,
  handle: async ({ requests }, { body, access }) =>
    (await requests.preflight(body, access)).result,
});

export const previewRequestRoute = route({
  method: 'post',
  path: '/requests/preview',
  id: 'previewRequest',
  summary:
    'What a create, an edit or a delete would change in Git. A create needs api-readiness.create, and the others details.read',
  needs: [READ],
  uses: [DETAILS, CREATE, OVERRIDE],
  targets: ({ publishing }, { body }) => publishing.targetsOf(body),
  // Audited like reading the source, because the diff shows the file's content.
  audit: (_, { body }) =>
    body.operation === 'create'
      ? undefined
      : requestEvent('request-source', body),
  body: proposalSchema,
  result: requestPreviewSchema,
  handle: ({ publishing }, { body, access }) =>
    publishing.preview(body, access),
});

export const requestRoutes = [
  route({
    method: 'get',
    path: '/apis/{id}/form',
    id: 'getForm',
    summary: "An API's request form, from one estate's schema",
    needs: [READ],
    reuse: 'shared',
    query: formQuerySchema,
    result: requestFormSchema,
    handle: ({ requests }, { params, query }) =>
      requests.getForm(params.id, query.estate, query.version),
  }),
  route({
    method: 'get',
    path: '/apis/{id}/form/aids',
    id: 'getFormAids',
    summary:
      "The caller's own namespaces on an estate, and how long an instance usually takes there",
    needs: [READ],
    uses: [CREATE],
    reuse: 'personal',
    query: formQuerySchema.pick({ estate: true }),
    result: formAidsSchema,
    handle: ({ formAids }, { params, query, access }) =>
      formAids.get(params.id, query.estate, access),
  }),
  route({
    method: 'get',
    path: '/apis/{id}/override',
    id: 'getOverride',
    summary: 'Whether the caller may request this API while it is blocked',
    needs: [READ],
    uses: [OVERRIDE],
    reuse: 'personal',
    result: z.object({ allowed: z.boolean() }),
    handle: async ({ requests }, { params, access }) => ({
      allowed: access.mayOverride(await requests.getOwner(params.id)),
    }),
  }),
  route({
    method: 'post',
    path: '/preflight/text',
    id: 'checkText',
    summary:
      'Whether a text holds a credential. It is neither stored nor logged',
    needs: [READ],
    body: z.strictObject({ text: z.string().max(65_536) }),
    result: z.object({ holdsCredential: z.boolean() }),
    handle: async ({ requests }, { body }) => ({
      holdsCredential: requests.holdsCredential(body.text),
    }),
  }),
  preflightRoute,

  route({
    method: 'get',
    path: '/requests/source',
    id: 'getRequestSource',
    summary:
      "An instance's manifest, from its estate's repository for requests",
    needs: [READ, DETAILS],
    targets: ({ publishing }, { query }) => publishing.targetsOf(query),
    audit: (_, { query }) => requestEvent('request-source', query),
    query: requestSourceQuerySchema,
    result: requestSourceSchema,
    handle: ({ publishing }, { query }) => publishing.source(query),
  }),
  previewRequestRoute,
  route({
    method: 'post',
    path: '/requests/publish',
    id: 'publishRequest',
    summary:
      'Open the pull request of a create, an edit or a delete. A create needs api-readiness.create, and the others details.read',
    needs: [READ],
    uses: [DETAILS, CREATE, OVERRIDE],
    targets: ({ publishing }, { body }) => publishing.targetsOf(body),
    audit: (_, { body }) => requestEvent('request-publish', body),
    body: publishInputSchema,
    result: publishResultSchema,
    handle: ({ publishing }, { body, access, auditor }) =>
      publishing.publish(body, access, auditor),
    // A refusal's own message can quote the spec.
    outcome: ({ allowed, failure, pullRequest }) => ({
      error: allowed ? failure?.message : 'The request is refused',
      meta: { pullRequest: pullRequest?.url },
    }),
  }),
];
