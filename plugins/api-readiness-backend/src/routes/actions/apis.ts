import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { MAX_SEARCH_LENGTH } from 'backstage-plugin-api-readiness-common/internal';
import type { Services } from '../createServices';
import { listApisRoute } from '../readiness/routes';
import { getReferenceRoute } from '../reference/routes';
import type { Dispatcher } from '../rest/Dispatcher';
import {
  allApis,
  API,
  attributes,
  chooseApi,
  findApi,
  NO_INPUT,
} from './parts';

export function registerApiActions(
  registry: ActionsRegistryService,
  dispatcher: Dispatcher<Services>,
): void {
  registry.register({
    name: 'search-apis',
    title: 'Find an API',
    description:
      'Finds the self-service Kubernetes APIs that meet a need, the best first. Each has a description, and a summary of where it can be used.',
    attributes,
    schema: {
      input: z =>
        z.object({
          query: z
            .string()
            .max(MAX_SEARCH_LENGTH)
            .describe('The need, such as "postgres database"'),
        }),
      output: z =>
        z.object({ apis: z.array(z.record(z.unknown())), total: z.number() }),
    },
    async action({ input, credentials }) {
      const { items, total } = await dispatcher.call(
        listApisRoute,
        { ...NO_INPUT, query: { q: input.query, internal: 'hide', limit: 20 } },
        credentials,
      );
      const apis = items.map(
        ({ id, kind, title, description, tags, summary, match }) => ({
          id,
          kind,
          title,
          description,
          tags,
          summary,
          match,
        }),
      );
      return { output: { apis, total } };
    },
  });

  registry.register({
    name: 'get-readiness',
    title: "Get an API's readiness",
    description:
      'Says whether a self-service Kubernetes API can be used on each estate (cluster), and if not why, who acts and what comes next. It includes narrowings, known defects and open criteria. Use it before writing a request.',
    attributes,
    schema: {
      input: z => z.object({ api: z.string().max(500).describe(API) }),
      output: z =>
        z
          .object({
            id: z.string(),
            summary: z.string(),
            estates: z.record(z.unknown()),
          })
          .passthrough(),
    },
    action: async ({ input, credentials }) => ({
      output: await findApi(dispatcher, input.api, credentials),
    }),
  });

  registry.register({
    name: 'get-reference',
    title: "Get an API's fields and examples",
    description:
      "Lists the fields of a self-service Kubernetes API, with each one's type, default, bounds, rules, known defects and differences between estates, and gives example manifests. Use it to write a request.",
    attributes,
    schema: {
      input: z =>
        z.object({
          api: z.string().max(500).describe(API),
          estate: z.string().optional(),
          under: z
            .string()
            .default('')
            .describe('Lists only the fields whose path starts with this'),
        }),
      output: z =>
        z
          .object({
            fields: z.array(z.record(z.unknown())),
            examples: z.array(z.record(z.unknown())),
          })
          .passthrough(),
    },
    async action({ input: { api, estate, under }, credentials }) {
      const { id } = chooseApi(await allApis(dispatcher, credentials), api);
      const { fields, ...reference } = await dispatcher.call(
        getReferenceRoute,
        { ...NO_INPUT, params: { id }, query: { estate } },
        credentials,
      );
      return {
        output: {
          ...reference,
          fields: fields.filter(({ path }) => path.startsWith(under)),
        },
      };
    },
  });

  registry.register({
    name: 'list-open-criteria',
    title: 'List open acceptance criteria',
    description:
      'Lists the acceptance criteria that are still open, for one API or for all, with the estates on which each is now proven.',
    attributes,
    schema: {
      input: z =>
        z.object({ api: z.string().max(500).optional().describe(API) }),
      output: z => z.object({ criteria: z.array(z.record(z.unknown())) }),
    },
    async action({ input, credentials }) {
      const all = await allApis(dispatcher, credentials);
      const apis = input.api ? [chooseApi(all, input.api)] : all;
      return {
        output: {
          criteria: apis.flatMap(api =>
            api.openCriteria.map(criterion => ({ api: api.id, ...criterion })),
          ),
        },
      };
    },
  });
}
