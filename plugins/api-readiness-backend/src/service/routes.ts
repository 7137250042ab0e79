import { z } from 'zod';
import { evidenceRoutes } from './evidence/routes';
import { explanationRoutes } from './explanations/routes';
import { historyRoutes } from './history/routes';
import { readinessRoutes } from './readiness/routes';
import { refreshRoutes } from './refresh/routes';
import { requestRoutes } from './requests/routes';
import { reviewRoutes } from './reviews/routes';
import { openApiDocument } from './rest/openApi';
import { route, type Route } from './rest/route';

/** Every route. The router and the OpenAPI document are both built from this table. */
export const ROUTES: Route[] = [
  ...readinessRoutes,
  ...requestRoutes,
  ...reviewRoutes,
  ...evidenceRoutes,
  ...historyRoutes,
  ...explanationRoutes,
  ...refreshRoutes,
  route({
    method: 'get',
    path: '/openapi.json',
    id: 'getOpenApi',
    summary: 'This document',
    permission: 'none',
    result: z.looseObject({ openapi: z.string() }),
    handle: async () => openApiDocument(ROUTES),
  }),
];
