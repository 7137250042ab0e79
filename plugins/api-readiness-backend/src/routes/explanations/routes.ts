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
    'Explain a denial in an error message. Checking it against an estate also needs details.read',
  needs: [READ],
  uses: [DETAILS],
  body: explainInputSchema,
  result: diagnosisSchema,
  handle: ({ explanations }, { body, access }) =>
    explanations.explain(body, access),
});

export const explanationRoutes = [explainRoute];
