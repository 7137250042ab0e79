import type { AuthService } from '@backstage/backend-plugin-api';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  describeReason,
  type ApiReadinessClient,
} from 'backstage-plugin-api-readiness-common/internal';
import { preflightExamples } from './examples';
import { asInitiator } from './initiator';
import { enforce } from './outcome';

interface ActionServices {
  auth: AuthService;
  client: Pick<ApiReadinessClient, 'preflight'>;
}

const ESTATE = 'The name of the estate';
const REQUEST = 'The Kubernetes object, or its YAML';

export function createPreflightAction({ auth, client }: ActionServices) {
  return createTemplateAction({
    id: 'api-readiness:preflight',
    description:
      'Fails the task if a request for a self-service Kubernetes API is known to fail on an estate.',
    examples: preflightExamples,
    supportsDryRun: true,
    schema: {
      input: {
        estate: z => z.string().describe(ESTATE),
        request: z =>
          z
            .union([z.record(z.string(), z.unknown()), z.string()])
            .describe(REQUEST),
      },
      output: {
        warnings: z =>
          z
            .array(z.string())
            .describe("The preflight's warnings, to show to the requester"),
      },
    },
    async handler(ctx) {
      const { estate, request } = ctx.input;
      const result = await client.preflight(
        { estate, request },
        await asInitiator(auth, ctx),
      );
      enforce(result, ctx.logger);
      ctx.output('warnings', result.reasons.map(describeReason));
    },
  });
}
