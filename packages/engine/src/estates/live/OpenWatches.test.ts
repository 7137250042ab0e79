import { OpenWatches } from './OpenWatches';
import { TIMING } from './timing';

const RULE = { apiGroups: ['example.org'], resources: ['*'], verbs: ['watch'] };

/** 100 watches, on a server that answers each renewal with `estate.status`. */
function watching(rules) {
  const estate = { rules, status: 200, renewals: 0 };
  const watches = new OpenWatches(
    async () => ({ status: { resourceRules: await estate.rules() } }),
    TIMING,
  );
  function open(path) {
    const watch = {
      path,
      endsAt: Date.now(),
      renew() {
        estate.renewals += 1;
        watches.delete(watch);
        open(path);
      },
    };
    watches.noteAnswer(watch, estate.status);
    if (estate.status === 200) watches.add(watch);
  }
  for (let kind = 0; kind < 100; kind++) open(`/apis/example.org/v1/k${kind}s`);
  async function renewalsAtNextCheck() {
    estate.renewals = 0;
    await jest.advanceTimersToNextTimerAsync();
    return estate.renewals;
  }
  return { estate, renewalsAtNextCheck };
}

describe('OpenWatches', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it.each([
    [{ verbs: ['list'] }, 100],
    [{ apiGroups: [''] }, 100],
    [{ resourceNames: ['one'] }, 100],
    [{ verbs: ['*'] }, 0],
  ])('when the rule gets %j, renews %d', async (change, count) => {
    const { estate, renewalsAtNextCheck } = watching(() => [RULE]);
    expect(await renewalsAtNextCheck()).toBe(0);
    estate.rules = () => [{ ...RULE, ...change }];
    expect(await renewalsAtNextCheck()).toBe(count);
  });

  it.each([
    ['lists no rules', () => []],
    ['fails', () => Promise.reject(new Error('403'))],
  ])('renews a few if the review %s, and all after a 403', async (_, rules) => {
    const { estate, renewalsAtNextCheck } = watching(rules);
    expect(await renewalsAtNextCheck()).toBe(100);
    expect(await renewalsAtNextCheck()).toBe(8);
    estate.status = 403;
    expect(await renewalsAtNextCheck()).toBe(8);
    expect(await renewalsAtNextCheck()).toBe(92);
    expect(jest.getTimerCount()).toBe(1);
    await renewalsAtNextCheck();
    expect(jest.getTimerCount()).toBe(0);
  });
});
