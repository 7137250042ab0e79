import { z } from 'zod';
import { asString, type Mapping } from '../util/json/values';

export const groupKindSchema = z.object({
  group: z.string(),
  kind: z.string(),
});

/** A kind of object, whatever its version. The core group is the empty string. @public */
export type GroupKind = z.infer<typeof groupKindSchema>;

export const CRD = {
  group: 'apiextensions.k8s.io',
  kind: 'CustomResourceDefinition',
};
export const SECRET = { group: '', kind: 'Secret' };
export const NAMESPACE = { group: '', kind: 'Namespace' };

/** The characters allowed in a group, a kind or a plural. */
export const NAME = /^[A-Za-z0-9][A-Za-z0-9.-]*$/;

export function groupOf(apiVersion: unknown): string {
  const text = asString(apiVersion) ?? '';
  return text.slice(0, Math.max(0, text.indexOf('/')));
}

export function groupOfCrd(name: string): string {
  return name.slice(name.indexOf('.') + 1);
}

export function groupKindOf(manifest: Mapping): GroupKind {
  return {
    group: groupOf(manifest.apiVersion),
    kind: asString(manifest.kind) ?? '',
  };
}

/** `Kind.group`, as kubectl takes it. */
export function kindKey({ group, kind }: GroupKind): string {
  return group ? `${kind}.${group}` : kind;
}

export function isSameKind(a: GroupKind, b: GroupKind): boolean {
  return a.kind === b.kind && a.group === b.group;
}

/** The usual plural, for a kind that no estate has told us about. */
export function guessPlural(kind: string): string {
  const word = kind.toLowerCase();
  if (/(?:s|x|z|ch|sh)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}

// prettier-ignore
const CLUSTER_SCOPED = new Set([
  'Namespace', 'PersistentVolume', 'ClusterRole', 'ClusterRoleBinding', 'CustomResourceDefinition', 'StorageClass',
  'PriorityClass', 'IngressClass', 'RuntimeClass', 'APIService', 'MutatingWebhookConfiguration',
  'ValidatingWebhookConfiguration', 'ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding',
]);

/** For a snapshot, which has no discovery. */
export const isClusterScopedBuiltIn = (kind: GroupKind): boolean =>
  isBuiltIn(kind) && CLUSTER_SCOPED.has(kind.kind);

/** Kinds that Kubernetes itself serves. Gateway API's and CSI's are CRDs under the same domain. */
export function isBuiltIn({ group }: GroupKind): boolean {
  return (
    !group.includes('.') ||
    (group.endsWith('.k8s.io') && !/^(?:gateway|snapshot)\./.test(group))
  );
}
