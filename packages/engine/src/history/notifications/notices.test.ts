import { composeNotices, INITIAL_STATE, planNotices } from './notices';

/** Runs the planner once a minute over a state for each minute, and returns the minutes at which it spoke. */
function minutesNotified(states: string[]) {
  const memory = new Map();
  return states.flatMap((state, minute) => {
    const plan = planNotices(
      [{ key: 'k', state, news: {} }],
      memory,
      minute * 60_000,
      60_000,
    );
    for (const { told } of plan) memory.set('k', told);
    return plan.some(step => step.isDue) ? [`${minute} ${state}`] : [];
  });
}
const lasting = (state: string, minutes: number) => Array(minutes).fill(state);

describe('composeNotices', () => {
  it('keeps a title to what Backstage can store', () => {
    const news = { title: 'A long criterion. '.repeat(30), headline: String };
    const [{ notice }] = composeNotices([{ key: 'k', state: 'proven', news }]);
    expect(notice.title).toMatch(/^A long criterion.{200,239}$/);
  });
});

describe('planNotices', () => {
  it('tells of a block and of its recovery, once each', () => {
    expect(
      minutesNotified([
        ...lasting(INITIAL_STATE, 3),
        ...lasting('blocked', 3),
        ...lasting(INITIAL_STATE, 60),
      ]),
    ).toEqual(['4 blocked', '7 calm']);
  });

  it('is not delayed by times that a fast clock wrote', () => {
    const ahead = 60 * 60_000;
    const signals = [
      { key: 'k', state: 'blocked', news: { owners: ['team'] } },
    ];
    const memory = new Map([
      [
        'k',
        {
          state: INITIAL_STATE,
          sentAt: [ahead, ahead],
          pending: { state: 'blocked', since: ahead },
        },
      ],
    ]);
    const [{ told }] = planNotices(signals, memory, 0, 1000);
    expect(
      planNotices(signals, new Map([['k', told]]), 1000, 1000),
    ).toMatchObject([{ isDue: true, told: { sentAt: [1000] } }]);
  });

  it('says nothing of what does not last', () => {
    expect(
      minutesNotified(
        Array.from({ length: 100 }, (_, minute) =>
          minute % 2 ? INITIAL_STATE : 'blocked',
        ),
      ),
    ).toEqual([]);
  });

  it('sends few notices in a day of flapping, and ends on the truth', () => {
    const flapping = Array.from({ length: 24 * 60 }, (_, minute) =>
      minute % 6 < 3 ? 'blocked' : INITIAL_STATE,
    );
    expect(minutesNotified(flapping)).toHaveLength(8);
    expect(
      minutesNotified([...flapping, ...lasting('blocked', 24 * 60)]).at(-1),
    ).toMatch(/blocked/);
  });
});
