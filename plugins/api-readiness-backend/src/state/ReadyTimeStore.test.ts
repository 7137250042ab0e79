import { describeOnEachDatabase } from '../__testUtils__/databases';
import { openStores } from './openStores';

describeOnEachDatabase('the ready times', open => {
  it('are the latest twenty of an API on an estate, with each instance once', async () => {
    const knex = await open();
    const { readyTimes } = await openStores({ getClient: async () => knex });
    const time = (seconds: number, api = 'kiosks') => ({
      instance: `${api}-${seconds}`,
      api,
      readyAt: new Date(seconds * 1000).toISOString(),
      seconds,
    });
    await readyTimes.add('staging', [time(99)]);
    await readyTimes.add('prod', [time(1), time(2), time(1, 'stalls')]);
    const later = Array.from({ length: 20 }, (_, index) => time(index + 2));
    await readyTimes.add('prod', later);
    const kept = await readyTimes.secondsOf('prod', 'kiosks');
    expect(kept.sort((a, b) => a - b)).toEqual(later.map(one => one.seconds));
    expect(await readyTimes.secondsOf('prod', 'stalls')).toEqual([1]);
  });
});
