import type { Family } from '../types';
import {
  grantOnly,
  notAcceptedBy,
  refusedBy,
  ROLLBACK,
  toPlatform,
  toSecurity,
  workloadChecks,
} from './advice';
import { check, known } from './shell';

const PERMISSION = String.raw`(?<action>[a-z]{2,40}(?:\.googleapis\.com/|\.)[a-zA-Z]{1,64}\.[a-zA-Z]{1,64})`;
const FROM_GOOGLE =
  /googleapi|gserviceaccount\.com|google\.api_core|com\.google\.(?:api|cloud)|\(gcloud\.|\bprojects\/[a-z][\w-]{4,}\//;

const NAMED_PERMISSIONS: RegExp[] = [
  String.raw`[Pp]ermission ["']?${PERMISSION}["']? denied(?: (?:on|for) (?:resource|service account) ["'](?<target>[^"']{1,1024})["'])?`,
  String.raw`does not have ${PERMISSION} (?:access|permission)`,
  String.raw`[Rr]equired ["']${PERMISSION}["'] permission(?:\(s\))?(?: for ["'](?<target>[^"']{1,1024})["'])?`,
].map(source => new RegExp(source));

export const gcp: Family = {
  authority: 'gcp-iam',
  actor: 'platform',
  details: [
    ...NAMED_PERMISSIONS,
    /(?<![\w.+-])(?<identity>[\w.+-]{1,128}@[\w.-]{1,190})\]? does not have /,
    /authenticated as (?<identity>[\w.+-]{1,128}@[\w.-]{0,190}\w)/,
    new RegExp(`"permission": ?"${PERMISSION}"`),
    /"resource": ?"(?<target>projects\/[^"]{1,1024})"/,
    /projects\/(?<container>[a-z\d][a-z\d-]{3,29})\b/,
  ],
  complete: facts => ({
    ...facts,
    scope: facts.container && `project ${facts.container}`,
  }),
  summary: refusedBy('Google Cloud IAM'),
  likelyCauses: [
    'No role granted to the caller has this permission on this resource.',
    "The pod is using the node's service account, or another than the one intended.",
    'The resource does not exist, which Google Cloud reports in the same words.',
  ],
  commands: facts => [
    check(
      'Run where the caller runs, to see which identity it gets',
    )`gcloud auth list`,
    check(
      'See who has which role in the project',
    )`gcloud projects get-iam-policy ${known(facts.container, 'project')}`,
    ...workloadChecks(facts),
  ],
  fix: grantOnly('with the narrowest predefined role that has it'),
  escalate: toSecurity('If an IAM policy has to change.'),
  rollback: ROLLBACK.ifIdentityChanged,
  rules: [
    {
      signs: [
        /vpcServiceControlsUniqueIdentifier|VPC_SERVICE_CONTROLS|Request is prohibited by organization's policy/,
      ],
      cause:
        'A VPC Service Controls perimeter blocks the request, whatever roles the caller has.',
      fix: 'Call from inside the perimeter, or ask for an ingress or egress rule for this one caller and service.',
    },
    {
      signs: [
        /ACCESS_TOKEN_SCOPE_INSUFFICIENT|insufficient authentication scopes|Provided scope\(s\) are not authorized/,
      ],
      cause:
        "The token's OAuth scopes do not cover this API, which usually means that it is the node's token.",
      fix: 'Give the workload its own identity with Workload Identity, instead of widening the scopes of the node.',
    },
    {
      signs: [
        /\bSERVICE_DISABLED\b|accessNotConfigured|has not been used in project \S{1,64} before or it is disabled/,
      ],
      cause: 'The API is not enabled in the project.',
      commands: ({ container }) => [
        check(
          'List the enabled APIs',
        )`gcloud services list --enabled --project=${known(container, 'project')}`,
      ],
      fix: 'Enable that one API. A role changes nothing.',
      escalate: toPlatform('If the project is not yours to change.'),
    },
    {
      signs: [/iam\.serviceAccounts\.(?:getAccessToken|getOpenIdToken)/],
      context: /denied|does not have|Forbidden|403/i,
      cause:
        'The caller may not act as the Google service account: its Workload Identity binding is missing or names another account.',
      fix: 'Grant roles/iam.workloadIdentityUser on that one Google service account to this one Kubernetes service account, and check the annotation.',
    },
    {
      signs: [/-compute@developer\.gserviceaccount\.com\]? does not have/],
      cause:
        "The caller is using the node's default service account, so a pod has not picked up an identity of its own.",
      fix: "Give the workload its own identity with Workload Identity, instead of widening the node's account.",
    },
    {
      signs: [/credential is rejected by the attribute condition/],
      summary: notAcceptedBy('Google Cloud'),
      cause:
        'The token does not meet the attribute condition of the workload identity provider.',
      fix: 'Compare the claims of the token with the condition, and admit this one subject.',
    },
    {
      signs: [
        /Request had invalid authentication credentials\. Expected OAuth 2/,
        /invalid_grant\W.{0,40}?Invalid JWT/,
      ],
      summary: notAcceptedBy('Google Cloud'),
      cause:
        'The token or service account key has expired, was deleted or is malformed.',
      fix: 'Let the client library renew its tokens, and replace a key with Workload Identity.',
      rollback: ROLLBACK.ifCredentialChanged,
    },
    { signs: [...NAMED_PERMISSIONS, /\bIAM_PERMISSION_DENIED\b/] },
    {
      signs: [
        /The caller does not have permission|Permission denied on resource project |Access Denied: (?:Table|Dataset|Project|BigQuery) /,
        /googleapi: Error 403/,
      ],
      isWeak: true,
    },
    {
      signs: [
        /PERMISSION_DENIED|PermissionDenied|does not have permission|exceptions\.Forbidden/,
      ],
      context: FROM_GOOGLE,
      isWeak: true,
    },
  ],
};
