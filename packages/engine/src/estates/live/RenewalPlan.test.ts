import { RenewalPlan } from './RenewalPlan';

/** The lengths of an hour's watches, and how many are renewed in each of its minutes. */
function anHourOf(watches) {
  const plan = new RenewalPlan(600_000);
  const [lengths, perMinute] = [[], Array(61).fill(0)];
  function watch() {
    const { seconds, release } = plan.book();
    lengths.push(seconds);
    setTimeout(() => {
      perMinute[Math.floor(Date.now() / 60_000)] += 1;
      release();
      watch();
    }, seconds * 1000);
  }
  Array.from({ length: watches }, watch);
  jest.advanceTimersByTime(3600_000);
  return { lengths, perMinute };
}

describe('RenewalPlan', () => {
  beforeEach(() => jest.useFakeTimers({ now: 0 }));
  afterEach(() => jest.useRealTimers());

  it('lets a watch last five to ten minutes', () => {
    const { lengths } = anHourOf(50);
    expect(lengths.filter(one => one < 300 || one > 600)).toEqual([]);
  });

  it('spreads the renewals of watches that start together', () => {
    expect(Math.max(...anHourOf(313).perMinute)).toBeLessThanOrEqual(48);
  });

  it('still gives each a minute or more when every moment is taken', () => {
    const { lengths } = anHourOf(1000);
    expect(lengths.filter(one => one < 60 || one > 600)).toEqual([]);
  });
});
