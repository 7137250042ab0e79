import { logFailure, type UpkeepOptions } from './backgroundWork';

/** Redacts stored text again when the rules have changed. */
export async function startPurge({
  settings,
  stores,
  logger,
  scheduler,
}: UpkeepOptions): Promise<void> {
  const { redactionRules, redact } = settings;
  const purge = () =>
    logFailure(logger, 'redact what is stored', async () => {
      const count = await stores.purges.run(redactionRules, redact);
      if (count > 0) logger.info(`Stored rows redacted again: ${count}.`);
    });
  await purge();
  await scheduler.scheduleTask({
    id: 'api-readiness-purge',
    scope: 'local',
    frequency: { seconds: 10 },
    timeout: { minutes: 30 },
    fn: purge,
  });
  await scheduler.scheduleTask({
    id: 'api-readiness-compaction',
    frequency: { seconds: 60 },
    timeout: { minutes: 30 },
    fn: () =>
      logFailure(logger, 'compact the database', () =>
        stores.purges.compact(redactionRules),
      ),
  });
}
