import {
  connection,
  CONNECTION_API,
  creating,
  DATABASE_API,
  demoEstates,
  erroring,
  grafanaEstate,
  NO_PROVIDER_CONFIG,
  NOW,
  repository,
  REPOSITORY_API,
} from 'api-readiness-test-support';
import { judge } from '../../__testUtils__/judge';
import { buildInbox } from './buildInbox';
import { afterLook, withChanges } from './looks';
import { nextMonday, weeklyNotice } from './weekly';

const MINUTE = 60_000;
const REPOSITORY = 'GrafanaProvisioningRepository';
const DOWN = { message: 'It does not answer.', next: 'Operator: look.' };
const broken = {
  root: creating(60),
  child: erroring(NO_PROVIDER_CONFIG, 60),
};
const failing = (...ids) => ids.flatMap(id => repository(id, 300, broken));

/** The same objects on each of the named estates. */
async function factsOf(objects, names = ['prod']) {
  const { platform, assessment } = await judge(objects);
  const statuses = names.map(name => ({
    name,
    source: 'snapshot',
    assessment: structuredClone(assessment),
  }));
  const rest = { requests: [], actions: [], misses: new Map(), reviews: [] };
  return { platform, statuses, now: NOW.getTime(), ...rest };
}
const withGrafana = (objects, names?) =>
  factsOf([...grafanaEstate(), ...objects], names);
const unreadable = (facts, name = 'prod') => ({
  ...facts,
  statuses: facts.statuses.map(status =>
    status.name === name ? { ...status, error: DOWN } : status,
  ),
});
const inboxOf = facts => buildInbox(facts);
const titlesOf = facts => inboxOf(facts).map(({ title }) => title);
const typesOf = facts => inboxOf(facts).map(({ type }) => type);
const cellOf = (facts, api = REPOSITORY_API, index = 0) =>
  facts.statuses[index].assessment.apis[api];

const request = (more = {}) => ({
  id: 'one',
  api: REPOSITORY_API,
  estate: 'prod',
  operation: 'create',
  namespace: 'payroll',
  name: 'slips',
  stage: 'failing',
  actor: 'platform',
  message: 'It is failing on prod.',
  next: 'Owner: mend payroll/slips.',
  isReadable: true,
  ...more,
});
const OPEN = {
  stage: 'open',
  actor: undefined,
  pullRequest: { state: 'open', url: 'https://git.example.org/payroll/1' },
};

describe('the inbox', () => {
  it('is empty while all is well', async () => {
    expect(inboxOf(await withGrafana(repository('a/one')))).toEqual([]);
  });

  it('lists each kind of item, the most harmful first', async () => {
    const facts = await factsOf(demoEstates()['prod-eu']);
    cellOf(facts, DATABASE_API).findings.push(
      ...[[{ summary: 'Applied at v1' }], undefined].map(details => ({
        code: 'version-deprecated',
        message: 'v1 is deprecated.',
        details,
      })),
    );
    const review = { id: 'r', title: 'Key', owners: [], apis: [] };
    const miss = { objective: 'worked', estate: 'prod', message: 'Missed.' };
    const all = {
      ...facts,
      reviews: [
        { ...review, reasons: ['overdue'] },
        { ...review, id: 'settled', reasons: [] },
      ],
      misses: new Map([[DATABASE_API, [miss]]]),
      requests: [request(OPEN), request({ api: DATABASE_API })],
    };
    expect([...new Set(typesOf(all))]).toEqual([
      'blocked',
      'degraded',
      'delivery',
      'request',
      'pull-request',
      'objective',
      'deprecated',
      'review',
    ]);
    expect(typesOf(all).slice(-3)).toEqual([
      'objective',
      'deprecated',
      'review',
    ]);
  });

  it('has one item for an incident, its verdicts and its requests, on 20 estates', async () => {
    const names = Array.from({ length: 20 }, (_, index) => `e${index}`);
    const facts = await withGrafana(
      [...failing('a/one', 'b/two'), ...connection('c/three', broken)],
      names,
    );
    expect(cellOf(facts).verdict).toBe('blocked');
    expect(
      inboxOf({ ...facts, requests: [request({ estate: 'e3' })] }),
    ).toMatchObject([
      {
        type: 'incident',
        apis: [{ id: CONNECTION_API }, { id: REPOSITORY_API }],
        estates: names,
      },
    ]);
  });

  it('has one item for a package that blocks several APIs on several estates', async () => {
    const objects = grafanaEstate().filter(
      ({ kind }) => !kind.startsWith('Function'),
    );
    expect(inboxOf(await factsOf(objects, ['eu', 'us']))).toMatchObject([
      { type: 'blocked', apis: { length: 3 }, estates: ['eu', 'us'] },
    ]);
  });

  it('joins an API to the blocked one that it composes', async () => {
    const facts = await withGrafana([]);
    const block = (api, code, reason) =>
      Object.assign(cellOf(facts, api), {
        verdict: 'blocked',
        reason,
        findings: [{ code, message: reason, isDeciding: true }],
      });
    block(CONNECTION_API, 'dependency-blocked', 'It composes X: Marked.');
    block(REPOSITORY_API, 'marked-unusable', 'Marked.');
    expect(inboxOf(facts)).toMatchObject([
      { message: 'Marked.', apis: { length: 2 } },
    ]);
  });

  it("leaves out other owners' APIs", async () => {
    const facts = await withGrafana(failing('a/one', 'b/two'));
    const countFor = team =>
      buildInbox(facts, { refs: [`group:default/${team}`] }).length;
    expect(['observability', 'platform'].map(countFor)).toEqual([1, 0]);
  });

  it('says what it cannot see', async () => {
    const facts = await withGrafana(repository('a/one'));
    expect(inboxOf(unreadable(facts))).toMatchObject([
      { type: 'unknown', apis: { length: 3 }, estates: ['prod'] },
    ]);
    const never = [{ name: 'prod', source: 'live' }];
    expect(typesOf({ ...facts, statuses: never })).toEqual(['unknown']);
    expect(typesOf({ ...facts, now: facts.now + 3000 * MINUTE })).toEqual([
      'unknown',
    ]);
    const [read] = facts.platform.repositories;
    for (const fault of [
      { error: DOWN },
      { readAt: undefined },
      { register: 'broken' },
    ]) {
      const repositories = [{ ...read, ...fault }];
      const platform = { ...facts.platform, repositories };
      expect(buildInbox({ ...facts, platform }, { refs: [] })).toMatchObject([
        { type: 'repository' },
      ]);
    }
  });

  it('lists only the requests that wait on the owner, and names them only to their readers', async () => {
    const facts = await withGrafana(repository('a/one'));
    const typesWith = more => typesOf({ ...facts, requests: [request(more)] });
    expect(typesWith({ actor: 'requester' })).toEqual([]);
    expect(typesWith({ stage: 'progressing', actor: undefined })).toEqual([]);
    expect(typesWith({ stage: 'stuck' })).toEqual(['request']);
    expect(typesWith({ ...OPEN, stage: 'unknown' })).toEqual(['pull-request']);

    const delivery = { kind: 'Kustomization', name: 'payroll' };
    const stuck = id => ({ id, stage: 'stuck', delivery });
    const inboxFor = isReadable =>
      inboxOf({
        ...facts,
        requests: [OPEN, {}, stuck('a'), stuck('b')].map(more =>
          request({ ...more, isReadable }),
        ),
      });
    expect(inboxFor(true).map(({ message }) => message)).toEqual(
      Array(3).fill(expect.stringContaining('payroll/slips')),
    );
    expect(inboxFor(false)).toHaveLength(3);
    expect(JSON.stringify(inboxFor(false))).not.toMatch(/payroll|slips/);
  });
});

describe('a suggested grace period', () => {
  it.each([
    ['slow requests', undefined, [[20, 40]], 60],
    ['too few of them', undefined, [[19, 40]], undefined],
    ['a record within it', undefined, [[50, 29]], undefined],
    ['a quick API with the default', undefined, [[50, 0.1]], undefined],
    ['a quick API with two hours', 120, [[50, 4]], 10],
    ['a roomy one', 120, [[50, 25]], undefined],
    [
      'a few slow requests elsewhere',
      120,
      [
        [50, 4],
        [3, 70],
      ],
      undefined,
    ],
    [
      'the slowest estate',
      10,
      [
        [50, 12],
        [20, 20],
      ],
      30,
    ],
  ])('for %s', async (_, grace, records, suggested) => {
    const facts = await withGrafana([], ['eu', 'us']);
    facts.platform.apis.find(
      ({ id }) => id === REPOSITORY_API,
    ).settings.graceMinutes = grace;
    records.forEach(([samples, minutes], index) => {
      cellOf(facts, REPOSITORY_API, index).record = {
        timeToReady: { samples, p50: 1, p95: minutes * 60 },
      };
    });
    expect(inboxOf(facts).map(({ step }) => step.action)).toEqual(
      suggested ? [`set \`graceMinutes: ${suggested}\` in the register.`] : [],
    );
  });
});

describe('since the last look', () => {
  let well;
  let degraded;
  let incident;
  beforeAll(async () => {
    well = await withGrafana(repository('a/one'));
    degraded = await withGrafana(failing('a/one'));
    incident = await withGrafana(failing('a/one', 'b/two'));
  });

  /** Looks at each state in turn, and returns what the last look showed. */
  function after(...visits) {
    let looks;
    let shown;
    for (const [state, minutes, clear] of visits) {
      const facts = { ...state, now: state.now + minutes * MINUTE };
      shown = withChanges(inboxOf(facts), looks, facts);
      looks = afterLook(looks, inboxOf(facts), facts, clear);
    }
    const { items, changes } = shown;
    return (
      changes && [
        ...items.filter(({ isNew }) => isNew).map(({ type }) => `+${type}`),
        ...changes.resolved.map(({ type }) => `-${type}`),
      ]
    );
  }

  it('says what is new and what was resolved, for the whole visit', () => {
    expect(after([incident, 0])).toBeUndefined();
    expect(after([incident, 0], [incident, 1])).toEqual([]);
    const visit = [
      [well, 0],
      [incident, 100],
      [incident, 125],
      [incident, 150],
    ];
    expect(after(...visit)).toEqual(['+incident']);
    expect(after(...visit, [incident, 200])).toEqual([]);
    expect(after(...visit, [incident, 151, true], [incident, 152])).toEqual([]);
    expect(after(...visit, [well, 200], [well, 201])).toEqual(['-incident']);
  });

  it('does not call a failure resolved when it gets worse', () => {
    expect(titlesOf(degraded)).toEqual([`${REPOSITORY} is degraded on prod`]);
    expect(after([degraded, 0], [incident, 100])).toEqual(['+incident']);
  });

  it('calls nothing resolved, or new, because an estate could not be read', async () => {
    const outage = [
      [incident, 0],
      [unreadable(incident), 100],
    ];
    expect(after(...outage)).toEqual(['+unknown']);
    expect(after(...outage, [incident, 200])).toEqual(['-unknown']);
    expect(after(...outage, [well, 200])).toEqual(['-unknown', '-incident']);

    const both = await withGrafana(failing('a/one', 'b/two'), ['prod', 'us']);
    expect(after([both, 0], [unreadable(both), 100], [both, 200])).toEqual([
      '-unknown',
    ]);
    expect(after([incident, 0], [both, 100])).toEqual(['+incident']);
  });

  it('is sent each Monday, unless there is nothing to say', () => {
    const monday = Date.parse('2026-10-05T00:00:00Z');
    expect([monday - 1, monday].map(nextMonday)).toEqual([
      monday,
      Date.parse('2026-10-12T00:00:00Z'),
    ]);
    expect(weeklyNotice({ items: [] }, '/page')).toBeUndefined();
    const looks = afterLook(undefined, [], well);
    expect(
      weeklyNotice(withChanges(inboxOf(incident), looks, incident), '/page'),
    ).toEqual({
      title: 'Your APIs this week: 1 item needs you',
      description: `Since you last looked: 1 new. ${REPOSITORY} is failing on prod.`,
      link: '/page/inbox',
      severity: 'normal',
    });
  });
});
