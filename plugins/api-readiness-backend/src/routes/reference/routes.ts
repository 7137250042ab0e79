import {
  apiReferenceSchema,
  referenceQuerySchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { READ } from '../../permissions/names';
import { routeFactory } from '../rest/route';
import type { ReferenceService } from './ReferenceService';

const route = routeFactory<{ reference: ReferenceService }>();

export const getReferenceRoute = route({
  method: 'get',
  path: '/apis/{id}/reference',
  id: 'getReference',
  summary: "An API's fields, how they differ between estates, and examples",
  needs: [READ],
  reuse: 'shared',
  query: referenceQuerySchema,
  result: apiReferenceSchema,
  handle: ({ reference }, { params, query }) =>
    reference.get(params.id, query.estate),
});
