/** Something that a caller asks of a Kubernetes API server. @public */
export type AccessRequest = {
  user: string;
  groups?: string[];
  verb: string;
} & (ResourceTarget | { path: string });

/** @public */
export interface ResourceTarget {
  group: string;
  resource: string;
  subresource?: string;
  name?: string;
  /** Absent for a cluster-scoped object, and for all namespaces at once. */
  namespace?: string;
}

export function serviceAccountOf(
  user: string,
): { namespace: string; name: string } | undefined {
  const [, namespace, name] =
    /^system:serviceaccount:([^:]+):([^:]+)$/.exec(user) ?? [];
  return name ? { namespace, name } : undefined;
}

export const userOfServiceAccount = (namespace: string, name: string): string =>
  `system:serviceaccount:${namespace}:${name}`;

/** The groups that authentication adds. An access review does not add them by itself. */
export function groupsOf({
  user,
  groups = [],
}: Pick<AccessRequest, 'user' | 'groups'>): string[] {
  const account = serviceAccountOf(user);
  return [
    ...groups,
    ...(account
      ? [
          'system:serviceaccounts',
          `system:serviceaccounts:${account.namespace}`,
        ]
      : []),
    user === 'system:anonymous'
      ? 'system:unauthenticated'
      : 'system:authenticated',
  ];
}

/** As a rule names it, such as `pods/log`. */
export const resourcePath = ({
  resource,
  subresource,
}: ResourceTarget): string =>
  subresource ? `${resource}/${subresource}` : resource;
