import fs from 'node:fs/promises';
import { dirname, posix } from 'node:path';
import {
  resolveSafeChildPath,
  type AuthService,
} from '@backstage/backend-plugin-api';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  describeWarnings,
  markdownCode,
  markdownFence,
  markdownText,
  type ApiReadinessClient,
  type Proposal,
  type PublishResult,
} from 'backstage-plugin-api-readiness-common/internal';
import { publishExamples } from './examples';
import { asInitiator } from './initiator';
import { enforce, noRepository, rethrowPlainly, withoutStack } from './outcome';

interface Services {
  auth: AuthService;
  client: Pick<ApiReadinessClient, 'previewRequest' | 'publishRequest'>;
}

const OUTCOMES = { create: 'created', edit: 'changed', delete: 'deleted' };

function summarise(
  result: PublishResult,
  { operation, estate, overrideReason }: Proposal,
): string {
  const { target, subject, manifest, files, unchanged, pullRequest } = result;
  if (unchanged)
    return 'The request changes nothing, so no pull request was opened.';
  const noun = target?.provider === 'gitlab' ? 'merge request' : 'pull request';
  const link =
    pullRequest && `[${noun} ${pullRequest.number}](<${pullRequest.url}>)`;
  if (pullRequest?.earlier === 'merged')
    return `Already merged, as ${link}. No new ${noun} was opened.`;
  const opened = pullRequest
    ? `${pullRequest.earlier ? 'The same change is already open, as' : 'Opened'} ${link}.`
    : `A dry run opens no ${noun}.`;
  const shown =
    operation === 'create'
      ? [markdownFence(manifest ?? '', 'yaml')]
      : files.flatMap(({ path, diff }) => [
          markdownCode(path),
          markdownFence(diff, 'diff'),
        ]);
  return [
    target
      ? `${opened} Once ${markdownCode(subject?.file ?? '')} is merged, ${markdownText(subject?.name ?? '')} is ${OUTCOMES[operation]} on ${markdownText(estate)}.`
      : noRepository(estate),
    ...shown,
    ...describeWarnings(result, overrideReason),
  ].join('\n\n');
}

async function writeNew(
  workspace: string,
  file: string,
  manifest: string,
): Promise<string> {
  const absolute = resolveSafeChildPath(workspace, file);
  await fs.mkdir(dirname(absolute), { recursive: true });
  await fs
    .writeFile(absolute, manifest, { flag: 'wx' })
    .catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'EEXIST'
        ? withoutStack(
            new Error(
              `${file} already exists. Nothing was overwritten. Choose another name.`,
            ),
            'Not written: exists',
          )
        : error;
    });
  return file;
}

export function createPublishAction({ auth, client }: Services) {
  return createTemplateAction({
    id: 'api-readiness:publish',
    description:
      "Checks a create, an edit or a delete of a self-service Kubernetes API's instance, and opens a pull request on the estate's repository, if it has one.",
    examples: publishExamples,
    supportsDryRun: true,
    schema: {
      input: {
        operation: z =>
          z
            .enum(['create', 'edit', 'delete'])
            .optional()
            .describe('The operation. The default is create'),
        api: z => z.string().describe("The API's id"),
        estate: z => z.string().describe('The name of the estate'),
        request: z =>
          z
            .union([z.record(z.string(), z.unknown()), z.string()])
            .optional()
            .describe(
              'The complete Kubernetes object, or its YAML. Omit for a delete',
            ),
        namespace: z =>
          z
            .string()
            .optional()
            .describe('The namespace of the instance to edit or delete'),
        name: z =>
          z
            .string()
            .optional()
            .describe('The name of the instance to edit or delete'),
        revision: z =>
          z
            .string()
            .optional()
            .describe(
              'The revision of the file that the requester saw. Required for an edit',
            ),
        overrideReason: z =>
          z
            .string()
            .optional()
            .describe(
              "The reason for overriding a block. Only for members of the API's owner",
            ),
        token: z =>
          z
            .string()
            .optional()
            .describe("The user's token for the Git host, from a task secret"),
        targetPath: z =>
          z
            .string()
            .optional()
            .describe(
              'For a create on an estate with no request repository: the workspace folder to write the manifest to. An existing file is never overwritten',
            ),
      },
      output: {
        summary: z => z.string().describe('Markdown for the requester'),
        manifest: z =>
          z
            .string()
            .optional()
            .describe('The request as YAML. Absent for a delete'),
        path: z =>
          z
            .string()
            .optional()
            .describe(
              "The manifest's path in the workspace, if it was written to `targetPath`",
            ),
        url: z =>
          z
            .string()
            .optional()
            .describe("The pull request's URL, if one was opened"),
      },
    },
    async handler(ctx) {
      const {
        api,
        estate,
        request,
        namespace,
        name,
        revision,
        overrideReason,
        token,
      } = ctx.input;
      const operation = ctx.input.operation ?? 'create';
      const proposal = {
        operation,
        api,
        estate,
        request,
        namespace,
        name,
        revision,
        overrideReason,
      };
      const options = await asInitiator(auth, ctx);
      const result: PublishResult = await (
        ctx.isDryRun
          ? client.previewRequest(proposal, options)
          : client.publishRequest({ ...proposal, token }, options)
      ).catch(rethrowPlainly);
      enforce(result, ctx.logger);
      const { failure, manifest, pullRequest } = result;
      // A failed task shows no outputs, and the scaffolder copies errors and log lines to the backend's log.
      if (failure?.code === 'unconfirmed')
        throw withoutStack(
          new Error(
            `${failure.message} You can track the request in My requests.`,
          ),
          'Not confirmed',
        );
      if (failure)
        throw withoutStack(
          new Error(
            manifest && (failure.code === 'host' || failure.code === 'token')
              ? `${failure.message} Your entries are kept: choose Start Over to try again, or to download the manifest from the last step.`
              : failure.message,
          ),
          `Not published: ${failure.code}`,
        );
      const { targetPath } = ctx.input;
      if (
        targetPath !== undefined &&
        operation === 'create' &&
        !result.target &&
        manifest &&
        result.subject
      )
        ctx.output(
          'path',
          await writeNew(
            ctx.workspacePath,
            posix.join(targetPath, result.subject.file),
            manifest,
          ),
        );
      ctx.output('summary', summarise(result, proposal));
      if (manifest) ctx.output('manifest', manifest);
      if (pullRequest) ctx.output('url', pullRequest.url);
    },
  });
}
