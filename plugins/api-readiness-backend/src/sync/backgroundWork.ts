import type {
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import type { Settings } from '../config/settings';
import type { Stores } from '../state/openStores';

export interface UpkeepOptions {
  settings: Settings;
  stores: Stores;
  logger: LoggerService;
  scheduler: SchedulerService;
}

/** Logs a failure by its code alone, since an error from Knex or from parsing quotes the row. */
export async function logFailure(
  logger: LoggerService,
  what: string,
  work: () => Promise<void>,
): Promise<void> {
  const failure = await work().catch(
    ({ code, name }: NodeJS.ErrnoException) => code ?? name,
  );
  if (failure)
    logger.error(`Could not ${what} (${failure}). It will be tried again.`);
}

/** Waits for the work, or for so many milliseconds. Work that takes longer goes on. */
export async function atMost(
  milliseconds: number,
  work: Promise<unknown>,
): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise(end => (timer = setTimeout(end, milliseconds)));
  await Promise.race([work, timeout]).finally(() => clearTimeout(timer));
}
