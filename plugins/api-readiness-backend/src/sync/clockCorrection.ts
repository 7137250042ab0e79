// What must happen when a clock that ran fast is set back.
import type { SchedulerService } from '@backstage/backend-plugin-api';
import { MAX_SKEW, type Clock } from '../state/Clock';

/** Gives a function that says whether the process's or the database's clock has been set back since this call. */
export function watchForSetback(clock: Clock): () => boolean {
  let latest = [Date.now(), clock.now()];
  return () => {
    const times = [Date.now(), clock.now()];
    latest = latest.map((time, index) => Math.max(time, times[index]));
    return times.some((time, index) => time < latest[index] - MAX_SKEW);
  };
}

function ignoreConflict(error: Error): void {
  if (error.name !== 'ConflictError') throw error;
}

/** The scheduler stores each global task's next run and timeout. After the clock is set back, both are far in the future. */
export async function restartGlobalTasks(
  scheduler: SchedulerService,
): Promise<void> {
  for (const { id, scope } of await scheduler.getScheduledTasks()) {
    if (scope !== 'global') continue;
    await scheduler.cancelTask(id).catch(ignoreConflict);
    await scheduler.triggerTask(id).catch(ignoreConflict);
  }
}
