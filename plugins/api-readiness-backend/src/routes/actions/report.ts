import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { reportQuerySchema } from 'backstage-plugin-api-readiness-common/internal';
import type { Services } from '../createServices';
import { getReportRoute } from '../report/routes';
import type { Dispatcher } from '../rest/Dispatcher';
import { parseInput } from '../rest/parseInput';
import { API, attributes, findApi, NO_INPUT } from './parts';

export function registerReportAction(
  registry: ActionsRegistryService,
  dispatcher: Dispatcher<Services>,
): void {
  registry.register({
    name: 'get-report',
    title: 'Report on reliability and use',
    description:
      'Says how reliable self-service Kubernetes APIs were, how much they were used, and how long requests took, against the period before. The least reliable API comes first. Durations are in seconds, and an absent figure was not observed.',
    attributes,
    schema: {
      input: z =>
        z.object({
          api: z
            .string()
            .max(500)
            .optional()
            .describe(`${API}. It adds the figures by estate and by team`),
          estate: z.string().max(500).optional().describe('Only this estate'),
          days: z.number().optional().describe('By default, 30'),
          until: z
            .string()
            .max(10)
            .optional()
            .describe('The last day, such as 2026-09-30. By default, today'),
          limit: z
            .number()
            .int()
            .min(1)
            .optional()
            .describe('How many APIs to return. By default, 20'),
        }),
      output: z =>
        z
          .object({ apis: z.array(z.record(z.unknown())), total: z.number() })
          .passthrough(),
    },
    async action({ input: { limit = 20, ...input }, credentials }) {
      const api =
        input.api && (await findApi(dispatcher, input.api, credentials)).id;
      // The chart's steps would fill a model's context.
      const {
        series: _,
        apis,
        ...report
      } = await dispatcher.call(
        getReportRoute,
        {
          ...NO_INPUT,
          query: parseInput(reportQuerySchema, { ...input, api }),
        },
        credentials,
      );
      return {
        output: { ...report, apis: apis.slice(0, limit), total: apis.length },
      };
    },
  });
}
