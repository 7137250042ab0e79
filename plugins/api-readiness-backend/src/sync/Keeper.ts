import type { LoggerService } from '@backstage/backend-plugin-api';
import type { Settings } from '../config/settings';
import { daysAgo } from '../database/columns';
import type { Stores } from '../database/openStores';

interface KeeperOptions {
  settings: Settings;
  stores: Stores;
  logger: LoggerService;
}

/** Brings what is stored in line with the config: its estates' names, its rules of redaction and its retention. */
export class Keeper {
  constructor(private readonly options: KeeperOptions) {}

  async renameEstates(): Promise<void> {
    const { settings, stores } = this.options;
    for (const { name, formerNames = [] } of settings.estates)
      for (const former of formerNames)
        await this.#withoutValues(`rename the estate ${former}`, () =>
          stores.formerEstates.rename(former, name),
        );
  }

  purge(): Promise<void> {
    const { settings, stores, logger } = this.options;
    const { redactionRules, redact } = settings;
    return this.#withoutValues('redact what is stored', async () => {
      const count = await stores.purges.run(redactionRules, redact);
      if (count > 0) logger.info(`Stored rows redacted again: ${count}.`);
    });
  }

  compact(): Promise<void> {
    const { settings, stores } = this.options;
    return this.#withoutValues('compact the database', () =>
      stores.purges.compact(settings.redactionRules),
    );
  }

  async prune(): Promise<void> {
    const { settings, stores } = this.options;
    const before = daysAgo(settings.evidence.retentionDays);
    await stores.failures.prune(before, settings.evidence.maxItems);
    await stores.formerEstates.prune(before);
    await stores.history.prune(before);
    await stores.requests.prune(before);
    await stores.ownerActions.prune(
      before,
      settings.repositories.map(({ name }) => name),
    );
  }

  /** An error from Knex or from parsing quotes the row, so only its code is passed on. */
  async #withoutValues(what: string, work: () => Promise<void>): Promise<void> {
    const failure = await work().catch(
      ({ code, name }: NodeJS.ErrnoException) => code ?? name,
    );
    if (failure)
      this.options.logger.error(
        `Could not ${what} (${failure}). It will be tried again.`,
      );
  }
}
