import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  contentOf,
  createRenderCache,
  errorMessage,
  readRepository,
  RecordSourceReader,
  renderRepository,
  unlessAborted,
  withLastGoodDefinitions,
  type RepositoryContent,
} from 'api-readiness-engine/internal';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import type { RepositorySettings } from '../config/repositories';
import type { Settings } from '../config/settings';
import type { Stores } from '../database/openStores';
import type { CountSyncError } from '../service/metrics';
import type { ReadinessReader } from '../service/ReadinessReader';
import type { RepositoryLoader } from '../hosts/loadRepository';
import type { PinHistoryReader } from './PinHistoryReader';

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
  /** The first read ignores the etag, since the config or the parsers may have changed. */
  readonly #readBefore = new Set<string>();

  readonly #renderCache = createRenderCache();

  readonly #recordSources: RecordSourceReader[];

  constructor(
    private readonly options: RepositorySyncOptions,
    private readonly onRead: () => void,
  ) {
    const { extensions, redact } = options.settings;
    this.#recordSources = extensions.recordSources.map(
      source => new RecordSourceReader(source, redact),
    );
  }

  async run(signal: AbortSignal): Promise<void> {
    const { settings, stores } = this.options;
    const triedAt = Date.now();
    const run = { signal, triedAt };
    const heads = await stores.repositories.heads();
    await Promise.all([
      ...this.#recordSources.map(async reader => {
        const { name, hint = 'the module that adds it' } = reader.source;
        await this.#store(name, hint, run, async limited => ({
          content: contentOf(await reader.read(limited)),
        }));
        this.onRead();
      }),
      ...settings.repositories.map(async repository => {
        const etag = this.#readBefore.has(repository.name)
          ? heads.find(head => head.name === repository.name)?.etag
          : undefined;
        await this.#read(repository, etag, run);
        await this.#keepGoodRegister(repository.name, triedAt);
        this.onRead();
      }),
    ]);
    await stores.repositories.prune(
      [...settings.repositories, ...settings.extensions.recordSources].map(
        ({ name }) => name,
      ),
    );
    await stores.estates.prune(settings.estates.map(({ name }) => name));
  }

  async #read(
    repository: RepositorySettings,
    etag: string | undefined,
    run: Run,
  ): Promise<void> {
    const { settings, stores, loadRepository } = this.options;
    const { name } = repository;
    const check =
      'url' in repository
        ? "its URL, and the integration's credentials"
        : 'its path';
    await this.#store(name, check, run, async signal => {
      const loaded = await loadRepository(repository, { etag, signal });
      if (!loaded) return undefined;
      const files = await renderRepository(
        loaded.files,
        settings.estates.map(estate => estate.name),
        { overlays: repository.overlays, cache: this.#renderCache, signal },
      );
      const content = await readRepository(name, files, settings.redact);
      const before =
        content.unreadKinds.length > 0
          ? await stores.repositories.load(name)
          : undefined;
      return this.options.pinHistories.addTo(
        withLastGoodDefinitions(content, before?.content),
        repository,
        loaded,
      );
    });
  }

  /** @param check - What an operator should look at, if the read fails. */
  async #store(
    name: string,
    check: string,
    { signal: taskSignal, triedAt }: Run,
    read: (
      signal: AbortSignal,
    ) => Promise<{ content: RepositoryContent; etag?: string } | undefined>,
  ): Promise<void> {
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
        : settings.redact(errorMessage(error)).slice(0, MAX_ERROR_LENGTH);
      this.options.countError('repository', name);
      logger.warn(`The repository ${name} cannot be read: ${detail}`);
      await stores.repositories.saveError(name, triedAt, {
        message: 'It cannot be read.',
        ...nextStep('Portal operator', `check ${check}.`),
        detail,
      });
      return;
    }
    await stores.repositories.saveRead(name, triedAt, result);
    this.#readBefore.add(name);
  }

  async #keepGoodRegister(name: string, triedAt: number): Promise<void> {
    const { stores, reader } = this.options;
    const { repositories, provisionalRegisters } = await reader.platform();
    // It may yet prove to have a typo, and must not then stand in for itself.
    if (provisionalRegisters?.includes(name)) return;
    const state = repositories.find(
      repository => repository.name === name,
    )?.register;
    const { content } = await stores.repositories.load(name);
    if (content && (state === 'current' || state === 'none'))
      await stores.repositories.saveLastGoodRegisters(
        name,
        triedAt,
        content.registers,
      );
  }
}
