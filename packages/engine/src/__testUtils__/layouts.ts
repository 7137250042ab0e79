import { rendered } from './rendering';

export const OWN_URL = 'https://git.example.org/acme/platform';

export const documents = (...objects: object[]) =>
  objects.map(object => JSON.stringify(object)).join('\n---\n');

const objectOf =
  (apiVersion: string, kind: string, defaults: object = {}) =>
  (spec: object, name = 'platform') => ({
    apiVersion,
    kind,
    metadata: { name, namespace: 'gitops' },
    spec: { ...defaults, ...spec },
  });

export const OWN_SOURCE = { kind: 'GitRepository', name: 'flux-system' };
export const kustomization = objectOf(
  'kustomize.toolkit.fluxcd.io/v1',
  'Kustomization',
  { sourceRef: OWN_SOURCE },
);
export const gitRepository = objectOf(
  'source.toolkit.fluxcd.io/v1',
  'GitRepository',
);
export const artifactGenerator = objectOf(
  'source.extensions.fluxcd.io/v1beta1',
  'ArtifactGenerator',
  { sources: [{ alias: 'repo', ...OWN_SOURCE }] },
);
export const helmRelease = objectOf('helm.toolkit.fluxcd.io/v2', 'HelmRelease');
export const applicationSet = objectOf(
  'argoproj.io/v1alpha1',
  'ApplicationSet',
);

export const application = (source: object, spec: object = {}) =>
  objectOf(
    'argoproj.io/v1alpha1',
    'Application',
  )({
    destination: { server: 'https://kubernetes.default.svc' },
    source: { repoURL: OWN_URL, ...source },
    ...spec,
  });

export const configMap = (name: string, data: object) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'gitops' },
  data,
});

/** The tags that each estate is meant to run. A question mark follows one that cannot be verified. */
export async function tagsOn(
  files: Record<string, string>,
  estates = ['prod', 'lab'],
) {
  const { platform, problems } = await rendered(files, estates);
  function tagsOf(estate: string) {
    const own = platform.pins.filter(pin => pin.estate === estate);
    const shared = platform.pins.filter(
      pin =>
        !pin.estate &&
        !pin.notOn?.includes(estate) &&
        !own.some(({ name }) => name === pin.name),
    );
    return [...own, ...shared]
      .map(({ image, path }) => {
        const isInDoubt = platform.failedRenders?.some(
          failed =>
            failed.path === path && (failed.estate ?? estate) === estate,
        );
        return image.replace(/^[^:]*:/, '') + (isInDoubt ? '?' : '');
      })
      .sort()
      .join(' ');
  }
  return { ...Object.fromEntries(estates.map(e => [e, tagsOf(e)])), problems };
}
