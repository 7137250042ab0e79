import {
  HistoryError,
  openCheckoutHistory,
  readPinHistories,
  type HistorySource,
  type PinHistories,
  type Redactor,
  type RepositoryContent,
  type SourceFile,
} from 'api-readiness-engine';
import type { RepositorySettings } from '../config/repositories';
import type { RepositoryStore } from '../state/RepositoryStore';
import type { HostClient } from '../hosts/HostClient';
import { createAnswerCache, HostHistory } from '../hosts/HostHistory';

/** Reads the history of each repository's pins, once for each new commit. */
export class PinHistoryReader {
  readonly #known = new Map<string, PinHistories>();
  readonly #answers = createAnswerCache();

  constructor(
    private readonly hosts: HostClient,
    private readonly store: Pick<RepositoryStore, 'load'>,
    private readonly redact: Redactor,
  ) {}

  /** The result has no etag while the history is incomplete, so that the next run goes on with it. */
  async addTo(
    content: RepositoryContent,
    repository: RepositorySettings,
    { files, etag }: { files: SourceFile[]; etag?: string },
  ): Promise<{ content: RepositoryContent; etag?: string }> {
    const { name } = repository;
    // If the read fails, use the stored history. It has no `head`, so it is never reused as a cache.
    const known = this.#known.get(name) ?? {
      histories: (await this.store.load(name)).content?.pinHistories ?? [],
    };
    const read = await readPinHistories({
      pins: content.pins,
      files,
      redact: this.redact,
      known,
      open: signal => this.#open(repository, etag, signal),
    });
    this.#known.set(name, read);
    return {
      content: { ...content, pinHistories: read.histories },
      etag: read.shouldRetry ? undefined : etag,
    };
  }

  async #open(
    repository: RepositorySettings,
    etag: string | undefined,
    signal: AbortSignal,
  ): Promise<HistorySource> {
    if ('path' in repository) {
      const { path, sourceUrl } = repository;
      return openCheckoutHistory(path, { sourceUrl, signal });
    }
    const project = await this.hosts.locate(repository.url, { signal });
    // Backstage's readers for both hosts give the commit that they read as the etag.
    if (!project || !etag)
      throw new HistoryError(
        'history is read only from GitHub and GitLab',
        'give the repository as the "path" of a full clone.',
      );
    const api = this.hosts.api(project, { signal });
    return new HostHistory(etag, project, api, this.#answers);
  }
}
