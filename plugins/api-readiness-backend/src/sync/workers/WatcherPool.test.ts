import { WatcherPool } from './WatcherPool';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const names = Array.from({ length: 20 }, (_, index) => `e${index}`);
const assignments = names.map(estate => ({ lease: { estate } }));

/** A pool of two, whose watchers are lost when they follow the estate. */
function poolKilledBy(killer?: string) {
  const lost: string[][] = [];
  const sent: string[] = [];
  const pool = new WatcherPool({
    size: 2,
    start: onLost => ({
      setInputs: async inputs => void sent.push(Object.keys(inputs).join()),
      async follow(own) {
        if (own.some(({ lease }) => lease.estate === killer)) onLost('lost');
      },
    }),
    onLost: async estates => void lost.push(estates),
  });
  return { pool, lost, sent };
}

it('leaves an estate that keeps killing its watcher alone, and retries it less and less', async () => {
  const { pool, lost } = poolKilledBy('e2');
  async function run(minutes: number) {
    for (let tick = 0; tick < minutes * 12; tick++) {
      await pool.follow(assignments);
      await jest.advanceTimersByTimeAsync(5000);
    }
    return lost.splice(0).map(estates => estates.length);
  }
  expect(await run(1)).toEqual([10, 10, 5, 3, 2, 1, 1, 1]);
  await run(15);
  expect(await run(10)).toEqual([1, 1]);
});

it('sends each watcher an input only when it changes', async () => {
  const { pool, sent } = poolKilledBy();
  const inputs = { platform: {}, estateHubs: [] };
  for (const change of [{}, {}, { estateHubs: [] }]) {
    await pool.setInputs({ ...inputs, ...change });
    await pool.follow(assignments);
  }
  expect(sent).toEqual([
    ...Array(2).fill('platform,estateHubs'),
    ...Array(2).fill('estateHubs'),
  ]);
});
