import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import type { Services } from '../createServices';
import { getInboxRoute } from '../inbox/routes';
import type { Dispatcher } from '../rest/Dispatcher';
import { attributes, NO_INPUT } from './parts';

export function registerInboxAction(
  registry: ActionsRegistryService,
  dispatcher: Dispatcher<Services>,
): void {
  registry.register({
    name: 'get-inbox',
    title: "What needs an owner's attention?",
    description:
      "Lists all that an API's owner has to do, most harmful first, each with its next step: incidents, blocked and degraded APIs, stuck deliveries, waiting requests, missed objectives, deprecated versions in use, and reviews. An item of type `unknown` or `repository` means that the list may be incomplete. If `checked.apis` is 0, the caller owns no API: ask for `all`.",
    attributes,
    schema: {
      input: z =>
        z.object({
          scope: z
            .enum(['mine', 'all'])
            .default('mine')
            .describe("The caller's APIs, or those of every owner"),
          limit: z.number().int().min(1).max(500).default(20),
          cursor: z
            .string()
            .optional()
            .describe('The `nextCursor` of the previous page'),
        }),
      output: z =>
        z
          .object({ items: z.array(z.record(z.unknown())), total: z.number() })
          .passthrough(),
    },
    action: async ({ input, credentials }) => ({
      output: await dispatcher.call(
        getInboxRoute,
        { ...NO_INPUT, query: input },
        credentials,
      ),
    }),
  });
}
