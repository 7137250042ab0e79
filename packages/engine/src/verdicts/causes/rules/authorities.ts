import type { Authority } from 'backstage-plugin-api-readiness-common';
import type { General } from '../types';

const byCloud = (refuser: string): General => ({
  summary: `${refuser} refuses the identity that manages it.`,
  action: `Have ${refuser} accept that identity, for the one action that the error names.`,
});
const bySignIn = (refuser: string): General => ({
  summary: `${refuser} does not let the identity that manages it sign in.`,
  action: "Correct that identity's credential or its trust settings.",
});
const byService = (service: string): General => ({
  summary: `${service} refuses a credential, or an action with it.`,
  action: `Correct that credential, or its permissions in ${service}.`,
});

/** What anyone may be told of a denial. */
export const GENERAL_BY_AUTHORITY: Partial<Record<Authority, General>> = {
  'kubernetes-rbac': {
    summary: 'Kubernetes RBAC denies a controller something that it needs.',
    action: 'Grant the one permission that the error names.',
  },
  'kubernetes-authn': bySignIn('A Kubernetes API server'),
  'kubernetes-admission': {
    summary: 'Kubernetes admission control refuses one of its objects.',
    action: 'Change the object to meet the policy or quota that refuses it.',
  },
  'aws-sts': bySignIn('AWS STS'),
  'aws-iam': byCloud('AWS IAM'),
  'azure-entra': bySignIn('Microsoft Entra ID'),
  'azure-rbac': byCloud('Azure'),
  'gcp-iam': byCloud('Google Cloud IAM'),
  'credential-chain': {
    summary: 'Its controller finds no cloud credential.',
    action: 'Give the controller a cloud identity.',
  },
  vault: byService('Vault'),
  postgresql: byService('PostgreSQL'),
  kafka: byService('Kafka'),
  rabbitmq: byService('RabbitMQ'),
  redis: byService('Redis'),
  camunda: byService('Camunda'),
  grafana: byService('Grafana'),
  github: byService('GitHub'),
  'argo-cd': {
    summary: "Argo CD's project or access rules do not permit it.",
    action: 'Permit the one kind, source, destination or action in Argo CD.',
  },
  registry: {
    summary: 'A registry refuses to serve an image or a package.',
    action: "Correct the image's name, or its pull secret.",
  },
  network: {
    summary: 'Its controller cannot connect to a service that it needs.',
    action: 'Restore the connection to the host that the error names.',
  },
  filesystem: {
    summary: 'A process may not use a file that it needs.',
    action: "Correct the file's owner or mode, or the user that runs it.",
  },
};
