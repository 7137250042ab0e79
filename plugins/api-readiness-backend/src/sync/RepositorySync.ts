import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  contentOf,
  errorMessage,
  RecordSourceReader,
  redactError,
  unlessAborted,
  type RepositoryContent,
} from 'api-readiness-engine';
import {
  nextStep,
  type SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Settings } from '../config/settings';
import type { Stores } from '../state/openStores';
import { describeWriteFault } from '../state/WriteFaults';
import type { RepositoryLoader } from '../hosts/loadRepository';
import type { CountSyncError } from '../routes/metrics';
import type { ReadinessReader } from '../state/ReadinessReader';
import { logFailure } from './backgroundWork';
import type { PinHistoryReader } from './PinHistoryReader';
import { RepositoryReader } from './RepositoryReader';

const READ_TIMEOUT = 3 * 60_000;
const MAX_ERROR_LENGTH = 8000;

export interface RepositorySyncOptions {
  settings: Settings;
  stores: Stores;
  reader: ReadinessReader;
  loadRepository: RepositoryLoader;
  pinHistories: PinHistoryReader;
  countError: CountSyncError;
  logger: LoggerService;
}

interface Run {
  signal: AbortSignal;
  triedAt: number;
}

/** Reads the repositories and record sources into the database. A failure of one does not affect the others. */
export class RepositorySync {
  readonly #repositories: RepositoryReader[];

  readonly #recordSources: RecordSourceReader[];

  constructor(
    private readonly options: RepositorySyncOptions,
    private readonly onRead: () => void,
  ) {
    const { extensions, redact } = options.settings;
    this.#repositories = options.settings.repositories.map(
      repository => new RepositoryReader(repository, options),
    );
    this.#recordSources = extensions.recordSources.map(
      source => new RecordSourceReader(source, redact),
    );
  }

  async run(signal: AbortSignal): Promise<void> {
    const { stores, logger } = this.options;
    const triedAt = stores.clock.now();
    const run = { signal, triedAt };
    await Promise.all([
      ...this.#recordSources.map(async reader => {
        const { name, hint = 'the module that adds it' } = reader.source;
        await this.#store(name, hint, run, async limited => ({
          content: contentOf(await reader.read(limited)),
        }));
        this.onRead();
      }),
      ...this.#repositories.map(async reader => {
        const { repository } = reader;
        const check =
          'url' in repository
            ? "its URL, and the integration's credentials"
            : 'its path';
        const isStored = await this.#store(
          repository.name,
          check,
          run,
          limited => reader.read(limited),
        );
        await logFailure(
          logger,
          `keep the register of ${repository.name}`,
          () => this.#keepGoodRegister(repository.name, triedAt),
        );
        if (isStored) await reader.confirmStored();
        this.onRead();
      }),
    ]);
  }

  /**
   * @param check - What an operator should look at, if the read fails.
   * @returns Whether it was read and stored.
   */
  async #store(
    name: string,
    check: string,
    { signal: taskSignal, triedAt }: Run,
    read: (
      signal: AbortSignal,
    ) => Promise<{ content: RepositoryContent; etag?: string } | undefined>,
  ): Promise<boolean> {
    const { settings, stores, logger } = this.options;
    const signal = AbortSignal.any([
      taskSignal,
      AbortSignal.timeout(READ_TIMEOUT),
    ]);
    let result;
    try {
      // Some readers ignore the signal, and one that hangs must not block the task.
      result = await unlessAborted(read(signal), signal);
    } catch (error) {
      const detail = signal.aborted
        ? 'The read took too long.'
        : redactError(errorMessage(error), settings.redact).slice(
            0,
            MAX_ERROR_LENGTH,
          );
      this.options.countError('repository', name);
      logger.warn(`The repository ${name} cannot be read: ${detail}`);
      await this.#saveError(name, triedAt, {
        message: 'It cannot be read.',
        ...nextStep('Portal operator', `check ${check}.`),
        detail,
      });
      return false;
    }
    try {
      await stores.repositories.saveRead(name, triedAt, result);
    } catch (error) {
      const fault = describeWriteFault(error);
      this.options.countError('database', name);
      logger.warn(
        `The repository ${name} could not be stored. ${fault.detail}`,
      );
      await this.#saveError(name, triedAt, fault);
      return false;
    }
    stores.faults.repositories.delete(name);
    return true;
  }

  /** Keeps the error in memory if it cannot be stored. */
  async #saveError(
    name: string,
    triedAt: number,
    error: SourceError,
  ): Promise<void> {
    const { repositories, faults } = this.options.stores;
    await repositories.saveError(name, triedAt, error).then(
      () => faults.repositories.delete(name),
      () => faults.repositories.set(name, { error, triedAt }),
    );
  }

  async #keepGoodRegister(name: string, triedAt: number): Promise<void> {
    const { stores, reader } = this.options;
    const platform = await reader.platform();
    const { repositories, provisionalRegisters } = platform;
    // Do not save an unverified register as the last good one.
    if (provisionalRegisters?.includes(name)) return;
    const state = repositories.find(
      repository => repository.name === name,
    )?.register;
    const content = reader
      .originOf(platform)
      .readings.find(reading => reading.name === name)?.content;
    if (content && (state === 'current' || state === 'none'))
      await stores.repositories.saveLastGoodRegisters(
        name,
        triedAt,
        content.registers,
      );
  }
}
