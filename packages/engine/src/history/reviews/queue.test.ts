import { demoEstates, demoFiles, NOW } from 'api-readiness-test-support';
import { demoWith, judge } from '../../__testUtils__/judge';
import { nextProofs } from '../evidence/proofs';
import { signalsOf } from '../notifications/signals';
import { buildQueue } from './queue';

const NARROWING = 'narrowing:key-in-composed-connection';
const DAY_MS = 86_400_000;

async function contextOf(files = demoFiles(), reviews = [], days = 0) {
  const judged = await Promise.all(
    Object.entries(demoEstates()).map(async ([name, objects]) => ({
      name,
      ...(await judge(objects, { files })),
    })),
  );
  const [{ platform }] = judged;
  return {
    platform,
    statuses: judged.map(({ name, assessment }) => ({
      name,
      source: 'snapshot',
      assessment,
    })),
    reviews: Map.groupBy(reviews, review => review.subject),
    proofs: judged.flatMap(({ name, assessment }) =>
      nextProofs(name, [], platform.apis, assessment),
    ),
    now: new Date(NOW.getTime() + days * DAY_MS),
  };
}
const find = async (id, ...args) =>
  buildQueue(await contextOf(...args)).find(item => item.id === id);
async function reviewOf(subject, outcome = 'endorsed') {
  const { content, contentHash } = await find(subject);
  return {
    subject,
    content,
    contentHash,
    outcome,
    author: 'user:default/guest',
    at: NOW.toISOString(),
  };
}

describe('a review', () => {
  it('is due for readers that it did not accept, unless roles cannot be read', async () => {
    const review = { ...(await reviewOf(NARROWING)), readers: {} };
    const context = await contextOf(demoFiles(), [review]);
    const due = () =>
      signalsOf(context, '').find(({ key }) => key === `review ${NARROWING}`);
    expect(due().news.description).toBe(
      'More users can now read this credential.',
    );
    expect(JSON.stringify(due())).not.toContain('contractors');
    for (const { assessment } of context.statuses)
      for (const basis of Object.values(assessment.verdictBases))
        delete basis.readers;
    expect(due()).toBeUndefined();
  });

  it('stays with its narrowing when a namesake comes, and when that goes', async () => {
    const namesake = `narrowings: [{ id: key-in-composed-connection, title: Other, apis: [MessageQueue] }]`;
    const both = { ...demoFiles(), 'team/api-readiness.yaml': namesake };
    const before = await reviewOf(NARROWING);
    const items = buildQueue(await contextOf(both, [before])).filter(({ id }) =>
      id.startsWith(`${NARROWING}@`),
    );
    const reviewed = items.filter(({ reviews }) => reviews.length > 0);
    expect([items.length, reviewed.map(item => item.content)]).toEqual([
      2,
      [before.content],
    ]);

    const during = { ...before, subject: reviewed[0].id };
    expect(
      (await find(NARROWING, demoFiles(), [before, during])).reviews,
    ).toHaveLength(2);
  });
});

describe('the review queue', () => {
  it('has each kind of item in the demo, the most urgent first', async () => {
    expect(
      buildQueue(await contextOf(demoFiles(), [], 80)).map(
        ({ id, reasons }) => `${id} ${reasons}`,
      ),
    ).toEqual([
      'narrowing:no-short-sync defect-filed,never-reviewed',
      `${NARROWING} overdue,never-reviewed`,
      'criterion:PLAT-36/2 proof-seen',
      'defect:key-by-reference never-reviewed',
      'defect:plat-36-defect never-reviewed',
      'defect:sync-interval-floor never-reviewed',
      'defect:webhook-secret-by-reference never-reviewed,inferred',
      expect.stringMatching(/^decision:.*4.* proposed$/),
      'task:PLAT-31 parked',
    ]);
  });

  it('shows the rule, the reason, the rejected options and the amendments in order', async () => {
    expect((await find(NARROWING)).content).toMatchObject({
      rule: 'Only a Secret may hold a credential.',
      because: 'Grafana Cloud refuses a private key passed by reference',
      rejected: expect.stringContaining('- Stop offering Git Sync.'),
      decisions: expect.stringMatching(
        /^2026-09-09 DECISION.*\n2026-09-15 AC1 AMENDED/,
      ),
    });
  });

  it('lets a review hold for its days, and no longer', async () => {
    const reviews = [await reviewOf(NARROWING)];
    expect((await find(NARROWING, demoFiles(), reviews, 89.9)).reasons).toEqual(
      [],
    );
    expect((await find(NARROWING, demoFiles(), reviews, 90)).reasons).toEqual([
      'overdue',
    ]);
  });

  it('keeps what a change was asked for, and what only Git can settle', async () => {
    const reviews = [
      await reviewOf(NARROWING, 'changes-requested'),
      await reviewOf('defect:webhook-secret-by-reference'),
      await reviewOf('narrowing:no-short-sync'),
    ];
    const queue = buildQueue(await contextOf(demoFiles(), reviews));
    expect(
      queue.slice(-4).map(({ id, reasons }) => `${id} ${reasons}`),
    ).toEqual([
      'task:PLAT-31 parked',
      `${NARROWING} changes-requested`,
      'defect:webhook-secret-by-reference inferred',
      'narrowing:no-short-sync ',
    ]);
  });

  const TASK = 'backlog/tasks/plat-31 - Git-Sync-connections-are-refused.md';
  it.each([
    [
      'an edit',
      'api-readiness.yaml',
      'status: permanent',
      'status: temporary',
      ['changed'],
      ['status'],
    ],
    [
      'an amendment',
      TASK,
      'The fix is built',
      '2026-09-20 AC2 AMENDED: for a year only.\n\nThe fix is built',
      ['changed'],
      ['decisions'],
    ],
    [
      'its defect being filed',
      'api-readiness.yaml',
      'wont-file',
      'filed',
      ['defect-filed', 'changed'],
      ['defectStatus'],
    ],
    [
      'its defect being removed',
      'api-readiness.yaml',
      / {2}- id: key-by-reference[^]*?\n\n/,
      '',
      ['defect-removed', 'changed'],
      ['because', 'defectStatus'],
    ],
    [
      'a new comment and other line ends',
      'api-readiness.yaml',
      /\n/g,
      '\r\n',
      [],
      [],
    ],
  ])(
    'reopens a review after %s only if the content differs',
    async (_, file, from, to, reasons, fields) => {
      const item = await find(NARROWING, demoWith(file, from, to), [
        await reviewOf(NARROWING),
      ]);
      expect([item.reasons, item.changes.map(change => change.field)]).toEqual([
        reasons,
        fields,
      ]);
    },
  );

  it('gives a proof to paste, which outlives its instance and not a rewording', async () => {
    const context = await contextOf();
    const proofIn = changed =>
      buildQueue({ ...context, ...changed }).find(
        item => item.type === 'criterion',
      )?.proof;
    expect(proofIn({})).toMatch(
      /`staging`.*2026-09-28T12:00.*\n.*function-data.*v1\.8\.0.*\n.*Checked: MessageQueue and Queue Ready.*\n.*Not checked: vendor health/,
    );
    expect(proofIn({ statuses: [] })).toContain(
      'this estate is no longer read',
    );
    const { platform } = await contextOf(
      demoWith(
        'backlog/tasks/plat-36 - Offer-message-queues.md',
        'One queue is',
        'Ten queues are',
      ),
    );
    expect(proofIn({ platform })).toBeUndefined();
  });

  it('names the estate that is nearest to taking a parked task', async () => {
    const context = await contextOf();
    const nearest = statuses =>
      buildQueue({ ...context, statuses }).find(item => item.type === 'task')
        .nearest;
    expect(nearest(context.statuses).estates).toEqual(['staging']);
    expect(nearest(context.statuses.slice(0, 2))).toEqual({
      estates: ['prod-eu'],
      reason: expect.stringContaining('Kustomization flux-system/packages'),
    });
    expect(nearest([{ name: 'lost' }])).toBeUndefined();
  });
});
