import {
  connection,
  dataEstate,
  grafanaEstate,
  plantedKey,
  repository,
} from 'api-readiness-test-support';
import {
  contextOf,
  rules,
  widget,
  widgetContext,
  widgetCrd,
} from '../__testUtils__/requests';
import { withDryRun } from './dryRun';
import { parseRequests } from './manifest';
import { preflight } from './preflight';

const requestOf = ([{ apiVersion, kind, spec }], more = {}) => ({
  apiVersion,
  kind,
  metadata: { name: 'x', namespace: 'team' },
  spec: { ...spec, crossplane: undefined, ...more },
});
const aConnection = more => requestOf(connection('team/x'), more);
const aRepository = more => requestOf(repository('team/x'), more);
const summary = ({ reasons }) =>
  reasons.map(
    ({ code, effect, path }) => `${effect} ${code}${path ? ` ${path}` : ''}`,
  );
const key = plantedKey();

describe('preflight', () => {
  it.each([
    ['a plain request', {}, []],
    [
      'a field that Crossplane adds',
      { crossplane: { compositionRef: { name: 'grafana-repository' } } },
      [],
    ],
    [
      "a field of Crossplane 1's",
      { compositionRef: { name: 'c' } },
      ['blocks schema spec.compositionRef'],
    ],
    ['a missing field', { url: undefined }, ['blocks schema spec.url']],
    [
      'a short interval',
      { sync: { intervalSeconds: 60 } },
      ['warns defect spec.sync.intervalSeconds'],
    ],
    [
      'a shape that the vendor refuses',
      { webhookSecretRef: { name: 'n' } },
      ['blocks defect spec.webhookSecretRef'],
    ],
    [
      'a key in a field',
      { path: key.pem },
      ['blocks credential-literal spec.path'],
    ],
    [
      'a certificate in a field',
      {
        path: Buffer.from(
          `-----BEGIN CERTIFICATE-----\n${'MIIB'.repeat(16)}\n-----END CERTIFICATE-----\n`,
        ).toString('base64'),
      },
      [],
    ],
  ])('of %s', async (_, spec, expected) => {
    const result = preflight(
      aRepository(spec),
      await contextOf([...grafanaEstate(), ...repository('team/existing')]),
    );
    expect(summary(result)).toEqual([...expected, 'warns narrowing']);
    expect([result.allowed, result.manifest !== undefined]).toEqual(
      Array(2).fill(!expected.some(reason => reason.startsWith('blocks'))),
    );
  });

  it("gives the schema author's own message, and the narrowing", async () => {
    const { reasons } = preflight(
      aConnection({ credential: { remoteKey: 'k', inline: 'x' } }),
      await contextOf(grafanaEstate()),
    );
    expect(reasons).toMatchObject([
      {
        code: 'rule',
        path: 'spec',
        message: expect.stringMatching(/^A request never holds the key/),
      },
      { code: 'api-unproven' },
      { code: 'narrowing' },
    ]);
  });

  it('knows the fields of a claim, and of the composite behind it', async () => {
    const context = await contextOf(dataEstate('postgres-database'));
    const check = (kind, spec) =>
      preflight(
        {
          apiVersion: 'platform.example.org/v1',
          kind,
          metadata: { name: 'x' },
          spec: { sizeGb: 10, ...spec },
        },
        context,
      ).allowed;
    expect([
      check('PostgresDatabase', { compositeDeletePolicy: 'Foreground' }),
      check('XPostgresDatabase', { compositeDeletePolicy: 'Foreground' }),
      check('XPostgresDatabase', {}),
    ]).toEqual([true, false, true]);
  });

  it('refuses on the verdict, with the next step, and lets an override past that alone', async () => {
    const context = await contextOf(grafanaEstate('old'));
    expect(preflight(aConnection(), context).reasons[0]).toMatchObject({
      code: 'api-blocked',
      next: expect.stringContaining('pinned digest'),
    });
    expect(
      preflight(aConnection(), { ...context, override: true }),
    ).toMatchObject({
      allowed: true,
      reasons: [{ code: 'api-blocked', overridden: true }, {}],
    });
    for (const spec of [
      { stack: 'No' },
      { credential: { remoteKey: 'k', inline: 'x' } },
      { credential: { remoteKey: key.base64 } },
    ]) {
      expect(
        preflight(aConnection(spec), { ...context, override: true }).allowed,
      ).toBe(false);
    }
    const dead = {
      ...context,
      override: true,
      estate: { ...context.estate, error: { message: 'Down.', next: 'Look.' } },
    };
    expect(summary(preflight(aConnection(), dead))[0]).toBe(
      'blocks estate-unknown',
    );
  });

  it.each([
    ['text', 'blocks schema'],
    [{ kind: 'Widget' }, 'blocks schema apiVersion'],
    [{ ...widget({}), kind: 'Wigdet' }, 'blocks api-not-installed kind'],
    [
      { ...widget({}), apiVersion: 'test.example.org/constructor' },
      'blocks schema apiVersion',
    ],
    [widget({}, { name: '../x' }), 'blocks schema metadata.name'],
    [
      widget(JSON.parse(`${'['.repeat(100)}${']'.repeat(100)}`)),
      'blocks schema',
    ],
    [widget(JSON.parse('{"__proto__":{}}')), 'blocks schema spec.__proto__'],
  ])('refuses malformed request %#', async (request, first) => {
    expect(
      summary(preflight(request, await widgetContext(widgetCrd({}))))[0],
    ).toBe(first);
  });

  it("repeats no secret, from a key, a name or a rule's own message", async () => {
    const echo = {
      rule: 'false',
      messageExpression: "'got ' + self.substring(100, 400)",
    };
    const context = await widgetContext(
      widgetCrd({ properties: { a: { type: 'string', ...rules(echo) } } }),
    );
    const result = preflight(
      widget({ a: key.base64, [key.pem]: 1 }, { name: key.base64 }),
      context,
    );
    expect([result.allowed, key.isIn(JSON.stringify(result))]).toEqual([
      false,
      false,
    ]);
  });

  it.each([
    ['needs a function that it lacks', 'self.all(x, quantity(x).isInteger())'],
    [
      'costs too much',
      'self.all(a, self.all(b, self.all(c, self.all(d, a + b != c + d + "x")))) || true',
    ],
  ])('leaves a rule unchecked that %s', async (_, rule) => {
    const context = await widgetContext(
      widgetCrd({
        properties: {
          a: { type: 'array', items: { type: 'string' }, ...rules(rule) },
        },
      }),
    );
    expect(
      summary(preflight(widget({ a: Array(500).fill('1') }), context)),
    ).toContain('warns unchecked spec.a');
  });

  it('matches a pattern that would never end on a backtracking engine', async () => {
    const context = await widgetContext(
      widgetCrd({
        properties: {
          a: {
            type: 'string',
            pattern: '^(a+)+$',
            ...rules("self.matches('^(a|a)*$')"),
          },
        },
      }),
    );
    expect(
      summary(preflight(widget({ a: `${'a'.repeat(200)}!` }), context)).slice(
        0,
        2,
      ),
    ).toEqual(['blocks schema spec.a', 'blocks rule spec.a']);
  });

  it('sends no refused request, and no kind without a CRD, to a dry run', async () => {
    const context = await widgetContext(widgetCrd({}));
    const transport = { dryRun: jest.fn() };
    await withDryRun(
      preflight(widget({ a: key.pem }), context),
      widget({}),
      transport,
      context,
    );
    await withDryRun(preflight(widget({}), context), widget({}), transport, {
      ...context,
      definitions: [],
    });
    expect(transport.dryRun).not.toHaveBeenCalled();
  });
});

describe('parseRequests', () => {
  it('reads scalars as kubectl does', () => {
    expect(
      parseRequests('v: [no, 010, 2026-01-02, 12:30]').requests[0].value,
    ).toEqual({ v: [false, 8, '2026-01-02', '12:30'] });
  });
});
