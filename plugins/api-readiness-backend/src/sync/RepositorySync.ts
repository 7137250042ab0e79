import type { LoggerService } from '@backstage/backend-plugin-api';
import { errorMessage, readRepository } from 'api-readiness-engine';
import type { RepositorySettings, Settings } from '../config';
import type { Stores } from '../database/openStores';
import type { ReadinessReader } from '../service/ReadinessReader';
import type { RepositoryLoader } from './loadRepository';

const READ_TIMEOUT = 3 * 60_000;

export interface RepositorySyncOptions {
  settings: Settings;
  stores: Stores;
  reader: ReadinessReader;
  loadRepository: RepositoryLoader;
  logger: LoggerService;
}

/** Not every URL reader heeds its signal, and one that hangs must not hold the task up. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.addEventListener(
      'abort',
      () => reject(new Error('The read took too long.')),
      { once: true },
    );
    work.then(resolve, reject);
  });
}

/** Reads the repositories into the database, each on its own. */
export class RepositorySync {
  /** The first read ignores the etag, since the config or the parsers may have changed. */
  readonly #readBefore = new Set<string>();

  constructor(
    private readonly options: RepositorySyncOptions,
    private readonly onRead: () => void,
  ) {}

  async run(signal: AbortSignal): Promise<void> {
    const { settings, stores } = this.options;
    const heads = await stores.repositories.heads();
    await Promise.all(
      settings.repositories.map(async repository => {
        const etag = this.#readBefore.has(repository.name)
          ? heads.find(head => head.name === repository.name)?.etag
          : undefined;
        await this.#read(repository, etag, signal);
        await this.#keepGoodRegister(repository.name);
        this.onRead();
      }),
    );
    await stores.repositories.prune(
      settings.repositories.map(({ name }) => name),
    );
    await stores.estates.prune(settings.estates.map(({ name }) => name));
  }

  async #read(
    repository: RepositorySettings,
    etag: string | undefined,
    taskSignal: AbortSignal,
  ): Promise<void> {
    const { settings, stores, loadRepository, logger } = this.options;
    const { name } = repository;
    const signal = AbortSignal.any([
      taskSignal,
      AbortSignal.timeout(READ_TIMEOUT),
    ]);
    let read;
    try {
      const loaded = await untilAborted(
        loadRepository(repository, { etag, signal }),
        signal,
      );
      read = loaded && {
        content: await readRepository(name, loaded.files, settings.redact),
        etag: loaded.etag,
      };
    } catch (error) {
      const detail = settings.redact(errorMessage(error));
      logger.warn(`The repository ${name} cannot be read: ${detail}`);
      const next = `Portal operator: check ${'url' in repository ? "its URL, and the integration's credentials" : 'its path'}.`;
      await stores.repositories.saveError(name, {
        message: 'It cannot be read.',
        next,
        detail,
      });
      return;
    }
    await stores.repositories.saveRead(name, read);
    this.#readBefore.add(name);
  }

  async #keepGoodRegister(name: string): Promise<void> {
    const { stores, reader } = this.options;
    const { repositories } = await reader.platform();
    const state = repositories.find(
      repository => repository.name === name,
    )?.register;
    const { content } = await stores.repositories.load(name);
    if (content && (state === 'current' || state === 'none'))
      await stores.repositories.saveLastGoodRegisters(name, content.registers);
  }
}
