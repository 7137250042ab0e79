import { LeaseQuota } from './LeaseQuota';

describe('LeaseQuota', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('lets the others renew first, after the database was away', async () => {
    const quota = new LeaseQuota({ beat: async () => 1 }, 2);
    const answers = [];
    for (const seconds of [5, 40, 5, 5]) {
      jest.advanceTimersByTime(seconds * 1000);
      answers.push(quota.mayTakeMore);
      await quota.beat();
    }
    expect(answers).toEqual([true, false, false, true]);
  });
});
