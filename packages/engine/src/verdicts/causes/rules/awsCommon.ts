import type { Command, Facts, Rule } from '../types';
import { ROLLBACK, toPlatform, toSecurity, workloadChecks } from './advice';
import { check } from './shell';

const ARN = String.raw`arn:[^\s"'<>]{0,1024}[^\s"'<>.,;:)\]}]`;

export const AWS_DETAILS: RegExp[] = [
  new RegExp(
    String.raw`(?:User:? "?(?<identity>${ARN}|anonymous)"? is )?not authorized to perform:? \(?(?<action>[a-z\d-]{1,64}:[\w*]{1,128})\)?(?: on resource:? (?:(?:role|user|policy|instance profile) )?["']?(?<target>[^\s"'<>]{0,1024}[^\s"'<>.,;:)\]}]))?`,
    'i',
  ),
  new RegExp(`User:? "?(?<identity>${ARN})"? is not authorized`),
  /(?<reason>(?:because no|with an explicit deny in an?) [\w -]{1,40}?(?:policy|boundary)(?: allows)?)/,
];

/** Only an STS operation is sure to have the name of its IAM action. S3's ListObjects is s3:ListBucket. */
export function completeAws(facts: Facts, text: string): Facts {
  const operation = /(?:when calling the |STS: )(AssumeRole\w{0,20})/.exec(
    text,
  )?.[1];
  const account = /^arn:[\w-]+:[\w-]+:[\w-]*:(\d{12}):/.exec(
    facts.target ?? '',
  )?.[1];
  return {
    ...facts,
    action: facts.action ?? (operation && `sts:${operation}`),
    scope: account && `account ${account}`,
  };
}

export function roleNameOf(arn = ''): string | undefined {
  const [, assumed, role] =
    /:assumed-role\/([^/]+)|:role\/(.+)/.exec(arn) ?? [];
  return assumed ?? role?.split('/').at(-1);
}

export const callerCheck = (): Command | undefined =>
  check(
    'Run where the caller runs, to see which identity it gets',
  )`aws sts get-caller-identity`;

/** EC2 names a role's session after the instance. */
export const NODE_ROLE: Rule = {
  signs: [/:assumed-role\/[^\s/]{1,64}\/i-[\da-f]{8,17}\b/],
  cause: ({ reason }) =>
    `The caller is using the node's instance role, so a pod has not picked up a role of its own.${reason ? ` That role was refused ${reason.replace(/allows$/, 'allows it')}.` : ''}`,
  commands: facts => [callerCheck(), ...workloadChecks(facts)],
  fix: "Give the pod's service account its own role, with IRSA or Pod Identity, and restart the pod. Widen the node's role only if the node itself is the caller, as every pod on it shares that role.",
  escalate: toPlatform(
    'If the service account names a role but no token is injected.',
  ),
};

/** Policies that cap what any grant can allow. */
export const GUARDRAILS: Rule[] = [
  {
    signs: [/service control policy/i],
    // The request may have chosen a region or a size that is rightly forbidden.
    actor: undefined,
    cause:
      'A service control policy of the organisation forbids this, whatever the role allows.',
    fix: 'Keep within the policy, for instance its regions and required tags, or ask for an exception. Adding to the role changes nothing.',
    escalate: toSecurity('Only they can change a service control policy.'),
    rollback: ROLLBACK.ifIdentityChanged,
  },
  {
    signs: [/resource control policy/i],
    cause:
      'A resource control policy of the organisation forbids this, whatever the role allows.',
    fix: 'Call from an identity that the policy admits, or ask for an exception.',
    escalate: toSecurity('Only they can change a resource control policy.'),
  },
  {
    signs: [/permissions? boundary/i],
    cause:
      "The caller's permissions boundary does not allow this, whatever its policies allow.",
    fix: 'Have this one action added to the boundary. Adding it to the role alone changes nothing.',
    escalate: toSecurity('To have the boundary changed.'),
  },
  {
    signs: [/session policy/i],
    cause:
      'The session policy passed when the role was assumed does not allow this.',
    fix: 'Add this one action to the session policy, where the role is assumed.',
  },
  {
    signs: [/VPC endpoint policy/i],
    cause: 'The policy of the VPC endpoint does not allow this.',
    fix: "Allow this one action and resource in the endpoint's policy.",
    escalate: toPlatform("To have the endpoint's policy changed."),
  },
];
