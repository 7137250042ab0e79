import { explain, itExplains } from './__testUtils__/messages';

const SESSION = 'arn:aws:sts::444455556666:assumed-role/glazer/firing';
const QUEUE = 'arn:aws:sqs:eu-north-1:444455556666:pots';
const refused = (ending: string, caller = SESSION) =>
  `User: ${caller} is not authorized to perform: sqs:sendmessage on resource: ${QUEUE}${ending}`;
const GUID = '12345678-aaaa-4bbb-8ccc-1234567890ab';

describe('AWS', () => {
  itExplains([
    [
      refused('. (Service: Sqs, Status Code: 403, Request ID: ABCD1234EFGH)'),
      'aws-iam',
      '',
      {
        identity: SESSION,
        action: 'sqs:sendmessage',
        target: QUEUE,
        requestId: 'ABCD1234EFGH',
      },
    ],
    [
      refused(' because no service control policy allows the action'),
      'aws-iam',
      'service control',
    ],
    [
      refused(' with an explicit deny in a permissions boundary'),
      'aws-iam',
      'boundary',
    ],
    [
      refused(' because no VPC endpoint policy allows the action'),
      'aws-iam',
      'endpoint',
    ],
    [
      refused('', SESSION.replace('firing', 'i-0a1b2c3d4e5f60718')),
      'aws-iam',
      'instance role',
    ],
    [
      `User: ${SESSION} is not authorized to perform: kms:Decrypt on resource: arn:aws:kms:eu-north-1:444455556666:key/k1 because no resource-based policy allows the kms:Decrypt action`,
      'aws-iam',
      'key policy',
    ],
    [
      'An error occurred (AccessDenied) when calling the PutObject operation: Access Denied',
      'aws-iam',
    ],
    [
      'api error InvalidAccessKeyId: The AWS Access Key Id you provided does not exist in our records.',
      'aws-iam',
      'access key',
    ],
    [
      'StsException: Not authorized to perform sts:AssumeRoleWithWebIdentity (Service: Sts, Status Code: 403)',
      'aws-sts',
      'trust policy',
    ],
    [
      `User: ${SESSION} is not authorized to perform: sts:TagSession on resource: arn:aws:iam::444455556666:role/a/b`,
      'aws-sts',
      '',
      { action: 'sts:TagSession' },
    ],
    [
      'InvalidIdentityTokenException: Incorrect token audience',
      'aws-sts',
      'audience',
    ],
    [
      'ExpiredToken: The security token included in the request is expired',
      'aws-sts',
      'expired',
    ],
    [
      'operation error SQS: SendMessage, api error ThrottlingException: Rate exceeded',
      'none',
    ],
    ['AccessDenied', 'unknown'],
    [
      'org.springframework.security.access.AccessDeniedException: Access Denied',
      'unknown',
    ],
  ]);

  it("simulates the session's role", () => {
    expect(explain(refused('')).commands[1].command).toContain(
      '--policy-source-arn=arn:aws:iam::444455556666:role/glazer ',
    );
  });
});

describe('Azure', () => {
  itExplains([
    [
      "DefaultAzureCredential failed to retrieve a token. AADSTS700213: No matching federated identity record found for presented assertion subject 'system:serviceaccount:kiln:glazer'.",
      'azure-entra',
      'kiln:glazer',
    ],
    [
      `AADSTS700016: Application with identifier '${GUID}' was not found in the directory 'Clay'.`,
      'azure-entra',
      'tenant',
      { identity: GUID },
    ],
    ['AADSTS99999: Something new.', 'azure-entra'],
    [
      `(AuthorizationFailed) The client 'ines@clay.test' with object id '${GUID}' does not have authorization to perform action 'Microsoft.Compute/disks/write' over scope '/subscriptions/s1/resourceGroups/kiln' or the scope is invalid.`,
      'azure-rbac',
      '',
      {
        identity: 'ines@clay.test',
        action: 'Microsoft.Compute/disks/write',
        scope: 'resource group kiln',
      },
    ],
    [
      'RESPONSE 403 ERROR CODE: AuthorizationPermissionMismatch',
      'azure-rbac',
      'data role',
    ],
    [
      `(Forbidden) Client address is not authorized and caller is not a trusted service. Caller: appid=${GUID}`,
      'network',
      'firewall',
    ],
  ]);
});

describe('Google Cloud', () => {
  itExplains([
    [
      "googleapi: Error 403: Required 'compute.disks.get' permission for 'projects/clay-works/zones/z/disks/d', forbidden",
      'gcp-iam',
      '',
      { action: 'compute.disks.get', scope: 'project clay-works' },
    ],
    [
      '403 123-compute@developer.gserviceaccount.com does not have storage.objects.get access to the object.',
      'gcp-iam',
      "node's",
    ],
    [
      'googleapi: Error 403: Request had insufficient authentication scopes.',
      'gcp-iam',
      'scopes',
    ],
    ['googleapi: Error 403: Rate Limit Exceeded, rateLimitExceeded', 'none'],
    ['rpc error: code = PermissionDenied desc = not yours', 'unknown'],
  ]);
});

describe('credential chains', () => {
  itExplains([
    [
      'botocore.exceptions.NoCredentialsError: Unable to locate credentials',
      'credential-chain',
    ],
    [
      'NoCredentialProviders: no valid providers in chain. dial tcp 169.254.169.254:80: i/o timeout',
      'credential-chain',
    ],
    [
      'ManagedIdentityCredential: 400 {"error_description":"Identity not found"}',
      'credential-chain',
      "node's",
    ],
    ['Error: Could not load the default credentials.', 'credential-chain'],
    [
      'failed to retrieve credentials: dial tcp: lookup sts.clay.test: no such host',
      'network',
    ],
  ]);
});
