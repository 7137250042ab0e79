import { stringify } from 'yaml';
import { fingerprint } from '../../util/json/fingerprint';
import {
  resourcePath,
  serviceAccountOf,
  type AccessRequest,
  type ResourceTarget,
} from './request';

const RBAC = 'rbac.authorization.k8s.io';

/** A role that allows `request` with these verbs and nothing else, and its binding, as YAML. */
export function leastGrant(
  request: AccessRequest,
  verbs = [request.verb],
): string {
  const account = serviceAccountOf(request.user);
  const isPath = 'path' in request;
  const namespace = isPath ? undefined : request.namespace;
  const kind = namespace ? 'Role' : 'ClusterRole';
  const rule = isPath
    ? { nonResourceURLs: [request.path], verbs }
    : {
        apiGroups: [request.group],
        resources: [resourcePath(request)],
        resourceNames: request.name ? [request.name] : undefined,
        verbs,
      };
  // The name depends on the whole content, so that applying one grant does not replace another.
  const words = [
    account?.name ?? request.user,
    verbs[0],
    isPath ? request.path : resourcePath(request),
  ].join('-');
  const name = `${words
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 56)
    .replace(/^-|-$/g, '')}-${fingerprint([request.user, rule]).slice(0, 6)}`;
  const documents = [
    {
      apiVersion: `${RBAC}/v1`,
      kind,
      metadata: { name, namespace },
      rules: [rule],
    },
    {
      apiVersion: `${RBAC}/v1`,
      kind: `${kind}Binding`,
      metadata: { name, namespace },
      roleRef: { apiGroup: RBAC, kind, name },
      subjects: [
        account
          ? { kind: 'ServiceAccount', ...account }
          : { apiGroup: RBAC, kind: 'User', name: request.user },
      ],
    },
  ];
  return documents
    .map(document => stringify(document, { version: '1.1', lineWidth: 0 }))
    .join('---\n');
}

/** The same rule, for a controller whose role is generated from its Go source. */
export function kubebuilderMarker(
  target: ResourceTarget,
  verbs: string[],
): string {
  return `// +kubebuilder:rbac:groups=${target.group || '""'},resources=${resourcePath(target)},verbs=${verbs.join(';')}`;
}
