import type { Family } from '../types';
import { ROLLBACK, toPlatform, workloadChecks } from './advice';

const foundNothing = (sdk: string): string =>
  `The ${sdk} SDK found no usable credentials, so the request was never sent.`;

const AWS = {
  summary: foundNothing('AWS'),
  fix: "Give the pod's service account a role, with IRSA or Pod Identity, and restart the pod. Do not add long-lived keys.",
};
const AZURE = {
  summary: foundNothing('Azure'),
  fix: 'Label the pod azure.workload.identity/use: "true", put the client ID on its service account, and restart the pod.',
};
const NO_FILE = String.raw`no such file|\bENOENT\b|FileNotFound|NoSuchFile|(?:unable to|failed to|could not|cannot) (?:read|open|find)|does(?: not|n't) exist|not (?:found|set|defined)|is (?:empty|unset|missing)`;
const TOKEN_FILE = String.raw`(?:web[ _]?identity|federated|workload[ _]identity|container[ _]authorization)[ _]?token[ _]?(?:file|path)|WebIdentityErr|/run/secrets/(?:(?:pods\.)?eks\.amazonaws\.com|azure/tokens|tokens|workload-identity[\w-]{0,40})/`;
const GOOGLE_TOKEN = String.raw`instance/service-accounts/|metadata\.google\.internal`;

/** Both within one clause or two, in either order. */
const near = (a: string, b: string) =>
  new RegExp(`(?:${a}).{0,200}?(?:${b})|(?:${b}).{0,80}?(?:${a})`, 'i');

export const credentialChain: Family = {
  authority: 'credential-chain',
  actor: 'platform',
  summary: foundNothing('cloud'),
  likelyCauses: [
    'The service account names no cloud identity, or the pod uses another service account.',
    'The pod started before the identity was set up, so nothing was injected.',
    'The SDK is too old for workload identity, or a setting points it at another source.',
  ],
  commands: workloadChecks,
  fix: "Bind a cloud identity to the pod's service account, and restart the pod. Do not add long-lived keys.",
  escalate: toPlatform(
    'If the service account is right but a new pod still gets no token.',
  ),
  rollback: ROLLBACK.ifCredentialChanged,
  rules: [
    {
      ...AWS,
      signs: [/the 'sts' service module must be on the class path/],
      cause:
        "The SDK's sts module is missing, so it cannot use the web identity token.",
      fix: "Add the SDK's sts module to the application.",
    },
    {
      ...AWS,
      signs: [/no EC2 IMDS role found|EC2RoleRequestError/],
      cause:
        "The SDK found no workload identity and fell back to the node's instance metadata, which gave it no role.",
    },
    {
      ...AWS,
      signs: [
        /The config profile \([^)]{0,128}\) could not be found|failed to get shared config profile|SharedConfigProfileNotExist/,
      ],
      cause: 'The SDK is told to use a profile that does not exist here.',
      fix: 'Unset AWS_PROFILE, or name a profile that exists.',
    },
    {
      ...AWS,
      signs: [
        /SSO session (?:associated with this profile )?has expired|Error loading SSO Token|Error when retrieving token from sso|refresh cached SSO token failed/,
      ],
      cause: 'The single sign-on session has expired.',
      fix: 'Sign in again with aws sso login.',
      rollback: ROLLBACK.no,
    },
    {
      ...AWS,
      signs: [
        /Unable to load (?:AWS )?credentials from|Unable to locate credentials|Could not load credentials from any providers/,
        /NoCredentialProviders|NoCredentialsError|PartialCredentialsError|CredentialsProviderError|MissingCredentialsError|Missing credentials in config/,
        /[Nn]o valid credential sources|Unable to get IAM security credentials from EC2|Failed to resolve AWS credentials|Error when retrieving credentials from|no providers in chain provided credentials|static credentials are empty/,
        /eks\.amazonaws\.com\/serviceaccount\/[\w-]{1,32}'?: no such file/,
      ],
    },
    {
      ...AZURE,
      signs: [
        /Identity not found|Multiple user assigned identities exist|requested identity (?:isn't|has not been) assigned/,
      ],
      context: /ManagedIdentity|169\.254\.169\.254|adal: |IMDS/,
      cause:
        "The SDK fell back to the node's managed identities, and none of them is the one intended.",
    },
    {
      ...AZURE,
      signs: [
        /(?:DefaultAzure|ChainedToken)Credential:? failed to (?:retrieve|acquire) a token|CredentialUnavailable(?:Exception|Error)/,
        /(?:ManagedIdentity|WorkloadIdentity|Environment)Credential(?: authentication (?:is )?unavailable| is unavailable|: (?:no |missing |managed identity timed out))/,
        /no (?:client ID|token file) specified\. Check pod configuration|Please run 'az login' to set ?up/,
      ],
    },
    {
      summary: foundNothing('Google Cloud'),
      signs: [
        /could not (?:find|load the) default credentials|DefaultCredentialsError|Could not automatically determine credentials|(?:Application )?Default Credentials (?:are not available|were not found)|You do not currently have an active account selected/i,
      ],
    },
    {
      signs: [
        near(TOKEN_FILE, NO_FILE),
        /failed to retrieve jwt from provide source|oauth2\/google(?:\/externalaccount)?: failed to open credential file/,
      ],
      cause:
        'The pod has no workload identity token: none was injected when it started, or the SDK looks at another path.',
    },
    {
      summary: foundNothing('Google Cloud'),
      signs: [
        near(
          GOOGLE_TOKEN,
          String.raw`not (?:defined|found)|\b404\b|(?:failed to|could not|cannot|unable to) (?:retrieve|fetch|refresh|get)`,
        ),
        /cannot find the metadata server|Metadata server unavailable|trying to get security access token from Compute Engine metadata/i,
      ],
      cause: 'The metadata server gave the pod no token.',
      fix: "Check that the node pool has Workload Identity, and that the pod's service account is bound to a Google identity that exists. Do not add long-lived keys.",
    },
    {
      signs: [
        /failed to (?:retrieve|refresh cached) credentials/,
        /(?:DefaultAzure|ManagedIdentity)Credential authentication failed/,
      ],
      isWeak: true,
    },
  ],
};
