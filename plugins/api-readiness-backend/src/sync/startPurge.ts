import { patternId } from '../state/upkeep/PatternSurvey';
import type { PurgeResult } from '../state/upkeep/PurgeStore';
import { logFailure, type UpkeepOptions } from './backgroundWork';

/** A pattern is named by its index and its id, because it may be the secret itself. */
function warningsOf({ held }: PurgeResult, patterns: string[]): string[] {
  return [...Map.groupBy(held, ({ id }) => id)].map(([id, tables]) => {
    const index = patterns.map(patternId).indexOf(id);
    const amounts = tables.map(
      ({ table, rows, total }) => `${rows} of ${total} rows in ${table}`,
    );
    return `apiReadiness.redact[${index}] would change much of what is stored (${amounts.join(', ')}). What it matches is hidden, but still stored. To erase that for good, add "${id}" to apiReadiness.confirmRedact. To get it back, remove the pattern.`;
  });
}

/** Hides stored text under new rules of redaction at once, and purges it in the background. */
export async function startPurge({
  settings,
  stores,
  logger,
  scheduler,
}: UpkeepOptions): Promise<void> {
  const { redactionRules: id, redactPatterns: patterns } = settings;
  const rules = { id, patterns, confirmed: settings.confirmedPatterns };
  stores.hiding.use(patterns);

  const logged = new Set<string>();
  function logOnce(level: 'info' | 'warn', message: string): void {
    if (!logged.has(message)) logger[level](message);
    logged.add(message);
  }

  async function purge(signal: AbortSignal): Promise<void> {
    const result = await stores.purges.run(rules, signal);
    stores.hiding.notePurged(result.isComplete);
    if (result.changed > 0)
      logger.info(`Stored rows redacted again: ${result.changed}.`);
    for (const warning of warningsOf(result, patterns))
      logOnce('warn', warning);
    if (result.waitsFor)
      logOnce(
        'info',
        `The stored copy of ${result.waitsFor} holds text that is now redacted. It is hidden, and will be replaced when ${result.waitsFor} is next read.`,
      );
  }

  await scheduler.scheduleTask({
    id: 'api-readiness-purge',
    scope: 'local',
    frequency: { seconds: 10 },
    timeout: { minutes: 30 },
    fn: signal =>
      logFailure(logger, 'redact what is stored', () => purge(signal)),
  });
  await scheduler.scheduleTask({
    id: 'api-readiness-compaction',
    frequency: { seconds: 60 },
    timeout: { minutes: 30 },
    fn: () =>
      logFailure(logger, 'compact the database', () =>
        stores.purges.compact(id),
      ),
  });
}
