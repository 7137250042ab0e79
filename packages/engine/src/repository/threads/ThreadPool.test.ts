import { suiteScratch } from 'api-readiness-test-support';
import { ThreadPool } from './ThreadPool';

jest.setTimeout(120_000);

const scratch = suiteScratch();

const SERVER = `
require(${JSON.stringify(require.resolve('./ThreadPool'))}).serveJobs(__filename, async (job: string, items: number[]) => {
  if (job === 'throw') throw new Error('Bad input');
  if (job === 'exit') process.exit(3);
  if (job === 'spin') for (;;);
  if (job === 'grow') for (const held = []; ; ) held.push(Array(100_000).fill(job));
  return items.join();
});`;

describe('ThreadPool', () => {
  let pool: ThreadPool<string, number, string>;
  beforeAll(() => {
    pool = new ThreadPool(scratch.file('server.ts', SERVER), {
      maxOldGenerationSizeMb: 64,
    });
  });

  it('gives each job its own items, with more jobs than threads', async () => {
    const jobs = [1, 2, 3, 4].map(n => pool.run('join', [[n], [0, n]]));
    expect(await Promise.all(jobs)).toEqual([
      '1,0,1',
      '2,0,2',
      '3,0,3',
      '4,0,4',
    ]);
  });

  it.each([
    ['throw', 'Bad input'],
    ['exit', 'stopped: it exited with code 3'],
    ['grow', 'ran out of memory'],
    ['spin', 'timeout'],
  ])('explains a job that does "%s", and goes on', async (job, message) => {
    const signal = job === 'spin' ? AbortSignal.timeout(200) : undefined;
    await expect(pool.run(job, [[1]], signal)).rejects.toMatchObject({
      message: expect.stringContaining(message),
    });
    expect(await pool.run('join', [[2]])).toBe('2');
  });
});
