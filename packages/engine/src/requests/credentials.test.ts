import { generateKeyPairSync } from 'node:crypto';
import { CARELESS_PATTERNS } from 'api-readiness-test-support';
import { describeWarnings } from 'backstage-plugin-api-readiness-common/internal';
import { widget, widgetContext, widgetCrd } from '../__testUtils__/requests';
import { createRedactor } from '../util/redaction/redact';
import { findManifest } from './editManifest';
import { preflight, type PreflightContext } from './preflight';

const text = { type: 'string' };
const KEY_ID = '1234abcd-12ab-34cd-56ef-1234567890ab';
const named = (names: string) => ({
  name: 'w',
  namespace: 'default',
  annotations: { 'api-readiness/names': names },
});
let context: PreflightContext;

beforeAll(async () => {
  context = await widgetContext(
    widgetCrd({
      properties: {
        note: text,
        env: { type: 'object', additionalProperties: text },
        aFieldWithAVeryLongNameIndeed: {
          ...text,
          enum: ['a-choice-with-a-very-long-name'],
        },
      },
    }),
  );
});

const found = (request: object, patterns: string[] = []) =>
  preflight(request, { ...context, redact: createRedactor(patterns) })
    .reasons.filter(({ code }) => code === 'credential-literal')
    .map(({ effect, path, mayBeName }) => [effect, path, mayBeName]);

describe('a value under the label of a secret', () => {
  it.each([
    ['DB_SECRET', 'OrdersDbV2'],
    ['API_KEY', '/Prod/Orders/ApiKey2'],
    ['FIRST_PASS', 'fast'],
    ['KMS_MASTER_KEY', KEY_ID],
  ])('is plainly no secret in %s=%s', (label, value) => {
    expect(
      found(widget({ env: { [label]: value }, note: `${label}=${value}` })),
    ).toEqual([]);
  });

  it('may be said to be a name, which gives a warning without the value', () => {
    const spec = { env: { ENCRYPTION_KEY: KEY_ID }, note: 'DB_PASS=fast' };
    expect(found(widget(spec, named('spec.note')))).toEqual([
      ['blocks', 'spec.env.ENCRYPTION_KEY', true],
      ['warns', 'spec.note', true],
    ]);
    const request = widget(spec, named('spec.note, spec.env.ENCRYPTION_KEY'));
    const result = preflight(request, context);
    const { allowed, reasons, manifest } = result;
    expect([allowed, manifest]).toEqual([
      true,
      expect.stringContaining(KEY_ID),
    ]);
    expect(JSON.stringify(reasons)).not.toContain(KEY_ID);
    expect(describeWarnings(result, undefined).join()).toMatch(
      /spec.note: .*says that it is only a name/,
    );

    const file = findManifest(manifest!, {
      group: 'test.example.org',
      kind: 'Widget',
      name: 'w',
    });
    expect(file!.holdsCredential(context.redact)).toBe(false);
  });

  const key = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
  it.each([
    ['DB_PASSWORD', 'swordfish'],
    ['API_KEY', 'password=swordfish'],
    ['API_KEY', `ghp_${'aB3'.repeat(12)}`],
    ['API_KEY', 'acme_aB3aB3aB3'],
    [
      'TLS',
      String(key.export({ type: 'pkcs8', format: 'pem' }))
        .split('\n')
        .slice(2)
        .join('\n'),
    ],
    ['TLS', key.export({ type: 'pkcs8', format: 'der' }).toString('hex')],
  ])('is refused whatever is said of it, in %s (%#)', (label, value) => {
    const path = `spec.env.${label}`;
    expect(
      found(widget({ env: { [label]: value } }, named(path)), ['acme_\\w+']),
    ).toEqual([['blocks', path, undefined]]);
  });
});

describe('a configured pattern', () => {
  it.each(CARELESS_PATTERNS)('%s refuses no name, field or choice', pattern => {
    const request = widget(
      { aFieldWithAVeryLongNameIndeed: 'a-choice-with-a-very-long-name' },
      { name: 'a-name-that-is-also-very-long', namespace: 'default' },
    );
    expect(
      preflight(request, { ...context, redact: createRedactor([pattern]) })
        .allowed,
    ).toBe(true);
  });

  it("refuses free text and a map's key, and quotes neither", () => {
    const request = widget({
      note: 'acme_1',
      env: { acme_2: 'x' },
      acme_3: 'x',
    });
    const result = preflight(request, {
      ...context,
      redact: createRedactor(['acme_\\d']),
    });
    expect(found(request, ['acme_\\d']).map(([, path]) => path)).toEqual([
      'spec.note',
      'spec.env',
      'spec',
    ]);
    expect(JSON.stringify(result)).not.toContain('acme');
  });
});
