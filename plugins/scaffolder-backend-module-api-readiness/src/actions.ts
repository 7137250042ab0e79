import fs from 'node:fs/promises';
import path from 'node:path';
import {
  resolveSafeChildPath,
  type AuthService,
} from '@backstage/backend-plugin-api';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  describePullRequest,
  describeReason,
  describeWarnings,
  markdownFence,
  markdownText,
  type ApiReadinessClient,
  type PreparedRequest,
  type Submission,
} from 'backstage-plugin-api-readiness-common/internal';
import { preflightExamples, requestExamples } from './examples';
import { asInitiator } from './initiator';
import { enforce, noRepository, rethrowPlainly } from './outcome';

export interface ActionServices {
  auth: AuthService;
  client: Pick<
    ApiReadinessClient,
    'preflight' | 'prepareRequest' | 'previewRequest'
  >;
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
          z.array(z.string()).describe('What the requester should know'),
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

function whereItGoes(
  { target, subject }: PreparedRequest,
  estate: string,
): string {
  return target
    ? `This goes to ${markdownText(subject?.file ?? '')}, and is created on ${markdownText(estate)} once it is merged.`
    : noRepository(estate);
}

/** What `prepareRequest` would give, with nothing stored or audited. */
async function rehearse(
  client: ActionServices['client'],
  submission: Submission,
  options: { token: string },
): Promise<PreparedRequest> {
  const result = await client.preflight(
    { ...submission, standalone: true },
    options,
  );
  return result.allowed && result.api
    ? client.previewRequest(
        { ...submission, operation: 'create', api: result.api },
        options,
      )
    : result;
}

export function createRequestAction({ auth, client }: ActionServices) {
  return createTemplateAction({
    id: 'api-readiness:request',
    description:
      'Checks a request for a self-service Kubernetes API, writes its manifest into the workspace, and gives the inputs of a publish action.',
    examples: requestExamples,
    supportsDryRun: true,
    schema: {
      input: {
        estate: z => z.string().describe(ESTATE),
        request: z =>
          z
            .union([z.record(z.string(), z.unknown()), z.string()])
            .describe(REQUEST),
        api: z =>
          z
            .string()
            .optional()
            .describe('Refuses a request for any API but the one with this id'),
        overrideReason: z =>
          z
            .string()
            .optional()
            .describe(
              "Why a member of the API's owner requests it although it is blocked",
            ),
      },
      output: {
        manifest: z => z.string().describe('The request as YAML'),
        path: z =>
          z
            .string()
            .describe(
              "The manifest's file, in the workspace and in the repository",
            ),
        summary: z =>
          z.string().describe('Markdown for the requester, with the manifest'),
        title: z => z.string().describe('For the pull request'),
        description: z =>
          z
            .string()
            .describe(
              'For the pull request: who asked, the warnings, and any override',
            ),
        branchName: z =>
          z.string().describe('A new branch for the pull request'),
        provider: z =>
          z
            .string()
            .optional()
            .describe('github or gitlab, if the estate has a repository'),
        repoUrl: z => z.string().optional().describe("The estate's repository"),
        targetBranchName: z =>
          z
            .string()
            .optional()
            .describe('The branch to merge into, if it is not the default one'),
      },
    },
    async handler(ctx) {
      const { estate, request, api, overrideReason } = ctx.input;
      const submission = { estate, request, api, overrideReason };
      const options = await asInitiator(auth, ctx);
      const prepared = await (
        ctx.isDryRun
          ? rehearse(client, submission, options)
          : client.prepareRequest(submission, options)
      ).catch(rethrowPlainly);
      enforce(prepared, ctx.logger);
      const { manifest, subject, target } = prepared;
      if (!manifest || !subject)
        throw new Error(
          'The backend allowed the request, and gave no manifest',
        );

      const file = resolveSafeChildPath(ctx.workspacePath, subject.file);
      await fs.mkdir(path.dirname(file), { recursive: true });
      await fs.writeFile(file, manifest);

      const { title, description } = describePullRequest(
        { ...prepared, subject },
        {
          operation: 'create',
          estate,
          overrideReason,
          requester: ctx.user?.ref,
        },
      );
      const warnings = describeWarnings(prepared, overrideReason);
      ctx.output('manifest', manifest);
      ctx.output('path', subject.file);
      ctx.output(
        'summary',
        [
          whereItGoes(prepared, estate),
          markdownFence(manifest, 'yaml'),
          ...warnings,
        ].join('\n\n'),
      );
      ctx.output('title', title);
      ctx.output('description', description);
      ctx.output(
        'branchName',
        `request/${subject.kind.toLowerCase()}-${subject.name.slice(0, 63)}-${ctx.task.id.slice(0, 8)}`,
      );
      if (!target) return;
      ctx.output('provider', target.provider);
      ctx.output('repoUrl', target.repoUrl);
      if (target.branch) ctx.output('targetBranchName', target.branch);
    },
  });
}
