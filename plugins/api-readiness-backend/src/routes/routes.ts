import { z } from 'zod';
import type { Services } from './createServices';
import { evidenceRoutes } from './evidence/routes';
import { explanationRoutes } from './explanations/routes';
import { historyRoutes } from './history/routes';
import { inboxRoutes } from './inbox/routes';
import { ownerActionRoutes } from './ownerActions/routes';
import { readinessRoutes } from './readiness/routes';
import { getReferenceRoute } from './reference/routes';
import { refreshRoutes } from './refresh/routes';
import { getReportRoute } from './report/routes';
import { requestRoutes } from './requests/routes';
import { openApiDocument } from './rest/openApi';
import { routeFactory, type Route } from './rest/route';
import { reviewRoutes } from './reviews/routes';
import { trackingRoutes } from './tracking/routes';
import { watchRoutes } from './watches/routes';

const route = routeFactory<Services>();

/** Every route. The router and the OpenAPI document are both built from this table. */
export const ROUTES: Route<Services>[] = [
  ...readinessRoutes,
  getReferenceRoute,
  ...watchRoutes,
  ...requestRoutes,
  ...trackingRoutes,
  ...inboxRoutes,
  ...reviewRoutes,
  ...ownerActionRoutes,
  ...evidenceRoutes,
  ...historyRoutes,
  getReportRoute,
  ...explanationRoutes,
  ...refreshRoutes,
  route({
    method: 'get',
    path: '/openapi.json',
    id: 'getOpenApi',
    summary: 'This document',
    needs: [],
    result: z.looseObject({ openapi: z.string() }),
    handle: async () => openApiDocument(ROUTES),
  }),
];
