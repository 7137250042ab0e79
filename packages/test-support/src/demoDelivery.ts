// The demo's stuck delivery.
import {
  condition,
  DAY,
  digestOf,
  minutesAgo,
  object,
  type KubeObject,
} from './objects';

export const UNSIGNED =
  'Function/function-grafana dry-run failed (Forbidden): admission webhook "images.example.org" denied the request: the image has no signature';

const revision = (name: string) => `main@sha1:${digestOf(name).slice(-40)}`;

/** Puts an estate's packages under a Flux Kustomization that cannot apply the newest commit. */
export function behindFailingFlux(objects: KubeObject[]): KubeObject[] {
  const labels = {
    'kustomize.toolkit.fluxcd.io/name': 'packages',
    'kustomize.toolkit.fluxcd.io/namespace': 'flux-system',
  };
  const age = 30 * DAY;
  const applied = objects.map(item =>
    item.apiVersion.startsWith('pkg.crossplane.io/')
      ? {
          ...item,
          metadata: {
            labels,
            ...item.metadata,
            creationTimestamp: minutesAgo(age),
          },
        }
      : item,
  );
  return [
    ...applied,
    object(
      'source.toolkit.fluxcd.io/v1',
      'GitRepository',
      'flux-system/platform',
      {
        age,
        spec: {
          url: 'https://git.example.org/platform',
          ref: { branch: 'main' },
        },
        status: {
          observedGeneration: 1,
          artifact: { revision: revision('pinned') },
        },
        conditions: ['Ready', 'ArtifactInStorage'].map(type =>
          condition(type, 'True', 'Succeeded', { age }),
        ),
      },
    ),
    object(
      'kustomize.toolkit.fluxcd.io/v1',
      'Kustomization',
      'flux-system/packages',
      {
        age,
        spec: {
          path: './packages',
          sourceRef: { kind: 'GitRepository', name: 'platform' },
        },
        status: {
          observedGeneration: 1,
          lastAppliedRevision: revision('before-fix'),
          lastAttemptedRevision: revision('pinned'),
        },
        conditions: [
          condition('Ready', 'False', 'ReconciliationFailed', {
            message: UNSIGNED,
            age: DAY,
          }),
        ],
      },
    ),
  ];
}
