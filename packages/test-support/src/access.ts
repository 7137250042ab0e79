// Roles, bindings, and fixtures for a policy whose controller may not write status.
import { crd } from './controlPlane';
import { installed } from './crossplane';
import { object, type KubeCondition, type KubeObject } from './objects';

const RBAC = 'rbac.authorization.k8s.io';
export const GATEWAY = 'gateway.envoyproxy.io';
export const POLICY_API = `securitypolicies.${GATEWAY}`;

export interface RoleSubject {
  kind: string;
  name: string;
  namespace?: string;
}

export const rule = (
  group: string,
  resources: string[],
  verbs: string[],
  more: object = {},
): object => ({ apiGroups: [group], resources, verbs, ...more });

/** `id` is `namespace/name`. */
export function serviceAccount(id: string): RoleSubject {
  const [namespace, name] = id.split('/');
  return { kind: 'ServiceAccount', namespace, name };
}

/** A role and its binding. With a namespace in `id`, they are a Role and a RoleBinding. */
export function grant(
  id: string,
  subject: RoleSubject,
  rules: object[],
): KubeObject[] {
  const kind = id.includes('/') ? 'Role' : 'ClusterRole';
  const role = { ...object(`${RBAC}/v1`, kind, id), rules };
  return [
    role,
    {
      ...object(`${RBAC}/v1`, `${kind}Binding`, id),
      subjects: [subject],
      roleRef: { apiGroup: RBAC, kind, name: role.metadata.name },
    },
  ];
}

/** The policy's CRD, and a controller that may write policies, their finalizers and `more`. */
export function gatewayEstate(more: string[]): KubeObject[] {
  const spec = {
    type: 'object',
    required: ['route'],
    properties: {
      route: {
        type: 'string',
        description: 'The HTTPRoute that needs a sign-in.',
      },
    },
  };
  const status = {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
  };
  const schema = {
    type: 'object',
    description: 'Puts a sign-in in front of a route.',
    properties: { spec, status },
  };
  return [
    installed(
      crd(`${GATEWAY}/v1alpha1`, 'SecurityPolicy', {
        plural: 'securitypolicies',
        namespaced: true,
        schema,
      }),
    ),
    ...grant('policy-sync', serviceAccount('edge/policy-sync'), [
      rule(
        GATEWAY,
        ['securitypolicies', 'securitypolicies/finalizers', ...more],
        ['get', 'list', 'watch', 'update'],
      ),
    ]),
  ];
}

/** A policy with one condition for each gateway that has reported on it. */
export function securityPolicy(
  id: string,
  ...accepted: (KubeCondition & { observedGeneration?: number })[]
): KubeObject {
  const ancestors = accepted.map((one, index) => ({
    ancestorRef: { name: `edge-${index}` },
    controllerName: 'example.org/edge',
    conditions: [{ observedGeneration: 1, ...one }],
  }));
  return object(`${GATEWAY}/v1alpha1`, 'SecurityPolicy', id, {
    spec: { route: 'web' },
    status: ancestors.length > 0 ? { ancestors } : undefined,
  });
}
