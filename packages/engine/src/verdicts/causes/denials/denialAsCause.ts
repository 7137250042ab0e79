import type { Authority } from 'backstage-plugin-api-readiness-common';
import { withoutIds, type RecognisedCause } from '../table';
import type { Explanation } from './types';

type General = RecognisedCause['general'];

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

const GENERAL: Record<Exclude<Authority, 'none' | 'unknown'>, General> = {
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

/** Here the rule to change belongs to the target, such as a role's trust policy. Elsewhere the target is the instance's own. */
const DECIDED_BY_TARGET: Authority[] = ['aws-sts', 'vault', 'filesystem'];

function keyOf(denial: Explanation): string {
  const { authority, verb, action = verb, name, target, cause = '' } = denial;
  return JSON.stringify([
    authority,
    // A role's session gets a new name each time that it is assumed.
    denial.identity?.replace(/(:assumed-role\/[^/]+)\/.*/, '$1'),
    action,
    denial.apiGroup,
    denial.resource,
    denial.subresource,
    !action || DECIDED_BY_TARGET.includes(authority) ? target : undefined,
    action ? undefined : withoutIds(name ? cause.replaceAll(name, '') : cause),
  ]);
}

/** A denial as a row of the table would give it. Its id is its authority. */
export function denialAsCause(
  denial: Explanation,
): RecognisedCause | undefined {
  const { authority, actor, summary, fix } = denial;
  if (authority === 'none' || authority === 'unknown') return undefined;
  return {
    id: authority,
    actor,
    summary,
    action: fix,
    key: keyOf(denial),
    general: GENERAL[authority],
  };
}
