import { randomUUID } from 'node:crypto';
import type {
  LifecycleService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { restartGlobalTasks } from './clockCorrection';
import { EstateSync, type EstateSyncOptions } from './EstateSync';
import { LeaseQuota } from './LeaseQuota';
import { RepositorySync, type RepositorySyncOptions } from './RepositorySync';
import { startFollowing, type FollowingOptions } from './startFollowing';
import { startPurge } from './startPurge';
import { startRenames, startRetention } from './upkeep';

const REPOSITORIES_TASK = 'api-readiness-repositories';

const OFTEN = {
  scope: 'local',
  frequency: { seconds: 5 },
  timeout: { minutes: 5 },
} as const;

interface SyncOptions
  extends
    Omit<EstateSyncOptions, 'quota' | 'reader'>,
    RepositorySyncOptions,
    Omit<FollowingOptions, 'refresh'> {
  scheduler: SchedulerService;
  lifecycle: LifecycleService;
}

/** Schedules the reading of repositories (one replica at a time) and of estates (whichever holds each lease). */
async function startWatching(
  options: SyncOptions,
  estates: EstateSync,
): Promise<void> {
  const { settings, scheduler } = options;
  const repositories = new RepositorySync(options, () => void estates.tick());
  await scheduler.scheduleTask({
    ...settings.schedule,
    id: REPOSITORIES_TASK,
    fn: signal => repositories.run(signal),
  });
  if (settings.extensions.observers.length > 0)
    await scheduler.scheduleTask({
      ...OFTEN,
      id: 'api-readiness-vendors',
      fn: () => estates.refreshVendors(),
    });
  await scheduler.scheduleTask({
    ...OFTEN,
    id: 'api-readiness-estates',
    fn: () => estates.tick(),
  });
  await startRetention(options);
}

/** Starts the background work of this backend's role. */
export async function startSync(
  options: SyncOptions,
): Promise<{ refresh(): Promise<unknown> }> {
  const { settings, scheduler, lifecycle } = options;
  const { clock, replicas } = options.stores;
  const { role } = settings;
  const replica = { id: randomUUID(), role, rules: settings.redactionRules };
  const quota = new LeaseQuota(settings.estates.length);
  const estates = new EstateSync({ ...options, quota });
  await startPurge(options);
  await startRenames(options);
  const wasClockFast = await replicas.hasFutureHeartbeat(role);
  quota.shareAmong(await replicas.beat(replica));
  await scheduler.scheduleTask({
    ...OFTEN,
    id: 'api-readiness-replica',
    async fn() {
      await estates.renewLeases();
      await clock.read();
      if (await replicas.hasFutureHeartbeat(role))
        await restartGlobalTasks(scheduler);
      quota.shareAmong(await replicas.beat(replica));
    },
  });
  if (role !== 'serve') await startWatching(options, estates);
  if (role !== 'watch') await startFollowing({ ...options, refresh });

  /** The scheduler passes this through the database, to whichever replica watches. */
  async function refresh(): Promise<boolean> {
    try {
      await scheduler.triggerTask(REPOSITORIES_TASK);
      return true;
    } catch (error) {
      // The repositories are being read right now, or will be when the first backend that watches has started.
      const { name } = error as Error;
      if (name !== 'ConflictError' && name !== 'NotFoundError') throw error;
      return false;
    }
  }

  if (wasClockFast) await restartGlobalTasks(scheduler);
  // The schedule is stored across restarts, so read at once in case the config has changed.
  if (role !== 'serve') await refresh();
  lifecycle.addShutdownHook(async () => {
    await estates.stop();
    await replicas.leave(replica.id);
  });
  return { refresh };
}
