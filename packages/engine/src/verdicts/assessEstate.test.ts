import {
  connection,
  crd,
  creating,
  demoApis,
  demoEstates,
  erroring,
  grafanaEstate,
  grafanaFunction,
  installed,
  NOW,
  object,
  REFUSAL,
  repository,
  runningPackage,
} from 'api-readiness-test-support';
import { demoWith, forbid, judge } from '../__testUtils__/judge';
import { isRefusal } from './checks/retryLoop';
import { reportApi } from './report';

const CONNECTION = 'GrafanaProvisioningConnection';
const REPOSITORY = 'GrafanaProvisioningRepository';
const REGISTER = 'api-readiness.yaml';

const pinned = (...trees) => [...grafanaEstate(), ...trees.flat()];
const healthy = count =>
  Array.from({ length: count }, (_, i) => connection(`team/ok-${i}`)).flat();
const failing = (name, age = 5000, error = 'no such app') =>
  connection(`tenant/${name}`, { age, child: erroring(error, age) });
const withFunction = (image, options) => [
  ...pinned().filter(item => !item.kind.startsWith('Function')),
  ...runningPackage('Function', 'function-grafana', image, options),
];
const edited = (kind, change) =>
  pinned().map(item => (item.kind === kind ? change(item) : item));
const summary = ({ verdict, findings }) =>
  [verdict, ...findings.map(({ code, effect }) => `${code}:${effect}`)].join(
    ' ',
  );

describe('the verdict', () => {
  it.each([
    ['nothing is installed', [], 'not-installed'],
    ['it is untried', pinned(), 'unproven'],
    [
      'its first instance is on its way',
      pinned(
        connection('team/c', { age: 1, root: creating(1), child: creating(1) }),
      ),
      'unproven',
    ],
    ['an instance is healthy', pinned(healthy(1)), 'usable'],
    [
      'the fix does not run',
      grafanaEstate('old'),
      'blocked defect-unfixed:blocks pin-drift:notice',
    ],
    [
      'an older fix runs',
      [...grafanaEstate('first-fix'), ...healthy(1)],
      'usable pin-drift:notice',
    ],
    [
      'a tag runs where a digest is pinned',
      withFunction('x/function-grafana:v1'),
      'blocked defect-unfixed:blocks pin-unverifiable:notice',
    ],
    [
      'its function is unhealthy',
      withFunction(grafanaFunction('pinned'), { healthy: false }),
      'blocked package-unavailable:blocks',
    ],
    [
      'its provider has no active revision',
      edited('ProviderRevision', item => ({
        ...item,
        spec: { ...item.spec, desiredState: 'Inactive' },
      })),
      'blocked package-unavailable:blocks',
    ],
    [
      'it has no Composition',
      pinned().filter(item => item.kind !== 'Composition'),
      'blocked not-established:blocks',
    ],
    [
      'its XRD has no status',
      edited('CompositeResourceDefinition', item => ({
        ...item,
        status: undefined,
      })),
      'blocked not-established:blocks',
    ],
    [
      'its schema differs',
      JSON.parse(
        JSON.stringify(pinned()).replaceAll('"maxLength":29', '"maxLength":9'),
      ),
      'unproven schema-drift:notice',
    ],
    [
      'only its descriptions differ',
      JSON.parse(JSON.stringify(pinned()).replaceAll('The id of', 'An id for')),
      'unproven',
    ],
    [
      'one in five fails',
      pinned(healthy(4), failing('a')),
      'degraded instances-failing:degrades hidden-failure:notice',
    ],
    [
      'one in six fails',
      pinned(healthy(5), failing('a')),
      'usable instances-failing:notice hidden-failure:notice',
    ],
    [
      'the three newest fail',
      pinned(healthy(20), failing('a', 5), failing('b', 6), failing('c', 7)),
      'degraded instances-failing:degrades hidden-failure:notice',
    ],
    [
      'a refusal is left over after the fix',
      pinned(healthy(9), failing('a', 60, REFUSAL)),
      'degraded defect-observed:degrades instances-failing:notice hidden-failure:notice retry-loop:notice',
    ],
  ])('when %s', async (_, objects, expected) => {
    expect(summary((await judge(objects)).cell(CONNECTION))).toBe(expected);
  });

  it('tells the Git Sync story, and names tenants in details alone', async () => {
    const api = (await judge(demoEstates()['prod-eu'])).api(CONNECTION);
    const { reason, next, findings } = api.estates.prod;
    expect(reason).toContain('runs function-grafana from before the fix');
    expect(next).toMatch(
      /^Owner \(observability\): fix the error that Kustomization flux-system\/packages reports/,
    );
    expect(findings[1]).toMatchObject({
      code: 'defect-observed',
      explanation: expect.stringContaining('403'),
      details: [{ namespace: 'checkout', error: REFUSAL }],
    });
    expect(
      JSON.stringify(api, (key, value) =>
        key === 'details' ? undefined : value,
      ),
    ).not.toMatch(/checkout|invalid identity/);
  });

  it('does not ask for a pin that the estate has already asked for', async () => {
    const { cell } = await judge(
      withFunction(grafanaFunction('old'), {
        requested: grafanaFunction('pinned'),
      }),
    );
    expect(cell(CONNECTION).next).toContain(
      'find out why function-grafana has not started',
    );
  });

  it('is blocked when its owner says so', async () => {
    const files = demoWith(
      REGISTER,
      '    expects:',
      '    unusable: Withdrawn\n    expects:',
    );
    expect(
      summary((await judge(pinned(healthy(1)), { files })).cell(CONNECTION)),
    ).toBe('blocked marked-unusable:blocks');
  });

  it('needs the package that owns a kind which its instances compose', async () => {
    const broken = runningPackage(
      'Provider',
      'provider-secrets',
      'x/provider-secrets:v1',
      { healthy: false },
    );
    const owned = crd('external-secrets.io/v1', 'ExternalSecret');
    owned.metadata.ownerReferences = [
      {
        kind: 'ProviderRevision',
        name: broken[1].metadata.name,
        controller: true,
      },
    ];
    expect(
      (await judge(pinned(healthy(1), broken, [owned]))).cell(CONNECTION)
        .reason,
    ).toBe('It needs provider-secrets, which is not healthy.');
  });

  it('notices requests that match a defect, and says when a rule cannot be evaluated', async () => {
    expect(
      summary(
        (
          await judge(pinned(repository('a/slow'), repository('a/fast', 60)))
        ).cell(REPOSITORY),
      ),
    ).toBe('usable defect-in-request:notice');
    expect(
      summary(
        (await judge(pinned(repository('a/odd', 'often')))).cell(REPOSITORY),
      ),
    ).toBe('usable unreadable:notice');
  });

  it('groups and caps its details, however many instances fail', async () => {
    const alike = Array.from({ length: 30 }, (_, i) =>
      failing(`c-${i}`, 60, `request ${1e9 + i} refused`),
    );
    const spread = Array.from({ length: 25 }, (_, i) =>
      connection(`ns-${i}/c`, {
        child: erroring('request 2000000000 refused'),
      }),
    );
    const [{ details, detailsOmitted }] = (
      await judge(pinned(...alike, ...spread))
    ).cell(CONNECTION).findings;
    expect([
      details.length,
      detailsOmitted,
      details[0].count,
      details[0].instances.length,
    ]).toEqual([20, 6, 30, 5]);
  });

  it("compares with the pin in the estate's own folder, and finds a package that was installed under another name", async () => {
    const pin = tag =>
      `apiVersion: pkg.crossplane.io/v1\nkind: Provider\nmetadata: { name: helm }\nspec: { package: "x/provider-helm:${tag}" }`;
    const files = {
      'envs/lab/pins.yaml': pin('v2'),
      'envs/prod/pins.yaml': pin('v1'),
    };
    const { assessment } = await judge(
      runningPackage('Provider', 'x-provider-helm', 'x/provider-helm:v2'),
      { files },
    );
    expect(assessment.packages).toMatchObject([
      { name: 'helm', pinned: 'x/provider-helm:v1', state: 'drifted' },
    ]);
  });

  it('takes an XRD that only the estate has for an API', async () => {
    expect(
      (await judge(demoApis('message-queue'), { files: {} })).platform.apis.map(
        api => api.kind,
      ),
    ).toEqual(['MessageQueue']);
  });

  it('is never usable for a kind without status', async () => {
    const definition = crd('gateway.example.org/v1', 'Filter');
    delete definition.spec.versions[0].subresources;
    const files = {
      [REGISTER]: 'apis: [{ kind: Filter, group: gateway.example.org }]',
    };
    expect(
      (
        await judge(
          [
            installed(definition),
            object('gateway.example.org/v1', 'Filter', 'f'),
          ],
          { files },
        )
      ).cell('Filter').verdict,
    ).toBe('unproven');
  });
});

describe('what cannot be read', () => {
  it.each([
    ['platform.example.org', CONNECTION],
    ['apiextensions.crossplane.io', 'Composition'],
    ['pkg.crossplane.io', 'FunctionRevision'],
  ])(
    'makes the verdict unknown if it is %s %s, and keeps the last one',
    async (group, kind) => {
      const previous = await judge(pinned(healthy(1)));
      const { cell, instances } = await judge(pinned(healthy(1)), {
        change: forbid(group, kind),
        previous,
      });
      expect(summary(cell(CONNECTION))).toBe('unknown unreadable:notice');
      expect([cell(CONNECTION).lastKnown.verdict, instances.length]).toEqual([
        'usable',
        1,
      ]);
    },
  );

  it('does not lift a block that can still be seen', async () => {
    expect(
      (
        await judge(grafanaEstate('old'), {
          change: forbid('platform.example.org', CONNECTION),
        })
      ).cell(CONNECTION).verdict,
    ).toBe('blocked');
  });

  it('does not make a degraded API look better', async () => {
    const change = forbid('oss.grafana.m.crossplane.io', 'ConnectionV0Alpha1');
    const previous = await judge(pinned(failing('a')));
    expect(
      (await judge(pinned(failing('a')), { change, previous })).cell(
        CONNECTION,
      ),
    ).toMatchObject({ verdict: 'unknown', lastKnown: { verdict: 'degraded' } });
  });

  it('lifts no block while events, which may hold a signature, cannot be read', async () => {
    const files = demoWith(REGISTER, / +fixedIn:[^]*?\n\n/, '\n');
    const trees = pinned(failing('a'));
    const { cell } = await judge(trees, {
      previous: await judge(trees, { files }),
      change: forbid('', 'Event'),
    });
    expect(cell(CONNECTION)).toMatchObject({
      verdict: 'unknown',
      reason: expect.stringContaining('Event objects could not be read'),
    });
  });

  it('proves no criterion', async () => {
    const { platform, assessment } = await judge(pinned(healthy(1)));
    const api = reportApi(
      platform.apis[0],
      platform,
      [
        { name: 'up', source: 'live', assessment },
        {
          name: 'down',
          source: 'live',
          assessment,
          error: { message: 'Gone.', next: 'Look.' },
        },
      ],
      NOW,
    );
    expect([api.summary, api.openCriteria[0].provenOn]).toEqual([
      'Usable on up; unknown on down.',
      ['up'],
    ]);
  });
});

describe('isRefusal', () => {
  it.each([
    REFUSAL,
    'StatusCode: 400, RequestID: x',
    '[POST /folders][422] bad',
    'googleapi: Error 403: no',
    'HTTP/1.1 404',
    'status code 401',
    '{"code":403}',
    'Forbidden (403)',
    'cannot create rate-limiter: status code 403 Forbidden',
  ])('sees one in "%s"', message => expect(isRefusal(message)).toBe(true));

  it.each([
    '429 Too Many Requests',
    'status: 409',
    'HTTP 408',
    'StatusCode: 503',
    'dial tcp 10.0.0.4:403: refused',
    'waited 400 ms',
    'team-404 not found',
    'error 4031',
    'StatusCode: 400, api error ThrottlingException: Rate exceeded',
    '403 Forbidden: API rate limit exceeded for installation',
  ])('sees none in "%s"', message => expect(isRefusal(message)).toBe(false));
});
