// Quick tests, so that unrelated YAML is neither parsed nor rendered.
const group = (pattern: string) =>
  new RegExp(`\\bapiVersion["']?\\s?:\\s{0,8}["']?${pattern}/`);

const FLUX = group('[a-z.]{1,40}\\.fluxcd\\.io');
const FLUX_KUSTOMIZATION = group('kustomize\\.toolkit\\.fluxcd\\.io');
const ARGO = group('argoproj\\.io');

export const mentionsFlux = (text: string): boolean =>
  FLUX_KUSTOMIZATION.test(text);

export const mentionsArgo = (text: string): boolean =>
  ARGO.test(text) && /\bkind["']?\s?:\s{0,8}["']?Application/.test(text);

export const mentionsGitOps = (text: string): boolean =>
  FLUX.test(text) || mentionsArgo(text);

/** Whether it may lead to more files of the repository, as the release of a remote chart does not. */
export const leadsOn = (text: string): boolean =>
  mentionsFlux(text) ||
  mentionsArgo(text) ||
  (FLUX.test(text) &&
    /\b(?:GitRepository|ExternalArtifact|Bucket)\b/.test(text));

export const mentionsConfigMap = (text: string): boolean =>
  /\bkind["']?\s?:\s{0,8}["']?ConfigMap\b/.test(text);
