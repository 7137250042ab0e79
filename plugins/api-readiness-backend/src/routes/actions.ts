import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { InputError, NotFoundError } from '@backstage/errors';
import { didYouMean } from 'api-readiness-engine';
import {
  MAX_MESSAGE_LENGTH,
  MAX_SEARCH_LENGTH,
  readAllPages,
  type Api,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Services } from './createServices';
import { explainRoute } from './explanations/routes';
import { listApisRoute, listInstancesRoute } from './readiness/routes';
import { getReferenceRoute } from './reference/routes';
import { preflightRoute, previewRequestRoute } from './requests/routes';
import type { Dispatcher } from './rest/Dispatcher';
import { listRequestsRoute } from './tracking/routes';

const NO_INPUT = { params: {}, query: undefined, body: undefined };
const attributes = { readOnly: true, idempotent: true, destructive: false };

const API =
  'A kind, such as PostgresDatabase, or an id, written as <plural>.<group>';

function chooseApi(apis: Api[], name: string): Api {
  const found = apis.filter(({ id, kind, group }) =>
    [id, kind, `${kind}.${group}`].some(
      own => own.toLowerCase() === name.trim().toLowerCase(),
    ),
  );
  if (found.length > 1)
    throw new InputError(
      `Several APIs have that kind. Give one of: ${found.map(api => api.id).join(', ')}`,
    );
  if (found.length === 0)
    throw new NotFoundError(
      `No API has that kind or id.${didYouMean(
        name,
        apis.map(api => api.kind),
      )}`,
    );
  return found[0];
}

/** Read-only actions for Backstage's MCP server. Each calls a route, so the route's permission checks apply. */
export function registerActions(
  registry: ActionsRegistryService,
  dispatcher: Dispatcher<Services>,
): void {
  const allApis = (credentials: BackstageCredentials) =>
    readAllPages(page =>
      dispatcher.call(listApisRoute, { ...NO_INPUT, query: page }, credentials),
    );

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
      output: chooseApi(await allApis(credentials), input.api),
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
      const { id } = chooseApi(await allApis(credentials), api);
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
    // Not `preflight`: the scaffolder also lists these actions, and already has `api-readiness:preflight`.
    name: 'preflight-manifest',
    title: 'Check a request',
    description:
      "Says whether a Kubernetes manifest may be requested on an estate: against the API's verdict, schema, rules and known defects. It creates nothing.",
    attributes,
    schema: {
      input: z =>
        z.object({
          estate: z.string(),
          manifest: z
            .string()
            .describe('One Kubernetes object, as YAML or JSON'),
        }),
      output: z =>
        z
          .object({
            allowed: z.boolean(),
            reasons: z.array(z.record(z.unknown())),
          })
          .passthrough(),
    },
    action: async ({ input, credentials }) => ({
      output: await dispatcher.call(
        preflightRoute,
        {
          ...NO_INPUT,
          body: { estate: input.estate, request: input.manifest },
        },
        credentials,
      ),
    }),
  });

  registry.register({
    name: 'get-instance',
    title: 'Get an instance',
    description:
      "Gives one instance's state and composed objects. A ready one has `outputs`: values such as its endpoint, and the name of its connection Secret, which is never read. A failing one has its root cause.",
    attributes,
    schema: {
      input: z =>
        z.object({
          api: z.string().max(500).describe(API),
          estate: z.string(),
          namespace: z.string().optional(),
          name: z.string(),
        }),
      output: z =>
        z
          .object({
            state: z.string(),
            outputs: z.record(z.unknown()).optional(),
          })
          .passthrough(),
    },
    async action({ input, credentials }) {
      const { id } = chooseApi(await allApis(credentials), input.api);
      const query = { ...input, api: id, namespace: input.namespace ?? '' };
      const { items } = await dispatcher.call(
        listInstancesRoute,
        { ...NO_INPUT, query },
        credentials,
      );
      const output = items.find(({ name }) => name === input.name);
      if (!output)
        throw new NotFoundError(
          'No such instance was seen, or you may not see it',
        );
      return { output };
    },
  });

  registry.register({
    name: 'preview-delete',
    title: 'Preview a delete',
    description:
      "Says what deleting an instance would do to each resource that it composes: whether the cloud's resource is destroyed or kept, and why. It deletes nothing. Without `composed`, the instance has not been seen on the estate.",
    attributes,
    schema: {
      input: z =>
        z.object({
          api: z.string().max(500).describe(API),
          estate: z.string(),
          namespace: z.string().optional(),
          name: z.string(),
        }),
      output: z =>
        z.object({ composed: z.array(z.record(z.unknown())).optional() }),
    },
    async action({ input, credentials }) {
      const { id } = chooseApi(await allApis(credentials), input.api);
      const { composed } = await dispatcher.call(
        previewRequestRoute,
        { ...NO_INPUT, body: { ...input, api: id, operation: 'delete' } },
        credentials,
      );
      return { output: { composed } };
    },
  });

  registry.register({
    name: 'list-my-requests',
    title: 'List my requests',
    description:
      "Lists the caller's own creates, edits and deletes, newest first, with the progress of each: its pull request, whether it is applied on the estate, and whether it is ready. A stuck or failing request includes the cause, who acts and the next step.",
    attributes,
    schema: {
      input: z =>
        z.object({
          limit: z.number().int().min(1).max(500).default(20),
          cursor: z
            .string()
            .optional()
            .describe('The `nextCursor` of the previous page'),
        }),
      output: z =>
        z.object({
          items: z.array(z.record(z.unknown())),
          total: z.number(),
          nextCursor: z.string().optional(),
        }),
    },
    action: async ({ input, credentials }) => ({
      output: await dispatcher.call(
        listRequestsRoute,
        { ...NO_INPUT, query: input },
        credentials,
      ),
    }),
  });

  registry.register({
    name: 'explain',
    title: 'Explain a denial',
    description:
      'Reads an error such as Forbidden or AccessDenied, and says which authority refused, the caller, action and resource, how to confirm it, and the least-privilege fix. Use it before widening any permission.',
    attributes,
    schema: {
      input: z =>
        z.object({
          message: z
            .string()
            .min(1)
            .max(MAX_MESSAGE_LENGTH)
            .describe('The error, as it was printed'),
          estate: z
            .string()
            .optional()
            .describe(
              'For Kubernetes RBAC: the estate to ask whether it is still denied',
            ),
        }),
      output: z =>
        z.object({ authority: z.string(), summary: z.string() }).passthrough(),
    },
    action: async ({ input, credentials }) => ({
      output: await dispatcher.call(
        explainRoute,
        { ...NO_INPUT, body: input },
        credentials,
      ),
    }),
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
      const all = await allApis(credentials);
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
