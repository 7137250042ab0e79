import {
  apiReadinessReadPermission,
  diagnosisSchema,
  explainInputSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { route } from '../rest/route';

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
