import type { Command, Facts, Family, Rule } from '../types';
import {
  grantOnly,
  notAcceptedBy,
  refusedBy,
  ROLLBACK,
  toOwner,
  toSecurity,
} from './advice';
import {
  AWS_DETAILS,
  callerCheck,
  completeAws,
  GUARDRAILS,
  NODE_ROLE,
  roleNameOf,
} from './awsCommon';
import { check, known } from './shell';

const REFUSED =
  /not authorized to perform:? \(?[a-z\d-]{1,64}:[A-Z*]|User:? "?(?:arn:aws\S{1,1024}|anonymous) is not authorized|\bUnauthorizedOperation\b/;
const FROM_AWS =
  /when calling the \w{1,64} operation|operation error \w|api error \w|amazonaws|awssdk|aws-sdk|botocore|\bAmazon\w|Aws::|arn:aws|s3:\/\/|\bS3\b|status code: 40[03], request id|<Code>AccessDenied<\/Code> ?<Message>Access Denied<\/Message> ?<(?:RequestId|HostId)|Service: \w{1,40}[,;] Status Code/;

function iamChecks({
  identity,
  action,
  target,
}: Facts): (Command | undefined)[] {
  const role = roleNameOf(identity);
  // The simulator takes a role, not one of its sessions.
  const principal = identity?.replace(
    /:sts:(:[^:]*):assumed-role\/([^/]+).*/,
    ':iam:$1:role/$2',
  );
  const resource = target?.startsWith('arn:')
    ? [`--resource-arns=${known(target, 'arn')}`]
    : [];
  return [
    callerCheck(),
    check(
      'See which policy decides (add the path, if the role has one)',
    )`aws iam simulate-principal-policy --policy-source-arn=${known(principal, 'principal-arn')} --action-names=${known(action, 'action')} ${resource}`,
    role
      ? check(
          "List the role's policies",
        )`aws iam list-attached-role-policies --role-name=${known(role, 'role')}`
      : undefined,
  ];
}

const KEY_POLICY: Omit<Rule, 'signs'> = {
  cause:
    "The KMS key policy, or the caller's own policy, does not let the caller use the key.",
  commands: facts => [
    ...iamChecks(facts),
    check(
      "Read the key's policy",
    )`aws kms get-key-policy --key-id=${known(facts.target?.includes(':kms:') ? facts.target : undefined, 'key-id')} --policy-name=default`,
  ],
  fix: 'Allow the caller the one KMS action that it needs, such as kms:Decrypt, on that key, in both the key policy and its own.',
  escalate: toSecurity('If the key policy has to change.'),
};

const STATED_CAUSES: Rule[] = [
  NODE_ROLE,
  ...GUARDRAILS,
  {
    ...KEY_POLICY,
    signs: [/perform:? kms:.{1,1200}?resource-based policy/],
    cause: 'The KMS key policy does not let the caller use the key.',
  },
  {
    signs: [/explicit deny in a resource-based policy/],
    cause:
      'The resource-based policy, such as a bucket policy, has an explicit deny, which overrides any allow.',
    fix: "Meet the deny statement's conditions, or have this one caller excepted from it.",
    escalate: toOwner("To have the resource's policy changed."),
  },
  {
    signs: [/explicit deny/],
    cause: 'A policy has an explicit deny, which overrides any allow.',
    fix: 'Find the deny statement and meet its conditions, or have it narrowed. Another allow changes nothing.',
  },
  {
    signs: [/no resource-based policy allows/],
    cause:
      'No resource-based policy allows this, as one must for a caller from another account.',
    fix: grantOnly("for this caller, in the resource's policy"),
    escalate: toOwner("To have the resource's policy changed."),
  },
  {
    signs: [/no identity-based policy allows/],
    cause:
      'No identity-based policy of the caller allows this action on this resource.',
  },
];

export const awsIam: Family = {
  authority: 'aws-iam',
  actor: 'platform',
  details: AWS_DETAILS,
  complete: completeAws,
  summary: refusedBy('AWS IAM'),
  likelyCauses: [
    'No policy of the caller allows this action on this resource.',
    'The SDK picked up another identity than the one intended.',
    "The resource's own policy, or that of its KMS key, refuses the caller.",
    'A service control policy or permissions boundary forbids it.',
  ],
  commands: iamChecks,
  fix: grantOnly("in the caller's policy"),
  escalate: toSecurity('If an IAM policy has to change.'),
  rollback: ROLLBACK.ifIdentityChanged,
  rules: [
    ...STATED_CAUSES.map(rule => ({ ...rule, context: REFUSED })),
    {
      ...KEY_POLICY,
      signs: [
        /Access to KMS is not allowed|KMS\.?AccessDenied|not authorized to perform:? kms:|ciphertext refers to a customer master key that does not exist/,
      ],
    },
    { signs: [REFUSED] },
    {
      signs: [
        /InvalidClientTokenId|InvalidAccessKeyId|UnrecognizedClientException|security token included in the request is invalid|AWS Access Key Id you provided does not exist|AWS was not able to validate the provided access credentials/i,
      ],
      summary: notAcceptedBy('AWS'),
      cause:
        'The access key is unknown or disabled, or its session token is missing.',
      commands: () => [callerCheck()],
      fix: "Remove stale keys, which take precedence over the workload's role, or replace them.",
      rollback: ROLLBACK.ifCredentialChanged,
    },
    {
      signs: [
        /SignatureDoesNotMatch|InvalidSignatureException|request signature we calculated does not match/,
      ],
      summary: notAcceptedBy('AWS'),
      cause:
        'The signature is wrong: the secret key does not match, the clock is off, or a proxy altered the request.',
      commands: () => [callerCheck()],
      fix: 'Check the key pair for stray whitespace, and check the clock.',
      rollback: ROLLBACK.ifCredentialChanged,
    },
    {
      signs: [
        /(?<!file\.)\bAccessDenied|\bAccess Denied|AuthorizationError|\(403\) when calling|Status ?Code: 403|api error Forbidden/,
      ],
      context: FROM_AWS,
      isWeak: true,
    },
  ],
};
