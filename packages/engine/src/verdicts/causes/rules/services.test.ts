import { itExplains } from './__testUtils__/messages';

const fromVault = (request: string, code: number, error: string) =>
  `Error making API request.\n\nURL: ${request.replace(' ', ' https://safe.clay.test/v1/')}\nCode: ${code}. Errors:\n\n* ${error}`;

describe('Vault', () => {
  itExplains([
    [
      fromVault('GET glazes/data/blue?version=2', 403, 'permission denied'),
      'vault',
      '',
      { target: 'glazes/data/blue' },
    ],
    [
      fromVault('PUT auth/kiln/login', 403, 'namespace not authorized'),
      'vault',
      'namespaces',
    ],
    [
      fromVault('PUT auth/kiln/login', 400, 'invalid role name "glazer"'),
      'vault',
      'role',
    ],
    [
      fromVault('GET auth/token/lookup/hvs.abc', 403, 'bad token'),
      'vault',
      'expired',
      { target: 'auth/token/lookup' },
    ],
    [
      'hvac.exceptions.Forbidden: permission denied, on get https://safe.clay.test/v1/glazes/blue',
      'vault',
      '',
      { target: 'glazes/blue' },
    ],
    [fromVault('GET glazes/blue', 503, 'Vault is sealed'), 'none'],
    ['open /vault/secrets/blue: permission denied', 'filesystem'],
  ]);
});

describe('databases', () => {
  itExplains([
    [
      'pq: password authentication failed for user "glazer"',
      'postgresql',
      'password',
      { identity: 'glazer' },
    ],
    [
      'FATAL:  PAM authentication failed for user "glazer"',
      'postgresql',
      'IAM',
    ],
    [
      'psycopg2.errors.InsufficientPrivilege: permission denied for table pots',
      'postgresql',
      'table pots',
    ],
    ['ERROR: must be owner of table pots', 'postgresql', 'owner'],
    [
      'ERROR: relation "pots" does not exist',
      'none',
      '',
      { rbacWillNotFix: false },
    ],
    [
      "ERROR 1045 (28000): Access denied for user 'glazer'@'10.1.2.3' (using password: YES)",
      'unknown',
      '',
      { identity: 'glazer' },
    ],
    ['NOAUTH Authentication required.', 'redis', 'did not log in'],
    [
      "NOPERM User glazer has no permissions to access the 'pots:1' key",
      'redis',
      'key',
      { identity: 'glazer', target: 'pots:1' },
    ],
    ['redis: dial tcp 10.1.2.3:6379: connect: connection refused', 'network'],
  ]);
});

describe('brokers and engines', () => {
  itExplains([
    [
      'KafkaError{code=TOPIC_AUTHORIZATION_FAILED,val=29,str="Broker: Topic authorization failed"}',
      'kafka',
      'topic',
    ],
    [
      'GroupAuthorizationException: Not authorized to access group: glazers',
      'kafka',
      'group',
      { target: 'glazers' },
    ],
    [
      'Principal = User:glazer is Denied operation = WRITE from host = 10.1.2.3 on resource = Topic:LITERAL:pots for request = Produce',
      'kafka',
      '',
      { identity: 'User:glazer', action: 'WRITE' },
    ],
    ['SASL authentication failed; server smtp.clay.test said no', 'unknown'],
    [
      "ACCESS_REFUSED - write access to exchange 'pots' in vhost 'kiln' refused for user 'glazer'",
      'rabbitmq',
      'patterns',
      { action: 'write', scope: 'vhost kiln' },
    ],
    [
      "NOT_ALLOWED - access to vhost 'kiln' refused for user 'glazer'",
      'rabbitmq',
      'virtual host',
      { identity: 'glazer' },
    ],
    [
      "Insufficient permissions to perform operation 'CREATE' on resource 'RESOURCE'",
      'camunda',
      'authorisation',
      { action: 'CREATE' },
    ],
    [
      'io.camunda.zeebe.client.api.command.ClientStatusException: UNAUTHENTICATED',
      'camunda',
    ],
    ['io.camunda.zeebe.client: UNAVAILABLE: Connection refused', 'network'],
  ]);
});

describe('the network and the file system', () => {
  itExplains([
    [
      'getaddrinfo ENOTFOUND pots.clay.test',
      'network',
      'DNS',
      { target: 'pots.clay.test' },
    ],
    ['SSLHandshakeException: PKIX path building failed', 'network', 'TLS'],
    ['curl: (56) CONNECT tunnel failed, response 403', 'network', 'proxy'],
    [
      "PermissionError: [Errno 13] Permission denied: '/srv/pots.db'",
      'filesystem',
      '',
      { target: '/srv/pots.db' },
    ],
    [
      'java.nio.file.AccessDeniedException: /srv/pots',
      'filesystem',
      '',
      { target: '/srv/pots' },
    ],
    [
      'mkdir() "/var/cache/nginx/temp" failed (13: Permission denied)',
      'filesystem',
    ],
    [
      'sh: 1: ./fire.sh: Permission denied',
      'filesystem',
      '',
      { target: './fire.sh' },
    ],
    ['mkdir /srv/pots: read-only file system', 'filesystem', 'read-only'],
    ['git@clay.test: Permission denied (publickey).', 'unknown'],
    ['Error: listen EACCES: permission denied 0.0.0.0:80', 'unknown'],
  ]);
});

describe('other messages', () => {
  itExplains([
    [
      'Pod "jug" is invalid: spec.hostPID: Forbidden: disallowed by cluster policy',
      'none',
      'not valid',
    ],
    ['Apply failed with 1 conflict: conflict with "helm"', 'none', 'writer'],
    ['403 You have exceeded a secondary rate limit', 'none', 'requests'],
    ['configmaps "forbidden-words" not found', 'none'],
    [
      'pots.go:403: index out of range after 0.403s',
      'none',
      '',
      { rbacWillNotFix: false },
    ],
    ['RBAC: access denied', 'unknown', 'Envoy'],
    [
      'pull access denied for pots, repository does not exist or may require authorization',
      'registry',
    ],
    ['HTTP 403', 'unknown'],
  ]);
});
