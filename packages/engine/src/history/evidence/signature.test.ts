import { demoEstates, demoFiles } from 'api-readiness-test-support';
import { judge } from '../../__testUtils__/judge';
import { hasSignature } from '../../util/strings/phrases';
import { explain } from '../../verdicts/causes/explain';
import { createMask, draftDefect } from './exportFailure';
import { FailureTracker } from './FailureTracker';
import { chooseSignature } from './signature';

const mask = createMask();
const failing = (message, name = 'orders') => ({
  id: 'abcdef',
  api: 'queues.example.com',
  namespace: 'shop',
  place: [{ kind: 'Queue', name }],
  summary: 'Synced=False',
  message,
  warnings: [],
  packages: [],
  firstSeen: '2026-01-01T00:00:00Z',
});
const signatureOf = (message, others = []) =>
  chooseSignature(failing(message), mask, others).signature;

it("knows the demo's denial for another tenant, and leaves other denials their diagnosis", async () => {
  const { platform, instances, assessment } = await judge(
    demoEstates()['prod-us'],
  );
  const tracker = new FailureTracker('prod', [], undefined);
  tracker.note({ changed: instances, removed: [] }, platform, assessment);
  const failure = tracker.ongoing.find(({ message }) =>
    message?.includes('rds:CreateDBInstance'),
  );
  const draft = draftDefect(failure, mask);
  const { apis } = (
    await judge([], {
      files: { ...demoFiles(), 'api-readiness.yaml': `defects:\n${draft}` },
    })
  ).platform;
  const authorityOf = (from, to) =>
    explain(failure.message.replaceAll(from, to), {
      apis,
      redact: text => text,
    });
  expect(draft).not.toContain('search');
  expect(authorityOf('search-index', 'shop-orders').defect).toBeDefined();
  for (const [from, to] of [
    [/with an explicit.*/g, 'because no identity-based policy allows it'],
    ['CreateDBInstance', 'DeleteDBInstance'],
    ['us-west-1', 'eu-north-1'],
  ])
    expect(authorityOf(from, to)).toMatchObject({ authority: 'aws-iam' });
});

describe('a signature', () => {
  const ending =
    'the server could not complete the call, because one of the values that it was given is not among those that it accepts from this caller';
  const message = `create failed: cannot set retention: ${ending}`;

  it('grows until it misses the other kept errors', () => {
    const other = failing(`create failed: cannot set region: ${ending}`);
    const repeat = failing(message, 'billing');
    expect([
      signatureOf(message),
      signatureOf(message, [repeat]),
      signatureOf(message, [repeat, other]),
    ]).toEqual([ending, ending, `cannot set retention: ${ending}`]);
  });

  it('says when no part of the error is its own', () => {
    const others = [failing('login: access denied')];
    expect(draftDefect(failing('access denied'), mask, others)).toContain(
      'also matches 1 different error',
    );
  });

  it.each([
    [
      'queue shop-orders-x7k2p is full. Please see https://example.com/help. Limit reached',
      'queue … is full … Limit reached',
    ],
    ['dial tcp 10.0.0.5:5432: i/o timeout', 'dial tcp … i/o timeout'],
    [String.raw`bad role\r\nTrace ID: 1f\r\nno match`, 'bad role … no match'],
    ['配额已用完: orders', '配额已用完'],
    ['10.0.0.5', 'Synced=False'],
  ])('of %j is %j', (error, signature) => {
    expect(signatureOf(error)).toBe(signature);
  });

  it('matches its parts in order', () => {
    expect(
      ['A b\n c', 'c b a', 'a … c'].map(text => hasSignature(text, 'a … c')),
    ).toEqual([true, false, true]);
  });
});
