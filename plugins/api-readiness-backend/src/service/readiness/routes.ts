import {
  apiQuerySchema,
  apiReadinessDetailsReadPermission,
  apiReadinessReadPermission,
  apiSchema,
  apisQuerySchema,
  estateSchema,
  incidentSchema,
  instanceRefSchema,
  instanceSchema,
  instancesQuerySchema,
  overviewQuerySchema,
  overviewSchema,
  pageQuerySchema,
  platformStatusSchema,
  recordSchema,
  recordsQuerySchema,
  scopeQuerySchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { READ_AND_DETAILS } from '../../permissions/requireRead';
import { routeFactory } from '../rest/route';
import type { AuthorizedReadiness } from './AuthorizedReadiness';

const route = routeFactory<{ readiness: AuthorizedReadiness }>();

export const readinessRoutes = [
  route({
    method: 'get',
    path: '/overview',
    id: 'getOverview',
    summary: 'What the overview page shows',
    permission: apiReadinessReadPermission,
    variesBy: { permissions: READ_AND_DETAILS },
    query: overviewQuerySchema,
    result: overviewSchema,
    handle: ({ readiness }, { query, credentials }) =>
      readiness.getOverview(query, credentials),
  }),
  route({
    method: 'get',
    path: '/apis',
    id: 'listApis',
    summary: 'Every API, with its readiness on every estate',
    permission: apiReadinessReadPermission,
    variesBy: { permissions: READ_AND_DETAILS },
    query: apisQuerySchema,
    result: { pageOf: apiSchema },
    handle: ({ readiness }, { query, credentials }) =>
      readiness.listApis(query, credentials),
  }),
  route({
    method: 'get',
    path: '/apis/{id}',
    id: 'getApi',
    summary: 'One API',
    permission: apiReadinessReadPermission,
    variesBy: { permissions: READ_AND_DETAILS },
    query: apiQuerySchema,
    result: apiSchema,
    handle: ({ readiness }, { params, query, credentials }) =>
      readiness.getApi(params.id, query, credentials),
  }),
  route({
    method: 'get',
    path: '/estates',
    id: 'listEstates',
    summary: 'Every estate, with its packages and verdicts',
    permission: apiReadinessReadPermission,
    variesBy: { permissions: READ_AND_DETAILS },
    query: pageQuerySchema,
    result: { pageOf: estateSchema },
    handle: ({ readiness }, { query, credentials }) =>
      readiness.listEstates(query, credentials),
  }),
  route({
    method: 'get',
    path: '/estates/{name}',
    id: 'getEstate',
    summary: 'One estate',
    permission: apiReadinessReadPermission,
    variesBy: { permissions: READ_AND_DETAILS },
    result: estateSchema,
    handle: ({ readiness }, { params, credentials }) =>
      readiness.getEstate(params.name, credentials),
  }),
  route({
    method: 'get',
    path: '/incidents',
    id: 'listIncidents',
    summary: 'Failing instances that share a cause, the largest group first',
    permission: apiReadinessReadPermission,
    variesBy: { permissions: READ_AND_DETAILS },
    query: pageQuerySchema,
    result: { pageOf: incidentSchema },
    handle: ({ readiness }, { query, credentials }) =>
      readiness.listIncidents(query, credentials),
  }),
  route({
    method: 'get',
    path: '/records',
    id: 'listRecords',
    summary: 'Tasks and decisions',
    permission: apiReadinessReadPermission,
    variesBy: { permissions: [apiReadinessReadPermission] },
    query: recordsQuerySchema,
    result: { pageOf: recordSchema },
    handle: ({ readiness }, { query, credentials }) =>
      readiness.listRecords(query, credentials),
  }),
  route({
    method: 'get',
    path: '/instances',
    id: 'listInstances',
    summary: 'Instances with their trees, most urgent first',
    permission: apiReadinessDetailsReadPermission,
    variesBy: { permissions: [apiReadinessDetailsReadPermission] },
    query: instancesQuerySchema,
    result: { pageOf: instanceSchema },
    handle: ({ readiness }, { query, credentials }) =>
      readiness.listInstances(query, credentials),
  }),
  route({
    method: 'get',
    path: '/instance-refs',
    id: 'listInstanceRefs',
    summary: 'Which instances exist, without their states or trees',
    permission: apiReadinessDetailsReadPermission,
    variesBy: { permissions: [apiReadinessDetailsReadPermission] },
    query: scopeQuerySchema,
    result: { pageOf: instanceRefSchema },
    handle: ({ readiness }, { query, credentials }) =>
      readiness.listInstanceRefs(query, credentials),
  }),
  route({
    method: 'get',
    path: '/platform',
    id: 'getPlatform',
    summary: 'Repositories, pins, and the files that could not be read',
    permission: apiReadinessReadPermission,
    variesBy: { permissions: READ_AND_DETAILS },
    result: platformStatusSchema,
    handle: ({ readiness }, { credentials }) =>
      readiness.getPlatform(credentials),
  }),
];
