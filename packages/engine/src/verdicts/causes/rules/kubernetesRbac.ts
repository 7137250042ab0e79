import { listOf } from '../../../util/strings/phrases';
import { serviceAccountOf } from '../../access/request';
import type { Facts, Family, Rule } from '../types';
import { ROLLBACK, toPlatform, toSecurity } from './advice';
import {
  canI,
  completeRequest,
  describeRequest,
  isComposing,
  isSensitive,
  manifestFor,
  missingPermission,
  nameToGrant,
  obstacleToGrant,
  rbacChecks,
  typeOf,
  verbsToGrant,
} from './kubernetesRequest';
import { check, known } from './shell';

// A name may hold quotes, but it stops at the next caller, so no text is read twice.
const CALLER = String.raw`\b[Uu]sers? ["'](?<identity>(?:(?![Uu]sers? ["']).){0,600}?)["'] cannot`;
const VERB = String.raw`["']?(?<verb>[a-z*][\w*:-]{0,62})["']?`;
const GROUP = String.raw` in API group (?:["'](?<apiGroup>[^"']{0,253})["'])`;
const SCOPE = String.raw`(?: in (?:the )?(?:namespace|project) ["'](?<namespace>[^"']{1,253})["']| (?<clusterWide>at the cluster scope|in the cluster\b))`;
const TYPE = String.raw`(?<qualifiedResource>[a-z*][\w*./-]{0,320})`;

const DENIALS: RegExp[] = [
  new RegExp(
    `${CALLER} ${VERB} resource ["'](?<qualifiedResource>[^"']{1,320})["'](?:${GROUP})?${SCOPE}?`,
  ),
  new RegExp(`${CALLER} ${VERB} path ["'](?<target>/[^"']{0,600})["']`),
  // Before 1.12, and OpenShift 3.
  new RegExp(`${CALLER} ${VERB} (?:all )?${TYPE}${SCOPE}`),
  // With the quotes lost, or the start cut off.
  new RegExp(
    String.raw`User (?<identity>\S{1,600}) cannot ${VERB} resource ${TYPE} in API group (?<apiGroup>[a-z\d.-]{0,253}?) ?(?:in the namespace (?<namespace>[a-z\d-]{1,63})|(?<clusterWide>at the cluster scope))`,
  ),
  new RegExp(`cannot ${VERB} resource "${TYPE}"${GROUP}${SCOPE}?`),
  // The kubelet and kube-rbac-proxy, which ask the API server.
  /Forbidden \(user=(?<identity>[^,]{1,512}), verb=(?<verb>\w{1,32}), resource=(?<qualifiedResource>[\w.-]{0,253}), subresource(?:\(s\))?=\[?(?<subresource>[\w-]{0,63})/,
  /forbidden: User "(?<identity>[^"]{1,600})"(?: cannot (?<verb>[a-z]{1,32}) )?/,
  /forbidden: User (?:"|cannot )/,
];

const refusal =
  (refuser: string) =>
  (facts: Facts): string =>
    `${refuser} refused ${facts.identity ?? 'the caller'} ${describeRequest(facts)}.`;

function leastFix(facts: Facts): string {
  const obstacle = obstacleToGrant(facts);
  if (obstacle) return obstacle;
  const verbs = verbsToGrant(facts);
  const grant = `If ${facts.identity} should have this access, allow just ${listOf(verbs, verbs.length)}`;
  if (facts.target)
    return `${grant} on this path. Only a ClusterRole with nonResourceURLs and a ClusterRoleBinding can do so.`;
  const type = [typeOf(facts), facts.subresource].filter(Boolean).join('/');
  if (isComposing(facts))
    return `${grant} on ${type} with a ClusterRole: Crossplane needs each of these to compose a kind.`;
  const name = nameToGrant(facts);
  const rule = `${grant} on ${type}${name ? ` "${name}"` : ''}`;
  const ifController =
    name && !isSensitive(facts) && serviceAccountOf(facts.identity ?? '')
      ? ' Leave out resourceNames only if it manages every object of this kind.'
      : '';
  if (facts.clusterWide)
    return `${rule} with a ClusterRole.${name ? ifController : ' If it needs only some namespaces, confine it to those and use Roles.'}`;
  if (facts.namespace)
    return `${rule} with a Role in namespace ${facts.namespace}.${ifController}`;
  return `${rule}. The message does not give the scope: put the namespace in place of <namespace>, and use a ClusterRole only if the request was for the whole cluster.`;
}

const withoutManifest: Partial<Rule> = { fixManifest: undefined };

const RULES: Rule[] = [
  {
    ...withoutManifest,
    signs: DENIALS,
    context: /does not have access to the resource in Azure/,
    authority: 'azure-rbac',
    summary: refusal('Azure RBAC for AKS'),
    cause:
      'This cluster asks Azure to authorise requests, and no Azure role assignment allows this one.',
    commands: ({ identity }) => [
      check(
        "List the caller's Azure roles",
      )`az role assignment list --assignee=${known(identity, 'principal')} --all --include-groups --output=table`,
    ],
    fix: 'Assign the narrowest Azure Kubernetes Service RBAC role that covers this, on the one namespace if possible. Allow five minutes for it to apply.',
    escalate: toSecurity('To have the Azure role assigned.'),
  },
  {
    ...withoutManifest,
    signs: DENIALS,
    context: /GKE Warden authz|GKEAutopilot authz/,
    authority: 'kubernetes-admission',
    actor: undefined,
    summary: refusal('GKE Autopilot'),
    cause:
      'GKE manages this namespace or resource, and refuses changes to it whatever roles the caller has.',
    fix: 'Use a namespace of your own, for leader election too.',
    rollback: ROLLBACK.ifManifestChanged,
  },
  {
    ...withoutManifest,
    signs: [
      /user "(?<identity>[^"]{1,600})" \(groups=[^)]{0,2048}\) is attempting to grant RBAC permissions/,
      /is attempting to grant RBAC permissions/,
      /attempt to grant extra privileges/,
    ],
    summary: ({ identity }) =>
      `Kubernetes RBAC stopped ${identity ?? 'the caller'} from granting permissions that it does not hold.`,
    cause:
      'Privilege escalation prevention: a caller may write or bind a role only if it holds every permission in that role.',
    commands: facts => rbacChecks(missingPermission(facts)),
    fix: 'Take the listed permissions out of the role, or have someone who holds them apply it. Failing that, give the caller exactly those permissions, rather than the escalate or bind verb.',
    escalate: toSecurity('Before the caller is given more permissions.'),
    rollback: ROLLBACK.ifManifestChanged,
  },
  {
    ...withoutManifest,
    signs: [
      /cannot set blockOwnerDeletion if an ownerReference refers to a resource you can't set finalizers on/,
    ],
    summary:
      "Kubernetes RBAC refused the caller permission to update the finalizers of this object's owner.",
    cause:
      "Setting blockOwnerDeletion needs update on the owner's finalizers subresource.",
    commands: () => [
      canI({
        verb: 'update',
        resource: '<owner-resource>',
        subresource: 'finalizers',
      }),
    ],
    fix: "Allow the controller update on the finalizers subresource of the owner's kind, which the message does not name.",
  },
  {
    ...withoutManifest,
    signs: [/cannot set an ownerRef on a resource you can't delete/],
    cause:
      "Changing an object's owner references needs permission to delete that object.",
    commands: ({ kind }) => [canI({ verb: 'delete', resource: kind })],
    fix: 'Allow the controller delete on this resource, in this namespace only.',
  },
  {
    ...withoutManifest,
    signs: DENIALS,
    context: /[Uu]ser[ =]["']?system:anonymous\b/,
    actor: undefined,
    cause:
      'The request had no credentials that the server recognised, so it was treated as anonymous.',
    commands: facts => [
      canI(facts),
      check('See who the server takes you for')`kubectl auth whoami`,
    ],
    fix: 'Make the client send its token or certificate. Grant nothing to system:anonymous, which is anyone who can reach the server.',
    rollback: ROLLBACK.ifCredentialChanged,
  },
  {
    ...withoutManifest,
    signs: DENIALS,
    context: /[Uu]ser[ =]["']?system:node:/,
    summary: refusal("Kubernetes' node authoriser"),
    cause:
      "The caller has a node's credentials, which reach only that node and what its pods use.",
    commands: facts => [
      canI(facts),
      check(
        'Compare the node names with the identity',
      )`kubectl get nodes --output=wide`,
    ],
    fix: "Bind no role to the node. A workload should use its own service account. For a kubelet, check the node's name and that the pod is still scheduled there.",
    escalate: toPlatform('If a kubelet keeps reporting it.'),
  },
  {
    signs: DENIALS,
    context: /role\.rbac\.authorization\.k8s\.io "[^"]{1,253}" not found/,
    cause: ({ policy }) =>
      `A binding for the caller refers to the role ${policy}, which does not exist.`,
    fix: facts =>
      `Restore the missing role, or correct the binding. Otherwise: ${leastFix(facts)}`,
  },
  {
    signs: DENIALS,
    context: /(?:[Rr]equired|requires one of) \[?"container\.\w/,
    cause:
      'On GKE either Kubernetes RBAC or Google Cloud IAM may allow a request, and neither allows this one.',
  },
  {
    signs: DENIALS,
    context:
      /[Uu]ser[ =]["']?system:serviceaccount:[a-z\d-]{1,63}:default(?![\w.-])/,
    actor: undefined,
    cause:
      "The pod runs as its namespace's default service account, so serviceAccountName is probably missing.",
    fix: facts =>
      `Prefer to give the workload a service account of its own, as every pod without one shares what default is granted. ${leastFix(facts)}`,
  },
  { signs: DENIALS },
  {
    signs: [
      /(?:\(Forbidden\)|Failed to (?:watch|list) \S{1,200}): unknown \((?:get|post|put|patch|delete) [a-z]/,
    ],
    isWeak: true,
  },
];

export const kubernetesRbac: Family = {
  authority: 'kubernetes-rbac',
  actor: 'platform',
  rules: RULES,
  details: [
    /(?<![\w.-])(?<kind>[a-z][a-z\d.-]{0,320})(?: ["'](?<name>[^"']{1,253})["'])? is forbidden: /,
    /(?<informer>reflector|[Ii]nformer|[Ff]ailed to (?:watch|list) \*|[Ff]ailed to watch)/,
    /role\.rbac\.authorization\.k8s\.io "(?<policy>[^"]{1,253})" not found/,
    /(?:not currently held:|extra privileges:) \[?(?:PolicyRule)?\{(?<missingRule>[^}]{1,500})/,
    /(?<composing>composed resource)(?!.{0,120}connection (?:details|secret))/,
    / user=&\{(?<identity>\S{1,512}) /,
  ],
  complete: completeRequest,
  summary: refusal('Kubernetes RBAC'),
  likelyCauses: [
    'No role bound to the caller has this verb on this resource. A subresource needs a rule of its own.',
    'The binding is in another namespace, or names another subject.',
    'The workload runs as a different service account from the one intended.',
  ],
  commands: rbacChecks,
  fix: leastFix,
  fixManifest: manifestFor,
  escalate: facts =>
    isSensitive(facts)
      ? toSecurity(
          'Before granting it: this access can destroy something, or lead to more.',
        )
      : toPlatform(
          'If the role is not yours to change, or can-i says yes while the error goes on.',
        ),
  rollback: ROLLBACK.ifIdentityChanged,
};
