import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { NotFoundError } from '@backstage/errors';
import { MAX_MESSAGE_LENGTH } from 'backstage-plugin-api-readiness-common/internal';
import type { Services } from '../createServices';
import { explainRoute } from '../explanations/routes';
import { listInstancesRoute } from '../readiness/routes';
import { preflightRoute, previewRequestRoute } from '../requests/routes';
import type { Dispatcher } from '../rest/Dispatcher';
import { listRequestsRoute } from '../tracking/routes';
import { API, attributes, findApi, NO_INPUT } from './parts';

export function registerRequestActions(
  registry: ActionsRegistryService,
  dispatcher: Dispatcher<Services>,
): void {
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
      const { id } = await findApi(dispatcher, input.api, credentials);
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
      const { id } = await findApi(dispatcher, input.api, credentials);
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
}
