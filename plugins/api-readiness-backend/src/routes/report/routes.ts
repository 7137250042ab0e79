import {
  reportQuerySchema,
  reportSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { DETAILS, READ } from '../../permissions/names';
import { routeFactory } from '../rest/route';
import type { ReportService } from './ReportService';
import type { TeamUse } from './TeamUse';

const route = routeFactory<{ report: ReportService; teamUse: TeamUse }>();

export const getReportRoute = route({
  method: 'get',
  path: '/report',
  id: 'getReport',
  summary: 'How reliable each API was, and how much it was used',
  needs: [READ],
  uses: [DETAILS],
  reuse: 'shared',
  query: reportQuerySchema,
  result: reportSchema,
  handle: async ({ report, teamUse }, { query, access }) => ({
    ...(await report.get(query)),
    ...(await teamUse.of(query, access)),
  }),
});
