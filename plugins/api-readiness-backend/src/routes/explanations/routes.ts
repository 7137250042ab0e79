import {
  diagnosisSchema,
  explainInputSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { DETAILS, READ } from '../../permissions/names';
import { routeFactory } from '../rest/route';
import type { ExplanationService } from './ExplanationService';

const route = routeFactory<{ explanations: ExplanationService }>();

export const explainRoute = route({
  method: 'post',
  path: '/explain',
  id: 'explain',
  summary:
    'Who refused what in an error message. Asking an estate also needs details.read',
  needs: [READ],
  uses: [DETAILS],
  body: explainInputSchema,
  result: diagnosisSchema,
  handle: ({ explanations }, { body, access }) =>
    explanations.explain(body, access),
});

export const explanationRoutes = [explainRoute];
