import { unique, uniqueBy } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import {
  callerOf,
  describeBinding,
  describeSubject,
  Rbac,
  ruleAllows,
  type RbacSubject,
  type Rule,
} from './Rbac';
import {
  resourcePath,
  serviceAccountOf,
  type AccessRequest,
  type ResourceTarget,
} from './request';

const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete'];
const MAX_PER_KIND = 3;

type Finder = (rbac: Rbac, request: AccessRequest) => string[];

const grantsInOtherScopes: Finder = (rbac, request) =>
  rbac
    .bindingsWithRule(request)
    .map(binding =>
      'path' in request || request.namespace === undefined
        ? `${describeBinding(binding)} has the rule, but a RoleBinding grants nothing at the cluster scope. That takes a ClusterRole and a ClusterRoleBinding.`
        : `${describeBinding(binding)} has the rule, but it is in the namespace ${binding.namespace}, not ${request.namespace}.`,
    );

/** The bindings that grant the request to a similar subject, for which `isMeant` is true, and not to the caller. */
function grantsToOthers(
  rbac: Rbac,
  request: AccessRequest,
  isMeant: (subject: RbacSubject) => boolean,
): string[] {
  const others = rbac.bindings
    .flatMap(binding => binding.subjects)
    .filter(
      subject => isMeant(subject) && callerOf(subject).user !== request.user,
    );
  return uniqueBy(others, describeSubject).flatMap(other => {
    const [binding] = rbac
      .bindingsWithRule({ ...request, ...callerOf(other) })
      .filter(({ subjects }) =>
        subjects.some(
          subject => describeSubject(subject) === describeSubject(other),
        ),
      );
    return binding
      ? `${describeBinding(binding)} grants it to ${describeSubject(other)}`
      : [];
  });
}

const sameNamedSubjects: Finder = (rbac, request) => {
  const account = serviceAccountOf(request.user);
  if (!account) return [];
  return grantsToOthers(rbac, request, ({ name }) => name === account.name).map(
    grant =>
      `${grant}, a namesake. The caller is ServiceAccount ${account.namespace}/${account.name}.`,
  );
};

/** A provider's generated ServiceAccount is named after its revision: the package and a digest. */
const packageOf = (account: string) => /^(.+)-[\da-f]{12}$/.exec(account)?.[1];

const earlierRevisions: Finder = (rbac, request) => {
  const account = serviceAccountOf(request.user);
  const provider = account && packageOf(account.name);
  if (!provider) return [];
  return grantsToOthers(
    rbac,
    request,
    ({ kind, namespace, name }) =>
      kind === 'ServiceAccount' &&
      namespace === account.namespace &&
      packageOf(name) === provider,
  ).map(
    grant =>
      `${grant}, which was generated for an earlier revision of ${provider}. That name changes with each upgrade: give the ServiceAccount a fixed name in a DeploymentRuntimeConfig, and bind that.`,
  );
};

/** The caller's rules that apply where the request was made, each with its binding. */
function rulesInScope(
  rbac: Rbac,
  request: AccessRequest & ResourceTarget,
): { binding: string; rule: Rule }[] {
  return rbac
    .bindingsOf(request)
    .filter(
      ({ namespace }) =>
        namespace === undefined || namespace === request.namespace,
    )
    .flatMap(binding =>
      (rbac.rulesOf(binding) ?? []).map(rule => ({
        binding: describeBinding(binding),
        rule,
      })),
    );
}

/** Each of these differs from the needed rule in one way. */
const nearlyMatchingRules: Finder = (rbac, request) => {
  if ('path' in request) return [];
  const { verb, group, resource, subresource, name } = request;
  const path = resourcePath(request);
  return rulesInScope(rbac, request).flatMap(({ binding, rule }) => {
    const verbs = VERBS.filter(other =>
      ruleAllows(rule, { ...request, verb: other }),
    );
    const misses = [
      subresource &&
        ruleAllows(rule, { ...request, subresource: undefined }) &&
        `allows ${verb} on ${resource}, but not on its subresource ${path}.`,
      subresource &&
        ruleAllows(rule, { ...request, subresource: '*' }) &&
        `names ${resource}/*, which is no wildcard to Kubernetes. It has to name ${path}.`,
      verbs.length > 0 &&
        `allows ${listOf(verbs, VERBS.length)} on ${path}, but not ${verb}.`,
      rule.resources.includes(path) &&
        ruleAllows({ ...rule, groups: [group] }, request) &&
        `names ${path} in the API group "${rule.groups.join('", "')}", not "${group}".`,
      ruleAllows({ ...rule, names: [] }, request) &&
        `allows it only for ${listOf(rule.names)}${name ? '' : ', and this request names no one object'}.`,
    ];
    return misses.flatMap(miss => (miss ? `${binding} ${miss}` : []));
  });
};

const missingRoles: Finder = (rbac, request) =>
  rbac
    .bindingsOf(request)
    .filter(binding => rbac.rulesOf(binding) === undefined)
    .map(
      binding =>
        `${describeBinding(binding)} names the caller, but its role does not exist.`,
    );

/** Roles and bindings that were probably meant to allow a denied request. */
export function nearMisses(rbac: Rbac, request: AccessRequest): string[] {
  return [
    grantsInOtherScopes,
    sameNamedSubjects,
    earlierRevisions,
    nearlyMatchingRules,
    missingRoles,
  ].flatMap(find => unique(find(rbac, request)).slice(0, MAX_PER_KIND));
}
