import type { Family } from '../types';
import {
  notAcceptedBy,
  ROLLBACK,
  SERVICE_ACCOUNT_SUBJECT,
  toSecurity,
  workloadChecks,
} from './advice';
import { check, known } from './shell';

const codes = (...numbers: number[]): RegExp[] => [
  new RegExp(`AADSTS(?:${numbers.join('|')})(?!\\d)`),
];

const FEDERATION = {
  commands: (facts => [
    check(
      "Read the identity's federated credentials",
    )`az identity federated-credential list --identity-name='<identity>' --resource-group='<resource-group>' --output=table`,
    ...workloadChecks(facts),
  ]) satisfies Family['commands'],
  fix: "Make one federated credential match the token exactly: the cluster's issuer with its trailing slash, the service account as subject, and the audience api://AzureADTokenExchange.",
  rollback: ROLLBACK.ifIdentityChanged,
};

export const azureEntra: Family = {
  authority: 'azure-entra',
  actor: 'platform',
  details: [
    /(?:for app|added to app|[Aa]pplication with identifier|[Aa]pplication(?: with ID)?|client) '(?<identity>[\da-fA-F-]{36})'/,
    /[Aa]pplication with identifier '(?<identity>[^']{1,256})'/,
    /[Aa]ssertion [Ss]ubject:? '(?<subject>[^']{1,512})'/,
    SERVICE_ACCOUNT_SUBJECT,
    /(?<policy>AADSTS\d{4,8})/,
  ],
  summary: notAcceptedBy('Microsoft Entra ID'),
  likelyCauses: [
    'The client ID or tenant ID is wrong.',
    'The credential has expired or was removed.',
    'A policy of the tenant blocks the sign-in.',
  ],
  commands: facts => [
    check(
      'See that the application exists in this tenant, and is enabled',
    )`az ad sp show --id=${known(facts.identity, 'client-id')} --query=accountEnabled`,
    ...workloadChecks(facts),
  ],
  fix: ({ policy }) =>
    `Look up ${policy ?? 'the failure'} in the tenant's sign-in log. No role assignment helps until a token is issued.`,
  escalate: toSecurity('If the application or its credentials have to change.'),
  rollback: ROLLBACK.ifCredentialChanged,
  rules: [
    {
      ...FEDERATION,
      signs: codes(700211),
      cause: "No federated credential has the token's issuer.",
    },
    {
      ...FEDERATION,
      signs: codes(700212),
      cause: "No federated credential has the token's audience.",
    },
    {
      ...FEDERATION,
      signs: codes(700213),
      cause: ({ subject }) =>
        `No federated credential has the token's subject${subject ? `, ${subject}` : ''}.`,
    },
    {
      ...FEDERATION,
      signs: [...codes(70021, 70025), /No matching federated identity record/],
      cause:
        "No federated credential matches the token's issuer, subject and audience.",
    },
    {
      signs: codes(700024),
      cause: 'The token offered as an assertion has expired.',
      fix: 'Read the token file afresh for each exchange, as current SDKs do.',
    },
    {
      signs: codes(7000222),
      cause: 'The client secret has expired.',
      commands: ({ identity }) => [
        check(
          'See when each credential ends',
        )`az ad app credential list --id=${known(identity, 'client-id')} --query='[].endDateTime'`,
      ],
      fix: 'Rotate the client secret, or move to workload identity, which needs none.',
      rollback: ROLLBACK.no,
    },
    {
      signs: codes(7000215, 7000216, 7000218),
      cause: 'The client secret is wrong or missing.',
      fix: "Send the current secret's value, rather than its ID.",
    },
    {
      signs: codes(700027),
      cause:
        'The signature of the client assertion is not from a registered certificate.',
      fix: 'Register the certificate in use, or use the one that is registered.',
    },
    {
      signs: codes(700016, 90002, 900023, 50020, 7000229),
      cause:
        'The tenant does not exist, or does not know this application or user.',
      fix: 'Correct the client ID or the tenant ID.',
    },
    {
      signs: codes(7000112, 50057, 50053),
      cause: 'The application or account is disabled or locked.',
      fix: 'Find out why before having it enabled again.',
      rollback: ROLLBACK.no,
    },
    {
      signs: codes(53003, 53000, 50076, 50079, 50158),
      cause:
        'A Conditional Access policy blocks the sign-in, or demands a second factor.',
      fix: 'Sign in as the policy demands. Automation should use a workload identity, not a person.',
      rollback: ROLLBACK.no,
    },
    {
      signs: codes(65001, 50105, 501051),
      cause:
        'The caller has no consent for, or assignment to, the application.',
      fix: 'Have an administrator grant the one permission or assignment that is needed.',
    },
    {
      signs: codes(70011, 500011, 1002012),
      cause: 'The requested scope or resource is not valid in this tenant.',
      fix: "Request the resource's own identifier, followed by /.default.",
    },
    {
      signs: [
        ...codes(700082, 70043, 70008, 50173),
        /\bExpiredAuthenticationToken\b/,
      ],
      cause: 'The token has expired or was revoked.',
      fix: 'Sign in again, and let the SDK renew tokens.',
    },
    {
      signs: [
        /\bInvalidAuthenticationToken(?:Tenant|Audience)\b|AKV10032|AKV10022/,
      ],
      cause: 'The token is from another tenant, or for another audience.',
      fix: "Request the token from the resource's tenant, for that resource.",
    },
    { signs: [/AADSTS\d{4,8}/, /\bInvalidAuthenticationToken\b/] },
  ],
};
