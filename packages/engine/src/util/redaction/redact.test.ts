import { digestOf, plantedKey } from 'api-readiness-test-support';
import fc from 'fast-check';
import { createRedactor, holdsSecret } from './redact';

const redact = createRedactor();
const key = plantedKey();
const filler = 'a1B2c3D4'.repeat(5);

describe('holdsSecret', () => {
  it.each([
    ['postgres://app:$(DB_PASSWORD)@db/app', false],
    ['postgres://app:${DB_PASSWORD}@db/app', false],
    ['postgres://app:{{.password}}@db/app', false],
    ['https://hooks.example.org:8443?to=ops@example.org', false],
    ['It takes a bearer OAuth2.0 token', false],
    ['postgres://app:hunter2@db/app', true],
    ['postgres://app:x$(A)@db/app', true],
    [`Bearer OAuth2${filler}`, true],
  ])('of %s is %s', (text, expected) => {
    expect(holdsSecret(text, redact)).toBe(expected);
  });
});

describe('createRedactor', () => {
  const keyForms = {
    PEM: key.pem,
    'PEM with CRLF': key.pem.replaceAll('\n', '\r\n'),
    'PEM in JSON': JSON.stringify(key.pem),
    'PEM in JSON in JSON': JSON.stringify(JSON.stringify(key.pem)),
    'PEM on one line': key.pem.replaceAll('\n', ' '),
    'PEM that is cut off': key.pem.slice(0, -60),
    'PEM without its header': key.pem.split('\n').slice(1, -2).join('\n'),
    base64: key.base64,
    'base64 in lines': key.base64.replace(/.{76}/g, '$&\n  '),
    'base64 that is cut off': key.base64.slice(0, 700),
    'base64 twice': Buffer.from(key.base64).toString('base64'),
    'base64 of JSON that holds it': Buffer.from(
      JSON.stringify({ k: key.pem }),
    ).toString('base64'),
  };

  it.each(Object.entries(keyForms))(
    'removes a key as %s, whatever stands around it',
    (_, form) => {
      fc.assert(
        fc.property(fc.string(), fc.string(), (before, after) => {
          const result = redact(`${before} ${form} ${after}`);
          expect(key.isIn(result)).toBe(false);
          expect(result).not.toContain(form.slice(200, 230));
        }),
        { seed: 1, numRuns: 40 },
      );
    },
  );

  it.each([' password=', '\npassword: ', ' dbPassword=', '\\nclient_secret='])(
    'removes the value of %j after a key that has no padding',
    label => {
      const unpadded = key.base64.replace(/=+$/, '');
      expect(redact(`${unpadded}${label}${filler.slice(0, 14)}`)).toBe(
        `[redacted]${label}[redacted]`,
      );
    },
  );

  it.each([
    [
      `token eyJ${filler}.${filler}.${filler} expired`,
      'token [redacted] expired',
    ],
    [`Authorization: Bearer ${filler}`, 'Authorization: Bearer [redacted]'],
    [`Authorization: Basic ${filler}`, 'Authorization: Basic [redacted]'],
    [`glsa_${filler}_0a1b2c3d, glc_${filler}==`, '[redacted], [redacted]'],
    [`ghp_${filler} github_pat_${filler}`, '[redacted] [redacted]'],
    [
      `AKIA${'Q7'.repeat(8)} aws_secret_access_key = ${filler}`,
      '[redacted] aws_secret_access_key = [redacted]',
    ],
    [
      'postgres://app:p@ss:w0rd@db.example.org:5432/x',
      'postgres://app:[redacted]@db.example.org:5432/x',
    ],
    [
      `rejected ${key.pem} by the vendor`,
      'rejected [redacted]\n by the vendor',
    ],
  ])('redacts secret %#, and keeps the words around it', (text, expected) => {
    expect(redact(text)).toBe(expected);
  });

  it.each([
    `registry.example.org:5000/fn@${digestOf('x')}`,
    'Bearer authentication is required',
    'the glsa_ token of the stack',
    'see https://example.org:8443/a@b',
    `commit ${digestOf('y').slice(7, 47)}`,
  ])('leaves %s alone', text => {
    expect(redact(text)).toBe(text);
  });

  it('applies configured patterns, but never inside a digest', () => {
    const digest = `sha256:${'1'.repeat(64)}`;
    expect(
      createRedactor(['\\d{12}', 'z*'])(`account 123456789012 runs ${digest}`),
    ).toBe(`account [redacted] runs ${digest}`);
  });

  it('changes nothing the second time', () => {
    const piece = fc.oneof(
      fc.string(),
      fc.constantFrom(
        ...Object.values(keyForms),
        'Bearer ',
        'https://u:',
        '@',
        filler,
        '-----BEGIN X-----',
      ),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 6 }), pieces => {
        const once = redact(pieces.join(' '));
        expect(redact(once)).toBe(once);
      }),
      { seed: 2, numRuns: 200 },
    );
  });
});

describe('a configured pattern', () => {
  it.each([
    ['(a+)+$', `${'a'.repeat(80)}! a`, `${'a'.repeat(80)}! [redacted]`],
    ['(?<=pin=)\\d+', 'pin=1234', 'pin=[redacted]'],
    ['pin:\\s\\d+', '😀 pin:\u00a012.', '😀 [redacted].'],
    ['<[^]*[>]', 'a <b\nc> d', 'a [redacted] d'],
  ])('redacts by the pattern %s', (pattern, text, expected) => {
    expect(createRedactor([pattern])(text)).toBe(expected);
  });

  it('is applied to any text', () => {
    const redactWords = createRedactor(['x\\w*']);
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 200 }), bytes => {
        expect(redactWords(Buffer.from(bytes).toString())).not.toContain('x');
      }),
      { seed: 11, numRuns: 200 },
    );
  });
});
