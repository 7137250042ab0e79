import type { Authority } from './schemas/diagnosis';
import type { Defect, Narrowing } from './schemas/knowledge';
import type { Effect } from './schemas/verdict';

type Upstream = NonNullable<Defect['upstream']>;

/** Display labels for enum values. A new value without a label does not compile. */
export const VALUE_LABELS = {
  authority: {
    'kubernetes-rbac': 'Kubernetes RBAC',
    'kubernetes-authn': 'Kubernetes authentication',
    'kubernetes-admission': 'Kubernetes admission control',
    'aws-sts': 'AWS STS',
    'aws-iam': 'AWS IAM',
    'azure-entra': 'Microsoft Entra ID',
    'azure-rbac': 'Azure RBAC',
    'gcp-iam': 'Google Cloud IAM',
    'credential-chain': "The SDK's credential chain",
    vault: 'Vault',
    postgresql: 'PostgreSQL',
    kafka: 'Kafka',
    rabbitmq: 'RabbitMQ',
    redis: 'Redis',
    camunda: 'Camunda',
    'argo-cd': 'Argo CD',
    grafana: 'Grafana',
    github: 'GitHub',
    registry: 'A registry',
    network: 'The network',
    filesystem: 'The file system',
  } satisfies Record<Exclude<Authority, 'none' | 'unknown'>, string>,
  effect: {
    blocks: 'Blocks',
    degrades: 'Degrades',
    notice: 'Notice',
  } satisfies Record<Effect, string>,
  evidence: {
    observed: 'Observed',
    inferred: 'Inferred, not seen',
  } satisfies Record<NonNullable<Defect['evidence']>, string>,
  narrowingStatus: {
    permanent: 'Permanent',
    temporary: 'Temporary',
  } satisfies Record<NonNullable<Narrowing['status']>, string>,
  upstream: {
    filed: 'Reported',
    'not-filed': 'Not reported yet',
    'wont-file': 'Will not be reported',
  } satisfies Record<Upstream['status'], string>,
};
