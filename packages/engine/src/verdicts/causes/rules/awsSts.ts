import type { Family } from '../types';
import {
  notAcceptedBy,
  refusedBy,
  ROLLBACK,
  SERVICE_ACCOUNT_SUBJECT,
  toPlatform,
  toSecurity,
  workloadChecks,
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

const REFUSED = /not authorized to perform:? \(?sts:/i;
const STS_CALL =
  /AssumeRole|GetCallerIdentity|GetSessionToken|WebIdentityErr|operation error STS|Service: (?:Sts|AWSSecurityTokenService)|StsException/;
const WEB_IDENTITY = /WebIdentity|InvalidIdentityToken/;
const notAccepted = notAcceptedBy('AWS STS');

export const awsSts: Family = {
  authority: 'aws-sts',
  actor: 'platform',
  details: [...AWS_DETAILS, SERVICE_ACCOUNT_SUBJECT],
  complete: completeAws,
  summary: refusedBy('AWS STS'),
  likelyCauses: [
    "The role's trust policy does not name the caller, or a condition such as the external ID fails.",
    "The caller's own policy does not allow it to assume the role.",
    'The role does not exist under that ARN.',
  ],
  commands: facts => [
    check(
      "Read the role's trust policy",
    )`aws iam get-role --role-name=${known(roleNameOf(facts.target), 'role')} --query=Role.AssumeRolePolicyDocument`,
    callerCheck(),
    ...workloadChecks(facts),
  ],
  fix: "Name this one caller in the role's trust policy, and allow it the action on this one role.",
  escalate: toSecurity('If a trust policy has to change.'),
  rollback: ROLLBACK.ifIdentityChanged,
  rules: [
    {
      signs: [/No OpenIDConnect provider found/i],
      summary: notAccepted,
      cause:
        "The role's account has no OIDC provider for the issuer of the token.",
      commands: facts => [
        check(
          'List the providers that the account trusts',
        )`aws iam list-open-id-connect-providers`,
        ...workloadChecks(facts),
      ],
      fix: "Register the cluster's issuer as an OIDC provider in the role's account. A rebuilt cluster has a new issuer.",
      escalate: toPlatform('To have the provider registered.'),
      rollback: ROLLBACK.no,
    },
    {
      signs: [/Incorrect token audience/i],
      summary: notAccepted,
      cause: "The token's audience is not one that the OIDC provider lists.",
      fix: "Request the token for the audience sts.amazonaws.com, and check that the provider's client IDs include it.",
    },
    {
      signs: [
        /IDPCommunicationError|Couldn't retrieve verification key from your identity provider|doesn't match configured thumbprint/,
      ],
      summary: notAccepted,
      cause:
        "STS could not fetch or trust the signing keys of the token's OIDC issuer.",
      fix: "Make the issuer's discovery document and keys reachable, and check the provider's thumbprint.",
      escalate: toPlatform(
        'At once, as every workload of the cluster is affected.',
      ),
      rollback: ROLLBACK.no,
    },
    {
      signs: [/\bExpiredToken|Token (?:is )?expired/],
      context: WEB_IDENTITY,
      summary: notAccepted,
      cause: 'The web identity token has expired.',
      fix: 'Read the token file afresh for each exchange, as current SDKs do, and check the clock.',
      rollback: ROLLBACK.ifCredentialChanged,
    },
    {
      signs: [
        /security token included in the request (?:is|has) expired/i,
        /\bExpiredToken(?:Exception)?\b/,
      ],
      summary: notAccepted,
      cause: 'The temporary credentials have expired.',
      fix: 'Let the SDK fetch and renew credentials itself, instead of copying them into variables or files.',
      rollback: ROLLBACK.ifCredentialChanged,
    },
    {
      signs: [/InvalidIdentityToken|IDPRejectedClaim/],
      summary: notAccepted,
      cause:
        'The web identity token is malformed, or not from a trusted issuer.',
      fix: "Send the projected service account token, and check that its issuer is the account's OIDC provider.",
    },
    {
      signs: [
        /InvalidClientTokenId|SignatureDoesNotMatch|security token included in the request is invalid/,
      ],
      context: STS_CALL,
      summary: notAccepted,
      cause:
        'The access key is unknown, disabled or paired with the wrong secret, or the region is not enabled.',
      fix: "Remove stale keys, which take precedence over the workload's role, or replace them.",
      rollback: ROLLBACK.ifCredentialChanged,
    },
    ...[NODE_ROLE, ...GUARDRAILS].map(rule => ({ ...rule, context: REFUSED })),
    {
      signs: [
        /not authorized to perform:? (?<action>sts:AssumeRoleWithWebIdentity)/i,
        /\(AccessDenied\) when calling the AssumeRoleWithWebIdentity/,
      ],
      cause:
        "The role's trust policy does not match the token's issuer, subject or audience, or the role does not exist.",
      fix: "Make the trust policy name the cluster's OIDC provider, the audience and exactly system:serviceaccount:<namespace>:<name>. Check the role's ARN on the service account.",
    },
    { signs: [REFUSED, /\(AccessDenied\) when calling the AssumeRole/] },
    { signs: [/\bAccessDenied/], context: STS_CALL, isWeak: true },
  ],
};
