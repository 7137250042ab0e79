import { DATABASE_API, demoEstates, NOW } from 'api-readiness-test-support';
import { forbid, judge } from '../../__testUtils__/judge';
import { assessEstate } from '../assessEstate';

const TOKEN = `ghp_${'a'.repeat(36)}`;
const finding = {
  code: 'found',
  effect: 'notice',
  message: 'Seen.',
  step: { who: 'Owner', action: 'act.' },
};

describe("a module's check", () => {
  let plain;
  beforeAll(async () => {
    plain = await judge(demoEstates()['prod-us']);
  });

  function assess(run, observation = plain.observation) {
    const checks = [
      { id: 'mine', run },
      { id: 'other', run: () => [finding] },
    ];
    const { assessment, instances } = assessEstate({
      estate: 'prod',
      platform: plain.platform,
      observation,
      now: NOW,
      extensions: { checks, causes: [] },
    });
    const { verdict, findings } = assessment.apis[DATABASE_API];
    return { assessment, instances, verdict, findings };
  }
  function viewOf(observation?) {
    const views = {};
    const result = assess(view => {
      views[view.api.id] = view;
      return [];
    }, observation);
    return { ...result, view: views[DATABASE_API] };
  }
  const mine = run =>
    assess(run).findings.find(({ code }) => code.startsWith('mine/'));

  it('sees its packages and the unhealthy instances, and only a count of the healthy', () => {
    expect(viewOf().view).toMatchObject({
      estate: 'prod',
      api: { kind: 'PostgresDatabase' },
      packages: [{ name: 'function-data' }],
      instances: {
        counts: { healthy: 1, failing: 2 },
        unhealthy: [
          { name: 'ledger', cause: { kind: 'Instance', state: 'error' } },
          { name: 'index' },
        ],
      },
    });
  });

  it('is not told that there are no instances when they cannot be read', () => {
    const denied = forbid('platform.example.org', 'PostgresDatabase');
    expect(viewOf(denied(plain.observation)).view.instances).toBeUndefined();
  });

  it('gets only frozen objects, none of which is ours', () => {
    const objectsIn = value =>
      value && typeof value === 'object'
        ? [value, ...Object.values(value).flatMap(objectsIn)]
        : [];
    const { view, assessment, instances } = viewOf();
    const ours = new Set(objectsIn([assessment, instances, plain.platform]));
    expect(objectsIn(view).length).toBeGreaterThan(15);
    expect(
      objectsIn(view).filter(item => ours.has(item) || !Object.isFrozen(item)),
    ).toEqual([]);
  });

  it('has its texts redacted and cut, and its details capped', () => {
    const text = `${TOKEN} ${'word '.repeat(5000)}`;
    const details = Array(25).fill({ summary: text, error: text });
    const found = mine(() => [
      {
        ...finding,
        message: text,
        step: { who: 'Owner', action: text },
        details,
      },
    ]);
    expect(JSON.stringify(found)).not.toContain(TOKEN);
    expect([found.details.length, found.detailsOmitted]).toEqual([20, 5]);
    for (const cut of [
      found.message,
      found.step.action,
      found.details[0].summary,
    ])
      expect(cut.length).toBeLessThanOrEqual(500);
    expect(found.details[0].error.length).toBeLessThan(8100);
  });

  it.each([
    [
      'no [redacted]',
      () => {
        throw new Error(`no ${TOKEN}`);
      },
    ],
    [
      'read only',
      view => {
        view.api.kind = 'Other';
      },
    ],
    ['must not be a promise', () => Promise.reject(new Error('late'))],
    ['expected array', () => undefined],
    ['at 0.effect', () => [{ ...finding, effect: 'warns' }]],
    ['at 0.code', () => [{ ...finding, code: 'a/b' }]],
    [
      'at 0.step.who',
      () => [{ ...finding, step: { who: ' ', action: 'act.' } }],
    ],
    ['"defect"', () => [{ ...finding, defect: 'ours' }]],
    ['<=10', () => Array(11).fill(finding)],
    ['not from its view', () => [{ ...finding, instances: [{ name: 'x' }] }]],
  ])('becomes a notice, and stops nothing else: %s', (error, run) => {
    const { verdict, findings } = assess(run);
    const before = plain.cell('PostgresDatabase');
    expect(verdict).toBe(before.verdict);
    expect(findings).toMatchObject([
      ...before.findings,
      {
        code: 'check-failed',
        effect: 'notice',
        details: [{ error: expect.stringContaining(error) }],
      },
      { code: 'other/found' },
    ]);
  });

  it("may not show another API's instances", () => {
    const instances = viewOf().view.instances.unhealthy;
    const { apis } = assess(() => [{ ...finding, instances }]).assessment;
    const codes = id => apis[id].findings.map(({ code }) => code);
    expect(codes(DATABASE_API)).toContain('mine/found');
    expect(codes('grafanastacks.platform.example.org')).toContain(
      'check-failed',
    );
  });
});
