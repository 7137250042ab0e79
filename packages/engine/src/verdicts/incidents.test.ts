import {
  condition,
  connection,
  CONNECTION_API,
  creating,
  erroring,
  gatewayEstate,
  grafanaEstate,
  NO_PROVIDER_CONFIG,
  NOW,
  repository,
  REPOSITORY_API,
  securityPolicy,
} from 'api-readiness-test-support';
import { judge } from '../__testUtils__/judge';
import { planNotices } from '../history/notifications/notices';
import { signalsOf } from '../history/notifications/signals';
import { apiForReader, incidentForReader } from './forReader';
import { reportIncidents } from './report';

const REPOSITORY = 'GrafanaProvisioningRepository';
const broken = (error = NO_PROVIDER_CONFIG, age = 60) => ({
  root: creating(age),
  child: erroring(error, age),
});
const failing = (id, error?, age?) => repository(id, 300, broken(error, age));
const estateWith = (trees, options?) =>
  judge([...grafanaEstate(), ...trees.flat()], options);
const statusOf = ({ assessment }) => ({
  name: 'prod',
  source: 'snapshot',
  assessment,
});
const codes = cell => cell.findings.map(({ code }) => code);

describe('one cause beneath several instances', () => {
  const trees = [
    failing('a/one', undefined, 300),
    failing('b/two'),
    connection('c/three', broken()),
    connection('c/fine'),
  ];

  it('is one incident across APIs, dated by its first failure', async () => {
    const { assessment } = await estateWith(trees);
    expect(assessment.incidents).toMatchObject([
      {
        estate: 'prod',
        apis: [CONNECTION_API, REPOSITORY_API],
        instances: 3,
        actor: 'platform',
        since: new Date(NOW.getTime() - 300 * 60_000).toISOString(),
      },
    ]);
  });

  it('blocks only the API that has no healthy instance, and lifts by itself', async () => {
    const before = await estateWith(trees);
    expect(before.cell(REPOSITORY)).toMatchObject({
      verdict: 'blocked',
      findings: expect.arrayContaining([
        expect.objectContaining({ code: 'common-cause', actor: 'platform' }),
      ]),
    });
    expect(before.cell('GrafanaProvisioningConnection').verdict).toBe(
      'degraded',
    );
    const after = await estateWith([repository('a/one'), repository('b/two')], {
      previous: before,
    });
    expect([
      after.cell(REPOSITORY).verdict,
      after.assessment.incidents,
    ]).toEqual(['usable', []]);
  });

  it('keeps its start when its first instance is deleted', async () => {
    const previous = await estateWith(trees);
    const { assessment } = await estateWith(trees.slice(1), { previous });
    expect(assessment.incidents[0].since).toBe(
      previous.assessment.incidents[0].since,
    );
  });

  it("has the error's names only in its details, until a step is named", async () => {
    const { assessment, api, cell } = await estateWith(trees);
    const [{ details, ...open }] = assessment.incidents;
    expect(
      JSON.stringify([open, cell(REPOSITORY).reason, cell(REPOSITORY).next]),
    ).not.toContain('regulated');
    expect(incidentForReader({ ...open, details }).next).toContain('regulated');
    expect(incidentForReader(open).next).toBe(open.next);
    expect(apiForReader(api(REPOSITORY)).estates.prod.next).toContain(
      'regulated',
    );
  });

  it('gives its owner one notification, in place of one for each verdict', async () => {
    const result = await estateWith(trees);
    const context = {
      platform: result.platform,
      statuses: [statusOf(result)],
      reviews: new Map(),
      proofs: [],
      now: NOW,
    };
    const due = planNotices(
      signalsOf(context, '/page'),
      new Map(),
      0,
      0,
    ).filter(
      ({ isDue, signal }) => isDue && /^(?:incident|verdict)/.test(signal.key),
    );
    expect(due.map(({ signal }) => signal.news.description)).toEqual([
      expect.stringContaining(`It blocks ${REPOSITORY}.`),
    ]);
    expect(JSON.stringify(due)).not.toContain('regulated');
  });

  it('is not reported while its estate cannot be read', async () => {
    const status = statusOf(await estateWith(trees));
    expect(reportIncidents([status])).toHaveLength(1);
    expect(
      reportIncidents([{ ...status, error: { message: 'Down.', next: '' } }]),
    ).toEqual([]);
  });
});

it.each([
  ['one instance', [failing('a/one')]],
  [
    'two ProviderConfigs',
    [
      failing('a/one'),
      failing('b/two', NO_PROVIDER_CONFIG.replace('regulated', 'other')),
    ],
  ],
  [
    'names that are each taken',
    ['a/one', 'b/two'].map(id =>
      failing(
        id,
        'create failed: EntityAlreadyExists: Role with name app already exists.',
      ),
    ),
  ],
  [
    'different errors',
    [failing('a/one', 'it broke'), failing('b/two', 'it melted')],
  ],
])('makes no incident and no block of %s', async (_, trees) => {
  const { assessment, cell } = await estateWith(trees);
  expect([assessment.incidents, cell(REPOSITORY).verdict]).toEqual([
    [],
    'degraded',
  ]);
});

it('names no actor for an error that it does not recognise', async () => {
  const { cell } = await estateWith([failing('a/one', 'it broke')]);
  expect(cell(REPOSITORY).findings[0]).toMatchObject({
    code: 'instances-failing',
    actor: undefined,
  });
});

it("does not count requesters' mistakes against the API", async () => {
  const invalid = {
    ...condition('Accepted', 'False', 'Invalid'),
    message: 'The secret must be in this namespace.',
  };
  const { cell, assessment } = await judge([
    ...gatewayEstate(['securitypolicies/status']),
    securityPolicy('a/one', invalid),
    securityPolicy('b/two', invalid),
    securityPolicy('c/fine', condition('Accepted', 'True', 'Accepted')),
  ]);
  const policy = cell('SecurityPolicy');
  expect([policy.verdict, assessment.incidents]).toEqual(['usable', []]);
  expect(
    policy.findings[codes(policy).indexOf('instances-failing')],
  ).toMatchObject({ effect: 'notice', actor: 'requester' });
});
