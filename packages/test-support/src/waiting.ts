import { setTimeout as sleep } from 'node:timers/promises';

/** Tries until `attempt` stops throwing. The limit is for a hang, and is no measure of speed. */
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
