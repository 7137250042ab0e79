import { setTimeout as sleep } from 'node:timers/promises';

/** Retries until `attempt` stops throwing. The time limit only catches hangs, and is not a performance check. */
export async function eventually<T>(
  attempt: () => T | Promise<T>,
  limit = 60_000,
): Promise<T> {
  const deadline = Date.now() + limit;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}
