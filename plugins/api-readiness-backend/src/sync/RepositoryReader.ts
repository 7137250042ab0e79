import {
  RepositoryParser,
  withLastGoodDefinitions,
  type ParsedRepository,
  type RepositoryContent,
} from 'api-readiness-engine';
import type { RepositorySettings } from '../config/repositories';
import type { Settings } from '../config/settings';
import type { Stores } from '../state/openStores';
import type { RepositoryLoader } from '../hosts/loadRepository';
import type { PinHistoryReader } from './PinHistoryReader';

interface Options {
  settings: Settings;
  stores: Stores;
  loadRepository: RepositoryLoader;
  pinHistories: PinHistoryReader;
}

/** The result of reading a folder. The content is compared by identity. */
interface Source {
  content: RepositoryContent;
  histories: string;
}

/** A mistyped folder or an empty mount reads without an error, and would lift the register's blocks. */
function requireFiles(files: unknown[]): void {
  if (files.length === 0)
    throw new Error(
      'It has no YAML, JSON or Markdown file. The folder may be misspelt, empty or excluded.',
    );
}

/** Reads one repository. Its cache is in memory, so after a restart everything is parsed with the new config and parsers. */
export class RepositoryReader {
  readonly #parser: RepositoryParser;
  #lastRead?: Source;
  /** The etag of a download whose render must be retried. No etag is stored then, so that any replica retries it. */
  #retryEtag?: string;
  #stored?: { source?: Source; revision?: string; retryEtag?: string };

  constructor(
    readonly repository: RepositorySettings,
    private readonly options: Options,
  ) {
    const { settings, loadRepository } = options;
    this.#parser = new RepositoryParser(
      {
        name: repository.name,
        overlays: repository.overlays,
        estates: settings.estates.map(({ name }) => name),
        redactPatterns: settings.redactPatterns,
      },
      path => loadRepository.linkTo(repository, path),
    );
  }

  /** Returns undefined if the stored content is still current. */
  async read(
    signal: AbortSignal,
  ): Promise<{ content: RepositoryContent; etag?: string } | undefined> {
    const { repository } = this;
    const head = await this.#head();
    const storedRevision = await this.#revision();
    if ('url' in repository) {
      const retryEtag =
        this.#parser.retry === 'later' ? this.#stored?.retryEtag : undefined;
      const etag = this.#stored && (head?.etag ?? retryEtag);
      const loaded = await this.options.loadRepository.load(repository, {
        etag,
        signal,
      });
      if (!loaded) return undefined;
      requireFiles(loaded.files);
      const parsed = await this.#parser.parseFiles(loaded.files, signal);
      const read = await this.#withLastGood(
        await this.#withHistory(parsed, loaded.etag),
      );
      const isFinal = this.#parser.retry === 'none';
      this.#retryEtag = isFinal ? undefined : read.etag;
      return isFinal ? read : { content: read.content };
    }

    const { path, exclude } = repository;
    const parsed = await this.#parser.parseFolder(path, exclude, signal);
    requireFiles(parsed.files);
    // A commit can change the history without changing any file.
    const read = await this.#withHistory(parsed);
    signal.throwIfAborted();
    const histories = JSON.stringify(read.content.pinHistories);
    this.#lastRead = { content: parsed.content, histories };
    const { source, revision } = this.#stored ?? {};
    const isStored =
      source?.content === parsed.content &&
      source.histories === histories &&
      // Another replica may have stored something else since.
      revision === storedRevision;
    return isStored ? undefined : this.#withLastGood(read);
  }

  /** Notes that the database now holds what `read` gave. */
  async confirmStored(): Promise<void> {
    const revision = await this.#revision();
    this.#stored = {
      source: this.#lastRead,
      revision,
      retryEtag: this.#retryEtag,
    };
  }

  #revision() {
    return this.options.stores.revisions.of(
      `repository ${this.repository.name}`,
    );
  }

  async #head() {
    const heads = await this.options.stores.repositories.heads();
    return heads.find(({ name }) => name === this.repository.name);
  }

  #withHistory({ content, files }: ParsedRepository, etag?: string) {
    const { pinHistories } = this.options;
    return pinHistories.addTo(content, this.repository, { files, etag });
  }

  async #withLastGood(read: { content: RepositoryContent; etag?: string }) {
    const before =
      read.content.unreadKinds.length > 0
        ? await this.options.stores.repositories.load(this.repository.name)
        : undefined;
    const content = withLastGoodDefinitions(read.content, before?.content);
    return { ...read, content };
  }
}
