import type { TemplateExample } from '@backstage/plugin-scaffolder-node';
import { stringify } from 'yaml';

const request = {
  apiVersion: 'platform.example.org/v1',
  kind: 'PostgresDatabase',
  metadata: {
    name: '${{ parameters.name }}',
    namespace: '${{ parameters.namespace }}',
  },
  spec: { sizeGb: 50 },
};
const input = { estate: '${{ parameters.estate }}', request };

export const preflightExamples: TemplateExample[] = [
  {
    description:
      'Stop a template before it creates anything, if its database cannot be had',
    example: stringify({
      steps: [
        {
          id: 'check',
          name: 'Check the database',
          action: 'api-readiness:preflight',
          input,
        },
      ],
    }),
  },
];

export const requestExamples: TemplateExample[] = [
  {
    description:
      "Write a checked manifest, and open a pull request on the estate's repository",
    example: stringify({
      steps: [
        {
          id: 'request',
          name: 'Request a database',
          action: 'api-readiness:request',
          input,
        },
        {
          id: 'publish',
          name: 'Open the pull request',
          action: 'publish:github:pull-request',
          input: Object.fromEntries(
            [
              'repoUrl',
              'branchName',
              'targetBranchName',
              'title',
              'description',
            ].map(key => [key, `\${{ steps.request.output.${key} }}`]),
          ),
        },
      ],
    }),
  },
];

export const publishExamples: TemplateExample[] = [
  {
    description:
      "Open a pull request for a new database, with the user's own token if the form collected one",
    example: stringify({
      steps: [
        {
          id: 'publish',
          name: 'Request a database',
          action: 'api-readiness:publish',
          input: {
            api: 'postgresdatabases.platform.example.org',
            ...input,
            token: '${{ secrets.USER_OAUTH_TOKEN }}',
          },
        },
      ],
    }),
  },
];
