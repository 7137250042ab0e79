import { Share } from './Share';

describe('Share', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('lets the others renew first, after the database was away', async () => {
    const share = new Share({ beat: async () => 1 }, 2);
    const answers = [];
    for (const seconds of [5, 40, 5, 5]) {
      jest.advanceTimersByTime(seconds * 1000);
      answers.push(share.mayTakeMore);
      await share.beat();
    }
    expect(answers).toEqual([true, false, false, true]);
  });
});
