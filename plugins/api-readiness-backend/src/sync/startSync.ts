import type {
  LifecycleService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { restartGlobalTasks } from './clockCorrection';
import { EstateSync, type EstateSyncOptions } from './EstateSync';
import { Hubs } from './Hubs';
import { LeaseQuota } from './LeaseQuota';
import { RepositorySync, type RepositorySyncOptions } from './RepositorySync';
import { startFollowing, type FollowingOptions } from './startFollowing';
import { startPurge } from './startPurge';
import { startRenames, startRetention } from './upkeep';

const REPOSITORIES_TASK = 'api-readiness-repositories';

interface SyncOptions
  extends
    Omit<EstateSyncOptions, 'quota' | 'reader' | 'hubs'>,
    RepositorySyncOptions,
    Omit<FollowingOptions, 'refresh'> {
  scheduler: SchedulerService;
  lifecycle: LifecycleService;
}

/** Schedules the reading of repositories (one replica at a time) and of estates (whichever holds each lease). */
export async function startSync(
  options: SyncOptions,
): Promise<{ refresh(): Promise<unknown> }> {
  const { settings, scheduler, lifecycle } = options;
  const quota = new LeaseQuota(
    options.stores.replicas,
    settings.estates.length,
    settings.redactionRules,
  );
  await startPurge(options);
  await startRenames(options);
  const { clock, replicas } = options.stores;
  const wasClockFast = await replicas.hasFutureHeartbeat();
  await quota.beat();
  await scheduler.scheduleTask({
    id: 'api-readiness-replica',
    scope: 'local',
    frequency: { seconds: 5 },
    timeout: { minutes: 1 },
    async fn() {
      await clock.read();
      if (await replicas.hasFutureHeartbeat())
        await restartGlobalTasks(scheduler);
      await quota.beat();
    },
  });
  const hubs = new Hubs(options);
  const estates = settings.estates.map(
    estate => new EstateSync(estate, { ...options, quota, hubs }),
  );
  const repositories = new RepositorySync(options, () =>
    estates.forEach(estate => estate.tick()),
  );

  await scheduler.scheduleTask({
    ...settings.schedule,
    id: REPOSITORIES_TASK,
    fn: signal => repositories.run(signal),
  });
  for (const [index, estate] of estates.entries()) {
    await scheduler.scheduleTask({
      id: `api-readiness-estate-${index}`,
      scope: 'local',
      frequency: { seconds: 5 },
      timeout: { minutes: 5 },
      fn: () => estate.tick(),
    });
    for (const [
      position,
      observer,
    ] of settings.extensions.observers.entries()) {
      await scheduler.scheduleTask({
        id: `api-readiness-vendors-${index}-${position}`,
        scope: 'local',
        frequency: { seconds: 5 },
        timeout: { minutes: 5 },
        fn: () => estate.refreshObserver(observer),
      });
    }
  }

  await startRetention(options);
  await startFollowing({ ...options, refresh });

  async function refresh(): Promise<boolean> {
    try {
      await scheduler.triggerTask(REPOSITORIES_TASK);
      return true;
    } catch (error) {
      // A conflict means that the repositories are being read right now.
      if ((error as Error).name !== 'ConflictError') throw error;
      return false;
    }
  }

  if (wasClockFast) await restartGlobalTasks(scheduler);
  // The schedule is stored across restarts, so read at once in case the config has changed.
  await refresh();
  lifecycle.addShutdownHook(async () => {
    await Promise.all(estates.map(estate => estate.stop()));
    await hubs.stop();
    await quota.leave();
  });
  return { refresh };
}
