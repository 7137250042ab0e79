import {
  apiQuerySchema,
  apiSchema,
  apisQuerySchema,
  estateSchema,
  incidentSchema,
  instanceRefSchema,
  instanceSchema,
  instancesQuerySchema,
  inventoryApiSchema,
  inventoryQuerySchema,
  inventorySchema,
  overviewQuerySchema,
  overviewSchema,
  pageQuerySchema,
  platformStatusSchema,
  recordSchema,
  recordsQuerySchema,
  scopeQuerySchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { DETAILS, READ } from '../../permissions/names';
import { routeFactory } from '../rest/route';
import type { InventoryService } from './InventoryService';
import type { ReadinessService } from './ReadinessService';

const route = routeFactory<{
  readiness: ReadinessService;
  inventory: InventoryService;
}>();

export const listApisRoute = route({
  method: 'get',
  path: '/apis',
  id: 'listApis',
  summary: 'Every API, with its readiness on every estate',
  needs: [READ],
  uses: [DETAILS],
  reuse: 'shared',
  query: apisQuerySchema,
  result: { pageOf: apiSchema },
  handle: ({ readiness }, { query, access }) =>
    readiness.listApis(query, access.mayRead),
});

export const listInstancesRoute = route({
  method: 'get',
  path: '/instances',
  id: 'listInstances',
  summary: 'Instances with their trees, most urgent first',
  needs: [DETAILS],
  reuse: 'shared',
  query: instancesQuerySchema,
  result: { pageOf: instanceSchema },
  handle: ({ readiness }, { query, access }) =>
    readiness.listInstances(query, access.readableRows(query)),
});

export const readinessRoutes = [
  route({
    method: 'get',
    path: '/overview',
    id: 'getOverview',
    summary: 'What the overview page shows',
    needs: [READ],
    uses: [DETAILS],
    reuse: 'shared',
    query: overviewQuerySchema,
    result: overviewSchema,
    handle: ({ readiness }, { query, access }) =>
      readiness.getOverview(query, access.mayRead),
  }),
  listApisRoute,
  route({
    method: 'get',
    path: '/apis/{id}',
    id: 'getApi',
    summary: 'One API',
    needs: [READ],
    uses: [DETAILS],
    reuse: 'shared',
    query: apiQuerySchema,
    result: apiSchema,
    handle: ({ readiness }, { params, query, access }) =>
      readiness.getApi(params.id, query, access.mayRead),
  }),
  route({
    method: 'get',
    path: '/estates',
    id: 'listEstates',
    summary: 'Every estate, with its packages and verdicts',
    needs: [READ],
    uses: [DETAILS],
    reuse: 'shared',
    query: pageQuerySchema,
    result: { pageOf: estateSchema },
    handle: ({ readiness }, { query, access }) =>
      readiness.listEstates(query, access.mayRead),
  }),
  route({
    method: 'get',
    path: '/estates/{name}',
    id: 'getEstate',
    summary: 'One estate',
    needs: [READ],
    uses: [DETAILS],
    reuse: 'shared',
    result: estateSchema,
    handle: ({ readiness }, { params, access }) =>
      readiness.getEstate(params.name, access.mayRead),
  }),
  route({
    method: 'get',
    path: '/incidents',
    id: 'listIncidents',
    summary: 'Failing instances that share a cause, the largest group first',
    needs: [READ],
    uses: [DETAILS],
    reuse: 'shared',
    query: pageQuerySchema,
    result: { pageOf: incidentSchema },
    handle: ({ readiness }, { query, access }) =>
      readiness.listIncidents(query, access.mayRead),
  }),
  route({
    method: 'get',
    path: '/records',
    id: 'listRecords',
    summary: 'Tasks and decisions',
    needs: [READ],
    reuse: 'shared',
    query: recordsQuerySchema,
    result: { pageOf: recordSchema },
    handle: ({ readiness }, { query }) => readiness.listRecords(query),
  }),
  listInstancesRoute,
  route({
    method: 'get',
    path: '/instance-refs',
    id: 'listInstanceRefs',
    summary: 'Which instances exist, without their states or trees',
    needs: [DETAILS],
    reuse: 'shared',
    query: scopeQuerySchema,
    result: { pageOf: instanceRefSchema },
    handle: ({ readiness }, { query, access }) =>
      readiness.listInstanceRefs(query, access.readableRows(query)),
  }),
  route({
    method: 'get',
    path: '/platform',
    id: 'getPlatform',
    summary: 'Repositories, pins, and the files that could not be read',
    needs: [READ],
    uses: [DETAILS],
    reuse: 'shared',
    result: platformStatusSchema,
    handle: ({ readiness }, { access }) =>
      readiness.getPlatform(access.mayRead),
  }),
  route({
    method: 'get',
    path: '/inventory',
    id: 'getInventory',
    summary:
      'The estates, and a digest that says whether the APIs have changed',
    needs: [READ],
    reuse: 'shared',
    result: inventorySchema,
    handle: ({ inventory }) => inventory.get(),
  }),
  route({
    method: 'get',
    path: '/inventory/apis',
    id: 'listInventoryApis',
    summary: 'Every API, without its readiness',
    needs: [READ],
    query: inventoryQuerySchema,
    result: { pageOf: inventoryApiSchema },
    handle: ({ inventory }, { query }) => inventory.listApis(query),
  }),
];
