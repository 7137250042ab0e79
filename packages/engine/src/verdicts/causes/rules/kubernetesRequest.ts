import { leastGrant } from '../../access/leastGrant';
import { serviceAccountOf } from '../../access/request';
import type { Command, Facts } from '../types';
import { isIntact } from './echo';
import { check, known } from './shell';

const DANGEROUS_VERBS = ['impersonate', 'escalate', 'bind'];
const DELETING_VERBS = ['delete', 'deletecollection'];
const COLLECTION_VERBS = ['list', 'watch', 'deletecollection'];
/** Each gives the caller another identity, or a way into a pod, a node or a service. */
const DANGEROUS_SUBRESOURCES = [
  'token',
  'exec',
  'attach',
  'portforward',
  'proxy',
  'ephemeralcontainers',
  'approval',
];
const DANGEROUS_GROUPS = [
  'rbac.authorization.k8s.io',
  'admissionregistration.k8s.io',
];
const COMPOSING_VERBS = [
  'get',
  'list',
  'watch',
  'create',
  'update',
  'patch',
  'delete',
];
const REQUEST_PATH = /\/namespaces\/([a-z\d-]{1,63})\/([a-z\d-]{1,63})/;
const LEADER_LOCK = /resource lock ([a-z\d-]{1,63})\//;

/** A log's own `namespace` field is that of the object being reconciled, which may be another. */
function namespaceMentionedIn(
  text: string,
  resource?: string,
): string | undefined {
  const [, namespace, resourceInPath] = REQUEST_PATH.exec(text) ?? [];
  if (resource && resourceInPath === resource) return namespace;
  return resource === 'leases' ? LEADER_LOCK.exec(text)?.[1] : undefined;
}

/** Takes `deployments.apps/status` apart, and describes the scope. */
export function completeRequest(facts: Facts, text: string): Facts {
  // None of these values can contain a space, so a space is left over from a wrapped line.
  const joined = (value?: string): string | undefined =>
    value?.replaceAll(' ', '');
  const [type, subresource] =
    joined(facts.qualifiedResource)?.split(/\/(.*)/) ?? [];
  const [resource, groupOfType] = type?.split(/\.(.*)/) ?? [];
  const [resourceOfKind, groupOfKind = ''] = facts.kind?.split(/\.(.*)/) ?? [];
  const isAboutKind = resource !== undefined && resourceOfKind === resource;
  // Old servers put the group after the resource, so there its absence means the core group.
  const isCore = resource && (facts.namespace ?? facts.clusterWide);
  const stated = joined(facts.namespace);
  return {
    ...facts,
    identity: facts.identity?.startsWith('system:')
      ? joined(facts.identity)
      : facts.identity,
    resource: resource || undefined,
    subresource: subresource || facts.subresource,
    apiGroup:
      joined(facts.apiGroup) ??
      groupOfType ??
      (isAboutKind ? groupOfKind : undefined) ??
      (isCore ? '' : undefined),
    name: isAboutKind || !resource ? joined(facts.name) : undefined,
    namespace: facts.clusterWide
      ? undefined
      : (stated ?? namespaceMentionedIn(text, resource)),
    scope: facts.clusterWide ? 'the cluster' : stated && `namespace ${stated}`,
  };
}

export const typeOf = ({ resource, apiGroup }: Facts): string | undefined =>
  resource && apiGroup ? `${resource}.${apiGroup}` : resource;

export function describeRequest(facts: Facts): string {
  const { verb, subresource, name, target, scope } = facts;
  const type = typeOf(facts);
  if (!verb || !(target ?? type)) return 'a request';
  return [
    `permission to ${verb}`,
    target ?? (subresource ? `${type}/${subresource}` : type),
    name && `"${name}"`,
    scope && (facts.clusterWide ? 'across the cluster' : `in ${scope}`),
  ]
    .filter(Boolean)
    .join(' ');
}

const leadsToMore = ({
  verb = '',
  apiGroup = '',
  resource,
  subresource = '',
}: Facts): boolean =>
  resource === 'secrets' ||
  DANGEROUS_VERBS.includes(verb) ||
  DANGEROUS_GROUPS.includes(apiGroup) ||
  DANGEROUS_SUBRESOURCES.includes(subresource);

/** Crossplane generates the names of what it composes, and watches the kind in all namespaces. */
export const isComposing = (facts: Facts): boolean =>
  facts.composing !== undefined &&
  serviceAccountOf(facts.identity ?? '')?.name === 'crossplane' &&
  COMPOSING_VERBS.includes(facts.verb ?? '') &&
  !facts.subresource &&
  !leadsToMore(facts);

const isOneCustomObject = ({ apiGroup = '', name }: Facts): boolean =>
  name !== undefined && apiGroup.includes('.') && !apiGroup.endsWith('.k8s.io');

export const isSensitive = (facts: Facts): boolean =>
  leadsToMore(facts) ||
  facts.subresource === 'eviction' ||
  (DELETING_VERBS.includes(facts.verb ?? '') &&
    !isComposing(facts) &&
    !isOneCustomObject(facts));

export function verbsToGrant(facts: Facts): string[] {
  const { verb = '', informer } = facts;
  if (isComposing(facts)) return COMPOSING_VERBS;
  // An informer that may list but not watch fails again at once.
  return informer && ['list', 'watch'].includes(verb)
    ? ['list', 'watch']
    : [verb];
}

/** The one object that a grant is limited to. A sensitive grant stays limited though the message lost the name. */
export function nameToGrant(facts: Facts): string | undefined {
  const { verb = '', subresource, name } = facts;
  // The authorizer is not told the name of an object that is being created.
  if ((verb === 'create' && !subresource) || isComposing(facts))
    return undefined;
  const needsName = isSensitive(facts) && !COLLECTION_VERBS.includes(verb);
  return name ?? (needsName ? '<name>' : undefined);
}

/** Why a manifest would be unsafe to offer. Undefined if it is safe. */
export function obstacleToGrant(facts: Facts): string | undefined {
  const {
    identity,
    verb,
    resource,
    subresource,
    apiGroup,
    name,
    namespace,
    target,
  } = facts;
  const parts = [
    verb,
    resource,
    subresource,
    apiGroup,
    namespace,
    target,
    nameToGrant(facts),
  ];
  if (parts.some(part => part?.includes('*')))
    return 'The request itself has a wildcard, which must not be granted. Find out which verbs and resources are really used, and allow only those.';
  if (
    !identity ||
    !verb ||
    !(target ?? (resource && apiGroup !== undefined)) ||
    ![identity, ...parts].every(part => isIntact(part ?? ''))
  )
    return 'Find the whole message, with the caller, verb, resource and scope, and allow only that.';
  if (
    DANGEROUS_VERBS.includes(verb) &&
    (!name ||
      ['system:masters', 'system:admin', 'cluster-admin'].includes(name))
  )
    return 'Granting this would amount to full control of the cluster. Have the caller ask for one named, unprivileged subject or role instead.';
  return undefined;
}

export function manifestFor(facts: Facts): string | undefined {
  const { identity: user, verb, resource = '', apiGroup = '', target } = facts;
  if (!user || !verb || obstacleToGrant(facts)) return undefined;
  if (target) return leastGrant({ user, verb, path: target });
  return leastGrant(
    {
      user,
      verb,
      group: apiGroup,
      resource,
      subresource: facts.subresource,
      name: nameToGrant(facts),
      namespace:
        facts.clusterWide || isComposing(facts)
          ? undefined
          : (facts.namespace ?? '<namespace>'),
    },
    verbsToGrant(facts),
  );
}

/** After a slash `can-i` reads an object's name, so a subresource needs its flag. */
export function canI(facts: Facts): Command | undefined {
  const { subresource, name, target } = facts;
  const ask = check('Ask the API server whether the caller may do this');
  const verb = known(facts.verb, 'verb');
  const as = `--as=${known(facts.identity, 'user')}`;
  if (target)
    return ask`kubectl auth can-i ${verb} ${known(target, 'path')} ${[as]}`;
  const type = known(typeOf(facts), 'resource');
  const flags = [
    ...(subresource
      ? [`--subresource=${known(subresource, 'subresource')}`]
      : []),
    as,
    facts.clusterWide
      ? '--all-namespaces'
      : `--namespace=${known(facts.namespace, 'namespace')}`,
  ];
  return ask`kubectl auth can-i ${verb} ${name && isIntact(name) ? `${type}/${name}` : type} ${flags}`;
}

export function rbacChecks(facts: Facts): (Command | undefined)[] {
  const account = serviceAccountOf(facts.identity ?? '');
  const namespace = known(facts.namespace ?? account?.namespace, 'namespace');
  const bindings = check('See which roles are bound to whom');
  return [
    canI(facts),
    check(
      'List what the caller may do now',
    )`kubectl auth can-i --list --as=${known(facts.identity, 'user')} --namespace=${namespace}`,
    facts.clusterWide || facts.target
      ? bindings`kubectl get clusterrolebindings --output=wide`
      : bindings`kubectl get rolebindings --namespace=${known(facts.namespace, 'namespace')} --output=wide`,
    account &&
      check(
        'See which pods run as this service account',
      )`kubectl get pods --namespace=${known(account.namespace, 'namespace')} --field-selector=${`spec.serviceAccountName=${known(account.name, 'service-account')}`}`,
  ];
}

/** The first permission that a caller tried to grant without holding it. */
export function missingPermission({
  identity,
  kind,
  missingRule = '',
}: Facts): Facts {
  const first = (field: string): string | undefined =>
    new RegExp(`${field}:\\["([^"]{0,253})"`).exec(missingRule)?.[1];
  const [resource, subresource] = first('Resources')?.split('/') ?? [];
  return {
    identity,
    verb: first('Verbs'),
    apiGroup: first('APIGroups'),
    target: first('NonResourceURLs'),
    resource,
    subresource,
    clusterWide: kind?.startsWith('cluster') ? kind : undefined,
  };
}
