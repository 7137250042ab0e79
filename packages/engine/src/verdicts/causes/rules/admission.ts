import { asSentence } from '../../../util/strings/phrases';
import type { Facts, Family, Rule } from '../types';
import { ROLLBACK, toPlatform } from './advice';
import { check, known } from './shell';

const because =
  (lead: (facts: Facts) => string) =>
  (facts: Facts): string =>
    asSentence(facts.reason ? `${lead(facts)}: ${facts.reason}` : lead(facts));

function completeObject(facts: Facts): Facts {
  const [resource, apiGroup = ''] = facts.kind?.split(/\.(.*)/) ?? [];
  return {
    ...facts,
    ...(resource && { resource, apiGroup }),
    // What follows a quote and a comma or brace belongs to the log around the message.
    reason: facts.reason?.split(/"(?:, ?"|\}| \w{1,32}=)/)[0],
    scope: facts.namespace && `namespace ${facts.namespace}`,
  };
}

const namespaceOf = ({ namespace }: Facts): string =>
  known(namespace, 'namespace');

const QUOTA: Partial<Rule> = {
  cause: because(
    ({ policy }) =>
      `The namespace's resource quota${policy ? ` ${policy}` : ''} does not allow it`,
  ),
  commands: facts => [
    check(
      'Compare use with the quota',
    )`kubectl describe resourcequota --namespace=${namespaceOf(facts)}`,
  ],
  fix: 'Set requests and limits that fit the quota, or free some of it.',
  escalate: toPlatform('If the namespace needs a larger quota.'),
};

export const admission: Family = {
  authority: 'kubernetes-admission',
  details: [
    /(?<![\w.-])(?<!Error )(?<kind>[a-z][a-z\d.-]{0,320}s(?:\.[a-z\d.-]{1,253})?)(?: "(?<name>[^"]{1,253})")? is forbidden: /,
  ],
  complete: completeObject,
  summary: ({ resource, name }) =>
    `Kubernetes admission control refused ${[resource ?? 'the object', name && `"${name}"`].filter(Boolean).join(' ')}, after the caller had been authorised.`,
  commands: facts => [
    check(
      'See recent refusals in the namespace',
    )`kubectl get events --namespace=${namespaceOf(facts)} --field-selector=type=Warning`,
  ],
  fix: 'Change the object so that it meets the policy.',
  escalate: toPlatform(
    'If the object is right and the policy needs an exception.',
  ),
  rollback: ROLLBACK.ifManifestChanged,
  rules: [
    {
      signs: [
        /admission webhook ["']?(?<policy>[^\s"']{1,253})["']? denied the request(?:: ?(?<reason>.{1,600}))?/i,
      ],
      cause: because(({ policy }) => `The webhook ${policy} denied it`),
      commands: () => [
        check(
          'Find the webhook and its owner',
        )`kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations`,
      ],
    },
    {
      signs: [
        /ValidatingAdmissionPolicy ["'](?<policy>[^"']{1,253})["'](?: with binding ["'][^"']{1,253}["'])? denied request(?:: (?<reason>.{1,600}))?/,
      ],
      cause: because(
        ({ policy }) => `The admission policy ${policy} denied it`,
      ),
      commands: ({ policy }) => [
        check(
          'Read the policy',
        )`kubectl describe validatingadmissionpolicy ${known(policy, 'policy')}`,
      ],
    },
    {
      signs: [
        /was blocked due to the following policies (?<reason>.{0,600})/,
        /GKE Warden rejected the request (?<reason>.{0,600})/,
      ],
      cause: because(() => 'A policy blocked it'),
    },
    {
      signs: [
        /violates PodSecurity "(?<policy>[^"]{1,64})"(?:: (?<reason>.{1,600}))?/,
      ],
      cause: because(
        ({ policy }) => `The pod breaks the Pod Security level ${policy}`,
      ),
      commands: facts => [
        check(
          'See the level that the namespace enforces',
        )`kubectl get namespace ${namespaceOf(facts)} --show-labels`,
      ],
      fix: "Set the listed fields in the pod's security context, rather than lowering the namespace's level.",
    },
    {
      signs: [
        /unable to validate against any (?:pod security policy|security context constraint)/,
        /PodSecurityPolicy: (?:unable to admit pod|no providers available)/,
      ],
      cause:
        'No pod security policy or security context constraint that is open to the pod admits it.',
      fix: 'Take the privileges, host access or fixed user that the message lists out of the pod.',
    },
    {
      ...QUOTA,
      signs: [
        /exceeded quota: (?<policy>[\w.-]{1,253})[,:] (?<reason>.{1,600})/,
        /forbidden: exceeded quota/,
      ],
      // The quota is one namespace's, so it says nothing of the API.
      actor: 'requester',
      general: {
        summary: "The namespace's resource quota is used up.",
        action: "Free some of the namespace's quota, or ask for more.",
      },
    },
    {
      ...QUOTA,
      signs: [
        /failed quota: (?<policy>[\w.-]{1,253})[,:] (?<reason>.{1,600})/,
        /forbidden: (?:status unknown for quota|insufficient quota)/,
      ],
    },
    {
      signs: [
        /(?<reason>(?:maximum|minimum) [\w-]{1,32} usage per (?:Container|Pod|PersistentVolumeClaim) is .{1,200})/,
        /(?<reason>max limit to request ratio per (?:Container|Pod) is .{1,200})/,
      ],
      cause: because(() => "The namespace's limit range does not allow it"),
      commands: facts => [
        check(
          'Read the limits',
        )`kubectl describe limitrange --namespace=${namespaceOf(facts)}`,
      ],
      fix: 'Bring the requests and limits within the range.',
    },
    {
      signs: [
        /unable to create new content in namespace (?<namespace>[a-z\d-]{1,63}) because it is being terminated/,
      ],
      cause: 'The namespace is being deleted.',
      commands: facts => [
        check(
          'See what the deletion waits for',
        )`kubectl describe namespace ${namespaceOf(facts)}`,
      ],
      fix: 'Wait until the namespace is gone and create it again, or use another.',
      escalate: toPlatform('If the namespace stays in Terminating.'),
      rollback: ROLLBACK.no,
    },
    {
      signs: [
        /error looking up service account (?<namespace>[a-z\d-]{1,63})\//,
      ],
      cause: 'The pod names a service account that does not exist.',
      commands: facts => [
        check(
          'List the service accounts',
        )`kubectl get serviceaccounts --namespace=${namespaceOf(facts)}`,
      ],
      fix: 'Create the service account, or correct serviceAccountName.',
    },
    {
      signs: [
        /is forbidden: (?<reason>(?:no PriorityClass with name|pod rejected: RuntimeClass|only dynamically provisioned pvc|this namespace may not be deleted|pod node label selector|pod does not have "kubernetes\.io\/config\.mirror"|nodes? "[^"]{1,253}" (?:is not allowed|can only|cannot)|image policy webhook|create not allowed while custom resource definition is terminating).{0,300})/,
      ],
      cause: because(() => 'A built-in admission controller refused it'),
    },
  ],
};
