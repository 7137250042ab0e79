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
      'Stop a template before it creates anything, if its database request would be refused',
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
  {
    description:
      "On another Git host: write the checked manifest into the fetched repository, for that host's own action to publish",
    example: stringify({
      steps: [
        {
          id: 'fetch',
          name: 'Fetch the repository',
          action: 'fetch:plain',
          input: { url: 'https://git.example.org/acme/gitops' },
        },
        {
          id: 'request',
          name: 'Write the manifest',
          action: 'api-readiness:publish',
          input: {
            api: 'postgresdatabases.platform.example.org',
            ...input,
            targetPath: 'estates/prod',
          },
        },
      ],
    }),
  },
];
