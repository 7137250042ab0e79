import { redact } from '../../__testUtils__/judge';
import { explain } from './explain';
import { recogniseCause } from './recogniseCause';
import { forbidden } from './rules/__testUtils__/messages';

const recognise = text => recogniseCause(text, []);
const aws = (code, status = 400, id = '11111111-aaaa') =>
  `create failed: operation error EC2: CreateThing, https response error StatusCode: ${status}, RequestID: ${id}, api error ${code}`;
const noConfig = (name, group = 'aws.upbound.io') =>
  `connect failed: cannot get referenced ProviderConfig: ProviderConfig.${group} "${name}" not found`;
const calling = (step, name, error) =>
  `cannot run Composition pipeline step "${step}": cannot run Function "${name}": ${error}`;
const DEADLINE = 'rpc error: code = DeadlineExceeded desc = too slow';

// An error, its cause, who acts, and a name that only the specific wording may hold.
const CASES = [
  [noConfig('zebra'), 'provider-config-missing', 'platform', 'zebra'],
  [
    'ClusterProviderConfig.aws.m.upbound.io "zebra" not found',
    'provider-config-missing',
    'platform',
    'zebra',
  ],
  [
    'cannot get credentials: cannot get credentials secret: Secret "zebra" not found',
    'provider-credentials-missing',
    'platform',
    'zebra',
  ],
  [
    calling('a', 'zebra', DEADLINE),
    'function-unavailable',
    'platform',
    'zebra',
  ],
  [
    calling(
      'a',
      'zebra',
      'rpc error: code = Unavailable desc = dial tcp 10.0.0.1:9443: i/o timeout',
    ),
    'function-unavailable',
    'platform',
    'zebra',
  ],
  [
    'cannot get gRPC client connection for Function "zebra": cannot determine gRPC target: it has no endpoint',
    'function-unavailable',
    'platform',
    'zebra',
  ],
  [
    'cannot get gRPC client connection for Function "zebra": cannot find an active FunctionRevision',
    'function-missing',
    'platform',
    'zebra',
  ],
  [
    'failed calling webhook "zebra.test": no endpoints available for service "z"',
    'webhook-unavailable',
    'platform',
    'zebra',
  ],
  [
    'Timeout: failed waiting for *v1.Pod Informer to sync',
    'informer-timeout',
    'platform',
  ],
  [
    'no matches for kind "Zebra" in version "zoo.test/v1"',
    'kind-not-served',
    undefined,
    'Zebra',
  ],
  [
    'cannot select Composition: no compatible Compositions found',
    'composition-unmatched',
  ],
  [aws('VpcLimitExceeded: too many'), 'quota-exceeded', 'platform', 'VpcLimit'],
  [
    aws('DBInstanceQuotaExceededFault'),
    'quota-exceeded',
    'platform',
    'DBInstance',
  ],
  [
    aws('ServiceQuotaExceededException: no more', 402),
    'quota-exceeded',
    'platform',
  ],
  [
    aws('LimitExceeded: Cannot exceed quota for RolesPerAccount: 1000', 409),
    'quota-exceeded',
    'platform',
    'RolesPer',
  ],
  [
    "googleapi: Error 403: Quota 'CPUS' exceeded. Limit: 8.0 in region r., quotaExceeded",
    'quota-exceeded',
    'platform',
    'CPUS',
  ],
  [
    'OperationNotAllowed: it results in exceeding approved standardDSv5Family Cores quota.',
    'quota-exceeded',
    'platform',
    'DSv5',
  ],
  [
    '[POST /orgs][403] {"message":"Quota reached"}',
    'quota-exceeded',
    'platform',
  ],
  ['dial tcp: lookup ec2..amazonaws.com: no such host', 'region-missing'],
  [aws('InsufficientInstanceCapacity', 500), 'capacity-unavailable', 'vendor'],
  [aws('Unavailable', 503), 'vendor-unavailable', 'vendor', 'EC2'],
  [
    'cannot determine creation result - remove the annotation if it is safe',
    'create-pending',
    'platform',
  ],
  [
    'cannot resolve references: mg.Spec.ForProvider.ZebraID: referenced field was empty',
    'reference-unresolved',
    undefined,
    'ZebraID',
  ],
  [
    'the referenced resource is not synced yet. resource:VPC',
    'reference-unresolved',
  ],
  ['reference ComputeNetwork a/b is not ready', 'reference-unresolved'],
  [
    'cannot resolve references: mg.Spec.ForProvider.VPCID: cannot get referenced resource: VPC.ec2.aws.upbound.io "zebra" not found',
    'reference-missing',
    undefined,
    'zebra',
  ],
  [
    'Job.batch "j" is invalid: spec.zebra: Invalid value: "x": field is immutable',
    'field-immutable',
    undefined,
    'spec.zebra',
  ],
  [
    'cannot make changes to immutable field(s): [zebra]',
    'field-immutable',
    undefined,
    'zebra',
  ],
  [aws('BucketAlreadyExists', 409), 'name-taken', 'requester'],
  [
    aws('EntityAlreadyExists: Role with name zebra already exists.', 409),
    'name-taken',
    undefined,
    'zebra',
  ],
  ['cannot re-use a name that is still in use', 'name-taken'],
  [
    'Accepted=False (Invalid): JWT: a key is not allowed here',
    'request-invalid',
    'requester',
  ],
  [
    'ResolvedRefs=False (BackendNotFound): Service a/b not found',
    'request-invalid',
    'requester',
  ],
  [
    "resource zoo.test:Zebra is not permitted in project 'p'",
    'argo-cd',
    'platform',
    'Zebra',
  ],
  [
    "application destination server 'https://k' and namespace 'zebra' do not match any of the allowed destinations in project 'p'",
    'argo-cd',
    undefined,
    'zebra',
  ],
  [
    'code = PermissionDenied desc = permission denied: applications, sync, p/zebra, sub: ci',
    'argo-cd',
    'platform',
    'zebra',
  ],
  [
    '403 {"message":"Permissions needed: zebras:write"}',
    'grafana',
    'platform',
    'zebras:write',
  ],
  [
    'POST https://api.github.com/repos/o/zebra/hooks: 403 Resource not accessible by integration',
    'github',
    undefined,
    'o/zebra',
  ],
  ['GET https://api.github.com/user: 401 Bad credentials', 'github'],
  [
    'cannot unpack package: GET https://zebra.test/v2/a/manifests/v1: UNAUTHORIZED: authentication required',
    'registry',
    'platform',
    'zebra',
  ],
  [
    'Failed to pull image "zebra.test/a": failed to authorize: unexpected status: 401',
    'registry',
    undefined,
    'zebra',
  ],
  [
    forbidden(
      'pods',
      'list resource "pods" in API group "" at the cluster scope',
    ),
    'kubernetes-rbac',
    'platform',
    'glazer',
  ],
  [
    'pods "zebra" is forbidden: exceeded quota: q, requested: pods=1',
    'kubernetes-admission',
    'requester',
    'zebra',
  ],
  // A denial comes before the failures that it quotes.
  [
    'admission webhook "w" denied the request: the name already exists',
    'kubernetes-admission',
  ],
  ['Accepted=False (Invalid): dial tcp 10.0.0.1:443: i/o timeout', 'network'],
];

describe('recogniseCause', () => {
  it.each(CASES.map(row => [row[0], row]))(
    '%s',
    (error, [, id, actor, name]) => {
      const cause = recognise(error);
      expect([cause?.id, cause?.actor]).toEqual([id, actor]);
      expect(`${cause.summary} ${cause.action}`).toContain(name ?? '');
      expect(JSON.stringify(cause.general)).not.toContain(name ?? 'undefined');
      const { causeId, authority, summary, fix, ...rest } = explain(error, {
        redact,
      });
      expect([causeId ?? authority, rest.actor, summary, fix]).toEqual([
        id,
        actor,
        cause.summary,
        cause.action,
      ]);
    },
  );

  it.each([
    aws('RequestLimitExceeded: slow down', 503),
    aws('RateLimitExceeded'),
    aws('LimitExceeded: Cannot exceed quota for PolicySize: 6144'),
    "Quota exceeded for quota metric 'Reads' and limit 'Reads per minute'",
    'failed to get rate limit token, retry quota exceeded, 0 available',
    'ProviderConfigUsage.aws.upbound.io "u" not found',
    calling('a', 'f', 'rpc error: code = InvalidArgument desc = bad input'),
    'Accepted=False (PendingSecret): waiting',
    'cannot apply: Accepted=False (Invalid)',
    'GET https://api.github.com/repos/o/r: 403 API rate limit exceeded',
    'login: 401 Bad credentials',
    '403 Forbidden',
  ])('leaves alone: %s', error => {
    expect(recognise(error)).toBeUndefined();
  });

  const pods = (object, verb, namespace) =>
    forbidden(
      `pods "${object}"`,
      `${verb} resource "pods" in API group "" in the namespace "${namespace}"`,
    );
  const s3 = (session, bucket) =>
    `User: arn:aws:sts::444455556666:assumed-role/${session} is not authorized to perform: s3:CreateBucket on resource: arn:aws:s3:::${bucket}`;

  it.each([
    [noConfig('a'), `observe failed: ${noConfig('a')}`, noConfig('b')],
    [noConfig('a'), noConfig('a'), noConfig('a', 'gcp.upbound.io')],
    [
      aws('VpcLimitExceeded'),
      aws('VpcLimitExceeded', 400, '22222222-bbbb'),
      aws('AddressLimitExceeded'),
    ],
    [
      calling('a', 'f', DEADLINE),
      calling('b', 'f', 'context deadline exceeded'),
      calling('a', 'g', DEADLINE),
    ],
    [pods('a', 'get', 'x'), pods('b', 'get', 'y'), pods('a', 'patch', 'x')],
    [s3('r/1', 'a'), s3('r/2', 'b'), s3('s/1', 'a')],
  ])('gives one key for one fix: %s', (error, same, other) => {
    expect(recognise(same).key).toBe(recognise(error).key);
    expect(recognise(other).key).not.toBe(recognise(error).key);
  });

  it("tries a module's rows first, with their own key and general wording", () => {
    const row = {
      id: 'acme/config',
      pattern: /^(?<step>\w+) failed.*"(?<name>\w+)" not found/,
      actor: 'platform',
      summary: 'No {name} to {step}.',
      action: 'Order {name}.',
    };
    expect(recogniseCause(noConfig('a'), [row]).general).toEqual({
      summary: 'No <name> to <step>.',
      action: 'Order <name>.',
    });
    const general = { summary: 'No account.', action: 'Order one.' };
    const rows = [{ ...row, general, key: '{name}' }];
    const cause = recogniseCause(noConfig('a'), rows);
    expect(cause).toMatchObject({ key: 'acme/config a', general });
    expect(recogniseCause(noConfig('a'), rows)).toEqual(cause);
  });
});
