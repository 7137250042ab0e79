import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { screenRequest } from '../../requests/credentials';
import { createRedactor, holdsSecret } from './redact';

const redact = createRedactor();
const base64 = (text: string | Buffer) => Buffer.from(text).toString('base64');
const bodyOf = (pem: string) => pem.replace(/-----.*-----|\n/g, '');
const wrap = (text: string, width: number, separator: string) =>
  text.match(new RegExp(`.{1,${width}}`, 'g'))!.join(separator);
const randomText = (length: number) =>
  `aB3${base64(randomBytes(length * 2)).replace(/\W/g, '')}`.slice(0, length);

const pairs = {
  RSA: generateKeyPairSync('rsa', { modulusLength: 1024 }),
  Ed25519: generateKeyPairSync('ed25519'),
  Ed448: generateKeyPairSync('ed448'),
  X25519: generateKeyPairSync('x25519'),
  ...Object.fromEntries(
    ['P-256', 'P-384', 'P-521', 'secp256k1'].map(namedCurve => [
      namedCurve,
      generateKeyPairSync('ec', { namedCurve }),
    ]),
  ),
};

const privatePems = Object.entries(pairs).flatMap(([name, { privateKey }]) => {
  const own = ({ rsa: 'pkcs1', ec: 'sec1' } as const)[
    privateKey.asymmetricKeyType as 'rsa' | 'ec'
  ];
  return [
    { type: 'pkcs8' as const },
    { type: 'pkcs8' as const, cipher: 'aes-256-cbc', passphrase: 'test' },
    ...(own ? [{ type: own }] : []),
  ].map(options => [
    `${name} as ${Object.values(options).slice(0, 2).join(' ')}`,
    String(privateKey.export({ format: 'pem', ...options })),
  ]);
});

const wrappings = fc.record({
  width: fc.constantFrom(32, 64, 70, 76, 10_000),
  separator: fc.constantFrom('\n', '\r\n', '\n    ', ' ', '\\n', '\\\\n'),
  layers: fc.integer({ min: 0, max: 2 }),
  before: fc.constantFrom('', 'cannot parse ', 'data: "', 'x=', 'glued'),
});

function expectBodyRemoved(body: string) {
  fc.assert(
    fc.property(wrappings, ({ width, separator, layers, before }) => {
      let text = wrap(body, width, separator);
      for (let layer = 0; layer < layers; layer++) text = base64(text);
      expect(holdsSecret(before + text, redact)).toBe(true);
      // A last line of a few letters cannot be told from a word.
      expect(redact(`${before}${text} was refused`)).toMatch(
        /^[a-z :"=]*\[redacted\](?:[\s\\n]+[\w+/=]{1,12})? was refused$/,
      );
    }),
    { seed: 3, numRuns: 40 },
  );
}

describe('a private key', () => {
  it.each(privatePems)('%s is removed without its header lines', (_, pem) => {
    expectBodyRemoved(bodyOf(pem));
    expect(holdsSecret(pem.replaceAll(/[A-Z ]*PRIVATE KEY/g, ''), redact)).toBe(
      true,
    );
  });

  it.each(privatePems)(
    '%s is removed when it has lost its first lines',
    (_, pem) => {
      const lines = pem.trim().split('\n');
      const left = lines.slice(lines.length > 4 ? 2 : 1);
      for (const separator of ['\n', '\r\n    ', ' ', '\\n']) {
        const text = `cannot parse "${left.join(separator)}" as a key`;
        expect([redact(text), holdsSecret(text, redact)]).toEqual([
          'cannot parse "[redacted]" as a key',
          true,
        ]);
      }
    },
  );

  it('is not seen in a sentence about its last line', () => {
    expect(
      holdsSecret('It must end in -----END PRIVATE KEY-----', redact),
    ).toBe(false);
  });

  it.each(Object.entries(pairs))(
    'of %s is removed in hexadecimal, and its public key is not',
    (_, { privateKey, publicKey }) => {
      const forms = (der: Buffer) => {
        const hex = der.toString('hex');
        return [
          hex,
          wrap(hex, 2, ':').toUpperCase(),
          wrap(hex, 2, ' '),
          wrap(hex, 60, '\n'),
          wrap(wrap(hex, 2, ':'), 45, '\n    '),
        ].map(form => `got ${form}.`);
      };
      const secret = forms(privateKey.export({ type: 'pkcs8', format: 'der' }));
      const open = forms(publicKey.export({ type: 'spki', format: 'der' }));
      expect(secret.map(text => redact(text))).toEqual(
        secret.map(() => 'got [redacted].'),
      );
      expect(open.map(text => redact(text))).toEqual(open);
    },
  );

  it('is removed from a PKCS#12 file, whose certificate is allowed', () => {
    const folder = mkdtempSync(join(tmpdir(), 'keys-'));
    const openssl = (args: string) =>
      execFileSync('openssl', args.split(' '), { cwd: folder, stdio: 'pipe' });
    try {
      openssl('req -x509 -newkey ed25519 -nodes -subj /CN=a -keyout k -out c');
      expectBodyRemoved(
        base64(openssl('pkcs12 -export -inkey k -in c -passout pass:test')),
      );
      const pem = readFileSync(join(folder, 'c'), 'utf8');
      for (const text of [pem, bodyOf(pem), `ca: ${base64(pem)}\nport: 1`])
        expect(holdsSecret(text, redact)).toBe(false);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

  it.each([
    ['OpenSSH', Buffer.from('openssh-key-v1\0').toString('hex')],
    ['PGP with RSA', '9503980465000000010800'],
    ['PGP with Ed25519', '9458046500000016092b'],
  ])('is removed when it starts as one of %s does', (_, start) => {
    expectBodyRemoved(
      base64(Buffer.concat([Buffer.from(start, 'hex'), randomBytes(120)])),
    );
  });

  const [line, age] = [randomText(64), randomText(58).toUpperCase()];
  it.each([
    [
      'PuTTY',
      `Private-Lines: 2\n${randomText(64)}\n${line}\nPrivate-MAC: 0`,
      line,
    ],
    ['age', `# a comment\n${['AGE', 'SECRET', 'KEY', 1].join('-')}${age}`, age],
    ...Object.entries(pairs).map(([name, { privateKey }]) => {
      const jwk = privateKey.export({ format: 'jwk' });
      return [`a JWK for ${name}`, JSON.stringify(jwk, null, 2), jwk.d!];
    }),
  ])('is removed from %s', (_, text, secret) => {
    const escaped = JSON.stringify(text);
    for (const form of [text, escaped, JSON.stringify(escaped)])
      expect(redact(form)).not.toContain(secret.slice(-20));
    expect(redact(base64(text))).toBe('[redacted]');
  });
});

it.each(Object.entries(pairs))('allows the public key of %s', (_, pair) => {
  const pem = String(pair.publicKey.export({ type: 'spki', format: 'pem' }));
  const jwk = pair.publicKey.export({ format: 'jwk' });
  const forms = [pem, bodyOf(pem), JSON.stringify(pem), JSON.stringify(jwk)];
  expect(
    screenRequest({ spec: [jwk, ...forms, ...forms.map(base64)] }, redact)
      .reasons,
  ).toEqual([]);
});

it('takes no random bytes for a secret', () => {
  fc.assert(
    fc.property(
      fc.uint8Array({ minLength: 30, maxLength: 900, size: 'max' }),
      bytes => {
        const text = base64(Buffer.from(bytes));
        expect(redact(text)).toBe(text);
      },
    ),
    { seed: 4, numRuns: 300 },
  );
});

describe('a labelled value', () => {
  const SYNTAXES = [
    'host=db user=app password=VALUE sslmode=require',
    "host=db password = 'VALUE' dbname=app",
    'jdbc:postgresql://db/app?user=app&password=VALUE&ssl=true',
    'jdbc:oracle:thin:app/VALUE@db:1521/app',
    'Server=db;User Id=app;Pwd=VALUE;Encrypt=true',
    'AccountName=files;AccountKey=VALUE;EndpointSuffix=example.org',
    'Endpoint=sb://bus/;SharedAccessKeyName=root;SharedAccessKey=VALUE',
    'https://files.example.org/a?sv=1&sig=VALUE',
    'app:VALUE@tcp(db:3306)/app',
    'GET /a?access_token=VALUE: 401',
    '{"user":"app","password":"VALUE"}',
    '"{\\"client_secret\\": \\"VALUE\\"}"',
    'db:\n  adminPassword: VALUE\n  port: 1',
    'password: |\n  VALUE\n',
    '- name: DB_PASSWORD\n  value: VALUE',
    '{"name":"API_TOKEN","value":"VALUE"}',
    '&{User:app Password:VALUE Port:1}',
    'db.Config{User:"app", Password:"VALUE"}',
    'map[X-Api-Key:[VALUE]]',
    'http.Header{"X-Api-Key":[]string{"VALUE"}}',
    'run --db-password VALUE --verbose',
    '["--token","VALUE"]',
    'PGPASSWORD=VALUE psql',
    'sent X-Auth-Token: VALUE, and got 401',
    '<password>VALUE</password>',
    "CREATE ROLE app PASSWORD 'VALUE'",
    'curl -u app:VALUE https://example.org',
    'spec.password: Invalid value: "VALUE": too short',
  ];

  it.each(SYNTAXES)('is removed from %j, and nothing else is', syntax => {
    const expected = syntax.replace('VALUE', '[redacted]');
    fc.assert(
      fc.property(
        fc.stringMatching(/^[a-z]{3}\d[a-zA-Z0-9]{8,400}[a-z]\d$/),
        value => {
          expect(redact(syntax.replace('VALUE', value))).toBe(expected);
        },
      ),
      { seed: 5, numRuns: 30, examples: [['hunter2hunter2']] },
    );
    expect(redact(expected)).toBe(expected);
  });

  it.each(SYNTAXES)('may be a placeholder in %j', syntax => {
    for (const value of ['${DB_PASSWORD}', '$(PW)', '$PW', '{{ .pw }}', '***'])
      expect(holdsSecret(syntax.replace('VALUE', value), redact)).toBe(false);
  });

  it.each([
    ["password='two words' a=b", "password='[redacted]' a=b"],
    ['Pwd={a;b c};Uid=app', 'Pwd=[redacted];Uid=app'],
    ['mysql://a:b/c1@db/app', 'mysql://a:[redacted]@db/app'],
    ['api_key=abcdef123456', 'api_key=[redacted]'],
    ['password=swordfish', 'password=[redacted]'],
    ['password: p&ss,w0rd!', 'password: [redacted]'],
    ['{"password":"a\\"bcd"}', '{"password":"[redacted]"}'],
  ])('is removed whole from %s', (text, expected) => {
    expect(redact(text)).toBe(expected);
  });

  it.each([
    'password authentication failed for user "app"',
    "Access denied for user 'app'@'10.0.0.1' (using password: YES)",
    'cannot get password: secret "db" not found',
    'spec.password: Required value',
    'The password: ask the team for it.',
    'the --password flag is required',
    'arn:aws:secretsmanager:eu-west-1:111122223333:secret:prod/db-a1B2c3',
    'RequestToken: 0b1f6a52-7c1d-4e0a-9a55-3f0c2d9e8b71, NextToken=a1B2c3D4e5F6',
    'secret: 0b1f6a52-7c1d-4e0a-9a55-3f0c2d9e8b71',
    'secretKey: s3AccessKey\npassword: db-password\npasswordFile=/etc/pw',
    'secret=team/orders-7d9f8b6c5d token=expired PWD=/home/app',
    'failed to get token: oauth2: cannot fetch token: 401 Unauthorized',
    'registry.example.org/reset-password:1.2.3',
    'xoxb-bot-token',
    'failed to refresh cached credentials: EC2RoleRequestError: no role',
    'cannot get secret: InvalidS3Bucket',
    'bad password: ORA-01017',
    'pass=3 fail=0',
  ])('is not seen in %j', text => {
    expect(redact(text)).toBe(text);
  });
});

it.each([
  ['npm_', 36],
  ['sk_live_', 24],
  ['xoxb-1-', 24],
  ['hvs.', 96],
  ['dckr_pat_', 27],
  ['AIza', 35],
])('removes a token that starts with %s', (prefix, length) => {
  expect(redact(`sent "${prefix}${randomText(length)}" twice`)).toBe(
    'sent "[redacted]" twice',
  );
});

it('finds the secrets of an object by where they stand', () => {
  const spec = {
    jwk: pairs.Ed25519.privateKey.export({ format: 'jwk' }),
    password: 'swordfish',
    env: [
      { name: 'API_TOKEN', value: randomText(24) },
      { name: 'DB_PASSWORD', value: '$(PW)' },
    ],
    secret: 'orders',
    keys: { password: 'db-password', secretKey: 'tls.key' },
  };
  const { reasons, screened } = screenRequest(spec, redact);
  expect(reasons.map(({ path }) => path)).toEqual([
    'jwk.d',
    'password',
    'env[0].value',
  ]);
  expect(screenRequest(screened, redact).reasons).toEqual([]);
});
