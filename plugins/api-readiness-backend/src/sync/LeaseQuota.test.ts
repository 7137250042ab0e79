import { LeaseQuota } from './LeaseQuota';

describe('LeaseQuota', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('lets the others renew first, after the database was away', () => {
    const quota = new LeaseQuota(2);
    const answers = [];
    for (const seconds of [5, 40, 5, 5]) {
      jest.advanceTimersByTime(seconds * 1000);
      answers.push(quota.mayTakeMore);
      quota.shareAmong(1);
    }
    expect(answers).toEqual([true, false, false, true]);
  });

  it('has room for a free estate that is tried together with others that are not', async () => {
    const quota = new LeaseQuota(4);
    quota.shareAmong(4);
    const tries = await Promise.allSettled([
      quota.take('held elsewhere', async () => false),
      quota.take('failing', () => Promise.reject(new Error('timeout'))),
      quota.take('free', async hasRoom => hasRoom),
      quota.take('one too many', async hasRoom => hasRoom),
    ]);
    expect(tries.map(({ value, reason }) => value ?? reason.message)).toEqual([
      false,
      'timeout',
      true,
      false,
    ]);
  });
});
