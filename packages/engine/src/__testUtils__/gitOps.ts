// What Flux and Argo CD write. The Helm and OCI kinds follow their API types, and not a recording.
import {
  condition,
  grafanaEstate,
  object,
  type KubeCondition,
  type KubeObject,
} from 'api-readiness-test-support';

type Fields = Record<string, unknown>;

export const fluxReady = condition('Ready', 'True', 'Succeeded');
export const notReady = (reason: string, message = reason) =>
  condition('Ready', 'False', reason, { message, age: 90 });

const fluxKind =
  (group: string, kind: string, defaults: Fields = {}, usual = fluxReady) =>
  (
    name: string,
    spec?: Fields,
    ready: KubeCondition = usual,
    status?: Fields,
  ) =>
    object(`${group}.toolkit.fluxcd.io/v1`, kind, `flux-system/${name}`, {
      spec: { ...defaults, ...spec },
      conditions: [ready],
      status: { observedGeneration: 1, ...status },
    });

export const kustomization = fluxKind(
  'kustomize',
  'Kustomization',
  {
    path: './packages',
    sourceRef: { kind: 'GitRepository', name: 'git' },
  },
  condition('Ready', 'True', 'ReconciliationSucceeded'),
);
export const gitRepository = fluxKind('source', 'GitRepository', {
  url: 'ssh://git@git.example.org:22/org/platform.git',
});
export const ociRepository = fluxKind('source', 'OCIRepository');
export const helmRelease = fluxKind('helm', 'HelmRelease');
export const helmChart = fluxKind('source', 'HelmChart');
export const helmRepository = fluxKind('source', 'HelmRepository');

export const application = (status: Fields, spec?: Fields, id = 'argocd/app') =>
  object('argoproj.io/v1alpha1', 'Application', id, {
    spec: {
      source: { repoURL: 'https://git.example.org/org/platform', path: '.' },
      ...spec,
    },
    status: {
      health: { status: 'Healthy' },
      sync: { status: 'OutOfSync' },
      ...status,
    },
  });

export const fluxLabels = (name: string, controller = 'kustomize') => ({
  labels: {
    [`${controller}.toolkit.fluxcd.io/name`]: name,
    [`${controller}.toolkit.fluxcd.io/namespace`]: 'flux-system',
  },
});

export const withMetadata = (item: KubeObject, metadata: Fields) => ({
  ...item,
  metadata: { ...item.metadata, ...metadata },
});

/** The demo's estate, whose function has these labels and annotations. */
export const trackedEstate = (
  metadata: Fields,
  runs: 'old' | 'pinned' = 'old',
) =>
  grafanaEstate(runs).map(item =>
    item.kind === 'Function' ? withMetadata(item, metadata) : item,
  );
