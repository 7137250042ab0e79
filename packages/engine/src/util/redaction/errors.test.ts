import fc from 'fast-check';
import { redactLabelled } from './labels';
import { createRedactor, holdsSecret, redactError } from './redact';

const redact = createRedactor();
const clean = (text: string) => redactError(text, redact);

/** § is where the secret stands. */
const FORMS = [
  'cannot connect: host=db.internal port=5432 user=app password=§ sslmode=require',
  "cannot connect: host=db.internal user=app password='§' dbname=orders",
  'Get "https://api.example.com/v1/checks?api_key=§&page=2": context deadline exceeded',
  'Post "https://login.example.com/oauth/token?client_id=portal&client_secret=§": EOF',
  'Get "https://store.example.com/c/b?sv=2022-11-02&sp=r&sig=§": 403 Forbidden',
  'Get "https://b.example.com/o?X-Amz-Expires=900&X-Amz-Signature=§": EOF',
  'Get "https://maps.example.com/geocode?key=§&q=oslo": EOF',
  'redirect_uri=https%3A%2F%2Fapp.example.com%2Fcb%3Faccess_token%3D§%26state%3D1',
  'status 400, body: {"user":"app","password":"§"}',
  'status 400, body: {"basicAuthPassword": "§", "uid": "loki"}',
  'create failed: "{\\"secureJsonData\\":{\\"apiKey\\":\\"§\\"}}"',
  'apply failed: "{\\\\\\"clientSecret\\\\\\":\\\\\\"§\\\\\\"}"',
  'error converting YAML to JSON: auth:\n  username: app\n  password: §\n  port: 5432',
  'cannot parse values: "auth:\\n  adminPassword: §\\n  port: 5432"',
  'invalid values: token: |\n  §\nreplicas: 2',
  'invalid config: api_key: §',
  'invalid config map[host:db password:§ user:app]',
  'invalid config {Host:db Password:§ User:app}',
  'invalid config &{Host:db SecretAccessKey:§ Region:eu-west-1}',
  'Invalid value: v1.Auth{Username:"app", Password:"§", Port:5432}: is immutable',
  'Invalid value: map[string]interface {}{"token":"§", "url":"x"}: must be a string',
  'headers map[Accept:[application/json] X-Api-Key:[§]]',
  'http.Header{"Authorization":[]string{"Token §"}}',
  'http.Header{"X-Auth-Token":[]string{"§"}}',
  'exit status 1: mysqladmin --user=root --password=§ ping',
  'exit status 1: helm registry login --username ci --password § registry.example.com',
  'exit status 1: vault login -token=§',
  'exit status 1: curl -u admin:§ https://example.com',
  'exit status 1: helm upgrade --set auth.rootPassword=§,auth.database=app',
  'exit status 2: PGPASSWORD=§ psql -h db',
  'exit status 1: export AWS_SECRET_ACCESS_KEY="§"',
  'request failed: Authorization: Bearer §',
  'request failed: Authorization: Basic §',
  'request failed: PRIVATE-TOKEN: §',
  'request failed: Cookie: grafana_session=§; theme=dark',
  'dial postgres://app:§@db.internal:5432/orders: connection refused',
  'dial redis://:§@cache.internal:6379/0: i/o timeout',
  'invalid DSN app:§@tcp(db.internal:3306)/orders',
  'cannot open Server=db;Database=orders;User Id=app;Pwd=§;Encrypt=true',
  'cannot open DefaultEndpointsProtocol=https;AccountName=logs;AccountKey=§;EndpointSuffix=core.windows.net',
  'cannot open jdbc:postgresql://db/orders?user=app&password=§',
  'plan failed: + master_password = "§"',
  'plan failed: ~ "db_pass" = "§" -> null',
  'invalid body <user>app</user><password>§</password>',
  "KeyError in {'user': 'app', 'passwd': '§'}",
  'invalid options {:user=>"app", :password=>"§"}',
  "pq: syntax error in CREATE ROLE app WITH LOGIN PASSWORD '§'",
  "Error 1064 near CREATE USER 'app'@'%' IDENTIFIED BY '§'",
  'invalid env [{"name":"DB_PASSWORD","value":"§"}]',
  'invalid env v1.EnvVar{Name:"API_TOKEN", Value:"§", ValueFrom:(*v1.EnvVarSource)(nil)}',
  'spec.forProvider.password: Invalid value: "§": must have 16 characters',
  'level=error msg="login failed" user=app passphrase=§',
  'login failed: password: § is wrong',
  'sasl.jaas.config=PlainLoginModule required username="app" password="§";',
  'rpc error: code = InvalidArgument desc = user:"app" refresh_token:"§"',
];

const VALUES = [
  'hunter2hunter2',
  'changeme',
  'swordfish',
  'admin',
  '123456',
  'correct-horse-battery',
  'S3cr3t',
];

const USEFUL = [
  'pq: password authentication failed for user "app"',
  "Access denied for user 'app'@'10.0.0.1' (using password: YES)",
  'cannot get password: secret "db" not found',
  'cannot get token: unauthorized',
  'spec.password: value is invalid',
  'cannot read password: file is invalid',
  'cannot read the api key: timeout',
  'spec.forProvider.password: Required value',
  'failed to get token: oauth2: cannot fetch token: 401 Unauthorized',
  "couldn't find key password in Secret shop/orders-db",
  'secret=orders-db key=password namespace=shop',
  'secretKeyRef: {Name:orders-db Key:password}',
  '{"secretName":"orders","secretKey":"uri","passwordKey":"pw"}',
  '{"secretKey":"password","passwordSecretRef":{"name":"db","key":"pw"}}',
  'existingSecret: orders',
  'the --password flag is required',
  'flag --token is required',
  'arn:aws:secretsmanager:eu-west-1:111122223333:secret:prod/db-a1B2c3',
  'RequestID: 0b1f6a52-7c1d-4e0a-9a55-3f0c2d9e8b71, ClientToken=a1B2c3D4e5F6',
  `registry.example.org/reset-password:1.2.3@sha256:${'ab12'.repeat(16)}`,
  'Get "https://consul.example.org/v1/kv?key=orders": EOF',
  'Authorization: Bearer token is missing',
  'level=error token=expired auth=basic pass=3 PWD=/home/app',
  'password=${DB_PASSWORD} token=<nil>',
];

describe('an error', () => {
  it.each(FORMS)('loses the value in %j, and nothing else', form => {
    // Only its shape tells a bare `key` from the name of one.
    const values = form.includes('?key=') ? VALUES.slice(0, 1) : VALUES;
    expect(values.map(value => clean(form.replace('§', value)))).toEqual(
      values.map(() => form.replace('§', '[redacted]')),
    );
  });

  it.each(USEFUL)('keeps %j', text => {
    expect(clean(text)).toBe(text);
  });

  it('loses each secret among other errors, and changes nothing the second time', () => {
    const secret = fc.stringMatching(
      /^zq[a-z]{2}\d[a-zA-Z\d]{3,30}\d[a-z]{8}$/,
    );
    const line = fc.tuple(fc.constantFrom(...FORMS, ...USEFUL), secret);
    fc.assert(
      fc.property(fc.array(line, { maxLength: 5 }), lines => {
        const join = (fill: (value: string) => string) =>
          lines
            .map(([form, value]) => form.replace('§', fill(value)))
            .join('\n');
        const once = clean(join(value => value));
        expect(once).toBe(join(() => '[redacted]'));
        expect(clean(once)).toBe(once);
      }),
      { seed: 15, numRuns: 500 },
    );
  });

  it('is held to stricter rules than a request', () => {
    expect(holdsSecret('password=changeme', redact)).toBe(false);
  });
});

describe('a clause that advice quotes', () => {
  it.each([
    'the password is § and too short',
    'password "§" is too short',
    'bad token: § was revoked',
    'secret=§',
    'secret_id = §',
    'signature=§',
  ])('loses the value in %j', form => {
    const once = redactLabelled(form.replace('§', 'swordfish'), 'any');
    expect(once).toBe(form.replace('§', '[redacted]'));
    expect(redactLabelled(once, 'any')).toBe(once);
  });
});

describe('a credential whose label may also hold a name', () => {
  it.each([
    ['secret_id=§ was refused', '6a174c20-f6de-a53c-74d2-6018fcceff64'],
    ['body: {"secret_id":"§"}', '6a174c20-f6de-a53c-74d2-6018fcceff64'],
    ['signature=§ does not match', 'Zk3pQ9vLm2Xw7Rt5Yb8Nc1Hd'],
  ])('is masked in %j', (form, value) => {
    expect(clean(form.replace('§', value))).toBe(
      form.replace('§', '[redacted]'),
    );
  });

  it("leaves a secret's name", () => {
    const error = 'GetSecretValue failed, SecretId=orders-db: not found';
    expect(clean(error)).toBe(error);
  });
});
