import {
  apiReadinessReadPermission,
  diagnosisSchema,
  explainInputSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { routeFactory } from '../rest/route';
import type { AuthorizedExplanations } from './AuthorizedExplanations';

const route = routeFactory<{ explanations: AuthorizedExplanations }>();

export const explanationRoutes = [
  route({
    method: 'post',
    path: '/explain',
    id: 'explain',
    summary:
      'Who refused what in an error message. Asking an estate also needs details.read',
    permission: apiReadinessReadPermission,
    body: explainInputSchema,
    result: diagnosisSchema,
    handle: ({ explanations }, { body, credentials }) =>
      explanations.explain(body, credentials),
  }),
];
