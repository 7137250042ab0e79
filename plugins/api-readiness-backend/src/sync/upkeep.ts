import { daysAgo } from '../state/columns';
import { logFailure, type UpkeepOptions } from './backgroundWork';

/** Moves what is stored under estates' former names: at once, and again for what a replica with an older config still writes. */
export async function startRenames({
  settings,
  stores,
  logger,
  scheduler,
}: UpkeepOptions): Promise<void> {
  async function rename(): Promise<void> {
    for (const { name, formerNames = [] } of settings.estates)
      for (const former of formerNames)
        await logFailure(logger, `rename the estate ${former}`, () =>
          stores.formerEstates.rename(former, name),
        );
  }
  if (!settings.estates.some(({ formerNames }) => formerNames?.length)) return;
  await rename();
  await scheduler.scheduleTask({
    id: 'api-readiness-renames',
    scope: 'local',
    frequency: { seconds: 10 },
    timeout: { minutes: 30 },
    fn: rename,
  });
}

/** Deletes what is past its retention, by the trusted time. */
export async function startRetention({
  settings,
  stores,
  scheduler,
}: UpkeepOptions): Promise<void> {
  const { retentionDays, maxItems } = settings.evidence;
  await scheduler.scheduleTask({
    id: 'api-readiness-retention',
    frequency: { minutes: 1 },
    timeout: { minutes: 5 },
    async fn() {
      const now = await stores.clock.advanceTrusted();
      // A storm of errors can pass the cap within minutes.
      await stores.failures.prune(daysAgo(retentionDays, now), maxItems);
    },
  });
  await scheduler.scheduleTask({
    id: 'api-readiness-expiry',
    frequency: { hours: 1 },
    timeout: { minutes: 5 },
    async fn() {
      const now = Math.min(await stores.clock.trusted(), stores.clock.now());
      // Estates and repositories that left the config are kept for a day, because another replica may have a newer config.
      const dayAgo = Date.parse(daysAgo(1, now));
      const sources = [
        ...settings.repositories,
        ...settings.extensions.recordSources,
      ];
      await stores.repositories.prune(
        sources.map(({ name }) => name),
        dayAgo,
      );
      await stores.estates.prune(
        settings.estates.map(({ name }) => name),
        dayAgo,
      );

      const before = daysAgo(retentionDays, now);
      await stores.notices.prune(Date.parse(before));
      await stores.formerEstates.prune(before);
      await stores.history.prune(before);
      await stores.requests.prune(before);
      await stores.pullRequests.prune(before);
      await stores.inboxes.prune(now);
    },
  });
}
