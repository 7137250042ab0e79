import { RBAC_KINDS } from '../../estates/kinds';
import { isSameKind, type GroupKind } from '../../model/kinds';
import type { Observation, ObservedOf } from '../../model/observation';
import { unique } from '../../util/json/values';
import {
  groupsOf,
  resourcePath,
  userOfServiceAccount,
  type AccessRequest,
} from './request';

export type Binding = ObservedOf<'binding'>;
export type Rule = ObservedOf<'role'>['rules'][number];
export type RbacSubject = Binding['subjects'][number];

/** An estate's roles and bindings. @public */
export type RbacObject = ObservedOf<'role' | 'binding'>;

const covers = (values: string[], value: string) =>
  values.includes('*') || values.includes(value);

export function ruleAllows(rule: Rule, request: AccessRequest): boolean {
  if (!covers(rule.verbs, request.verb)) return false;
  if ('path' in request) {
    return rule.paths.some(
      path =>
        path === request.path ||
        (path.endsWith('*') &&
          request.path.startsWith(path.replace(/\*+$/, ''))),
    );
  }
  // "*/status" is a wildcard, and "pods/*" is not.
  const hasResource =
    covers(rule.resources, resourcePath(request)) ||
    (!!request.subresource &&
      rule.resources.includes(`*/${request.subresource}`));
  return (
    hasResource &&
    covers(rule.groups, request.group) &&
    (rule.names.length === 0 || rule.names.includes(request.name ?? ''))
  );
}

/** The caller that the authorizer sees for a subject. For a group, the caller is a member with no other groups. */
export function callerOf({
  kind,
  namespace = '',
  name,
}: RbacSubject): Pick<AccessRequest, 'user' | 'groups'> {
  if (kind !== 'Group')
    return {
      user:
        kind === 'ServiceAccount'
          ? userOfServiceAccount(namespace, name)
          : name,
    };
  if (name === 'system:unauthenticated') return { user: 'system:anonymous' };
  return {
    user: '',
    groups: name.startsWith('system:serviceaccounts:')
      ? [name, 'system:serviceaccounts']
      : [name],
  };
}

function subjectKey(subject: RbacSubject): string {
  if (subject.kind === 'Group') return `group ${subject.name}`;
  return subject.kind === 'User' || subject.namespace
    ? `user ${callerOf(subject).user}`
    : '';
}

const qualified = (
  kind: string,
  { namespace, name }: { namespace?: string; name: string },
) => `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

export const describeSubject = (subject: RbacSubject): string =>
  qualified(subject.kind, subject);

export const describeBinding = (binding: Binding): string =>
  `${qualified(binding.namespace ? 'RoleBinding' : 'ClusterRoleBinding', binding)} (${qualified(binding.role.kind, binding.role)})`;

/** Decides as Kubernetes' RBAC authorizer does. Aggregated rules count only once they are written into their role. */
export class Rbac {
  readonly bindings: Binding[];
  readonly #roles: Map<string, Rule[]>;
  readonly #bySubject = new Map<string, Binding[]>();

  constructor(objects: RbacObject[]) {
    this.bindings = objects.filter(object => object.type === 'binding');
    this.#roles = new Map(
      objects.flatMap(object =>
        object.type === 'role'
          ? [[`${object.namespace ?? ''}/${object.name}`, object.rules]]
          : [],
      ),
    );
    for (const binding of this.bindings) {
      for (const key of unique(binding.subjects.map(subjectKey))) {
        if (!this.#bySubject.get(key)?.push(binding))
          this.#bySubject.set(key, [binding]);
      }
    }
  }

  /** Undefined if the role does not exist. */
  rulesOf({ role, namespace }: Binding): Rule[] | undefined {
    if (role.kind === 'ClusterRole') return this.#roles.get(`/${role.name}`);
    return namespace === undefined
      ? undefined
      : this.#roles.get(`${namespace}/${role.name}`);
  }

  /** The bindings that name the caller or one of its groups, in any namespace. */
  bindingsOf(caller: Pick<AccessRequest, 'user' | 'groups'>): Binding[] {
    const keys = [
      `user ${caller.user}`,
      ...groupsOf(caller).map(group => `group ${group}`),
    ];
    return unique(keys.flatMap(key => this.#bySubject.get(key) ?? []));
  }

  /** The caller's bindings whose role has a matching rule, in any namespace. */
  bindingsWithRule(request: AccessRequest): Binding[] {
    return this.bindingsOf(request).filter(binding =>
      this.rulesOf(binding)?.some(rule => ruleAllows(rule, request)),
    );
  }

  grantOf(request: AccessRequest): Binding | undefined {
    const namespace = 'path' in request ? undefined : request.namespace;
    return this.bindingsWithRule(request).find(
      binding =>
        binding.namespace === undefined || binding.namespace === namespace,
    );
  }

  allows(request: AccessRequest): boolean {
    return (
      request.groups?.includes('system:masters') ||
      this.grantOf(request) !== undefined
    );
  }
}

/** Undefined unless all four RBAC kinds were read. A kubectl snapshot with none is assumed to have left them out. @public */
export function rbacObjectsIn({
  items,
  kinds,
  isComplete,
}: Pick<Observation, 'items' | 'kinds' | 'isComplete'>):
  RbacObject[] | undefined {
  const objects = items.filter(
    item => item.type === 'role' || item.type === 'binding',
  );
  const isUnread = (kind: GroupKind) => {
    const reading = kinds.find(candidate => isSameKind(candidate, kind));
    return reading ? reading.error !== undefined : !isComplete;
  };
  return objects.length === 0 || RBAC_KINDS.some(isUnread)
    ? undefined
    : objects;
}
