import type { Entity } from '@backstage/catalog-model';
import {
  ANNOTATION_REQUESTS,
  gitProviderSchema,
  type Api,
  type Estate,
  type GitProvider,
} from 'backstage-plugin-api-readiness-common/internal';
import { managedBy, type EntityDefaults } from './entities';
import { entityName } from './names';

/** The id is the only text from a repository that goes into a step, where the scaffolder would evaluate it. */
const PLAIN_ID = /^[A-Za-z0-9.-]+$/;

const checked = (output: string) => `\${{ steps.request.output.${output} }}`;

const PUBLISHERS: Record<
  GitProvider,
  { action: string; name: string; link: string }
> = {
  github: {
    action: 'publish:github:pull-request',
    name: 'pull request',
    link: 'remoteUrl',
  },
  gitlab: {
    action: 'publish:gitlab:merge-request',
    name: 'merge request',
    link: 'mergeRequestUrl',
  },
};

const isFor = (provider: GitProvider) =>
  `\${{ steps.request.output.provider === '${provider}' }}`;

function publishStep(provider: GitProvider) {
  const { action, name } = PUBLISHERS[provider];
  const inputs = [
    'repoUrl',
    'branchName',
    'targetBranchName',
    'title',
    'description',
  ];
  return {
    id: provider,
    name: `Open the ${name}`,
    if: isFor(provider),
    action,
    input: Object.fromEntries(inputs.map(key => [key, checked(key)])),
  };
}

/** The fields ask the backend for the chosen estate's schema, so the template holds none, and never falls behind. */
function parametersFor(api: string) {
  const field = (type: string, title: string, name: string) => ({
    type,
    title,
    'ui:field': name,
    'ui:options': { api },
  });
  return [
    {
      title: 'Estate',
      required: ['estate'],
      errorMessage: { required: 'Choose an estate.' },
      properties: {
        estate: field('string', 'Estate', 'ApiReadinessEstatePicker'),
        overrideReason: field(
          'string',
          'Reason for the override',
          'ApiReadinessOverride',
        ),
      },
    },
    {
      title: 'Request',
      required: ['request'],
      properties: {
        request: field('object', 'Request', 'ApiReadinessRequest'),
      },
    },
    {
      title: 'Manifest',
      properties: {
        manifest: field('string', 'Manifest', 'ApiReadinessManifest'),
      },
    },
  ];
}

export function templateEntity(
  api: Api,
  estates: Estate[],
  { namespace, owner }: EntityDefaults,
): Entity | undefined {
  if (!PLAIN_ID.test(api.id)) return undefined;
  // Only the hosts in use, so that a portal need not have the other's actions.
  const providers = gitProviderSchema.options.filter(provider =>
    estates.some(estate => estate.requestsGoTo === provider),
  );
  return {
    apiVersion: 'scaffolder.backstage.io/v1beta3',
    kind: 'Template',
    metadata: {
      name: entityName(api.id),
      namespace,
      title: `Request ${api.kind}`,
      ...(api.description && { description: api.description }),
      annotations: {
        ...managedBy(`templates/${api.id}`),
        [ANNOTATION_REQUESTS]: api.id,
      },
    },
    spec: {
      type: 'resource',
      owner: api.owner ?? owner,
      parameters: parametersFor(api.id),
      steps: [
        {
          id: 'request',
          name: 'Check the request, and write its manifest',
          action: 'api-readiness:request',
          input: {
            api: api.id,
            estate: '${{ parameters.estate }}',
            request: '${{ parameters.request }}',
            overrideReason: '${{ parameters.overrideReason }}',
          },
        },
        ...providers.map(publishStep),
      ],
      output: {
        links: providers.map(provider => ({
          if: isFor(provider),
          title: `Go to the ${PUBLISHERS[provider].name}`,
          url: `\${{ steps.${provider}.output.${PUBLISHERS[provider].link} }}`,
        })),
        text: [{ title: 'Your request', content: checked('summary') }],
      },
    },
  };
}
