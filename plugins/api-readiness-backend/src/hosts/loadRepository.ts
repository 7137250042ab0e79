import type { UrlReaderService } from '@backstage/backend-plugin-api';
import type { ScmIntegrations } from '@backstage/integration';
import {
  FileSelector,
  loadDirectory,
  yieldToEventLoop,
  type SourceFile,
} from 'api-readiness-engine/internal';
import type { RepositorySettings } from '../config/repositories';

export interface RepositoryLoader {
  /** Returns undefined when the repository still has this etag. With `only`, no other file is loaded. */
  load(
    repository: RepositorySettings,
    options: { etag?: string; signal?: AbortSignal; only?: string },
  ): Promise<{ files: SourceFile[]; etag?: string } | undefined>;
  /** The page of a file, if the repository has a URL. */
  linkTo(repository: RepositorySettings, path: string): string | undefined;
}

const encodePath = (path: string) =>
  path.split('/').map(encodeURIComponent).join('/');

function asFolder(base: string): string {
  const url = new URL(base);
  // Azure DevOps keeps the path in the query.
  if (!url.search) url.pathname = url.pathname.replace(/\/?$/, '/');
  return url.href;
}

export function createRepositoryLoader(
  reader: UrlReaderService,
  integrations: ScmIntegrations,
): RepositoryLoader {
  const linkTo: RepositoryLoader['linkTo'] = (repository, path) => {
    const base = 'url' in repository ? repository.url : repository.sourceUrl;
    if (!base) return undefined;
    // A GitHub repository's root URL names no branch, and a link to a file needs one.
    const isHome =
      integrations.github.byUrl(base) &&
      /^\/[^/]+\/[^/]+\/?$/.test(new URL(base).pathname);
    return integrations.resolveUrl({
      url: `./${encodePath(path)}`,
      base: isHome ? `${asFolder(base)}tree/HEAD/` : asFolder(base),
    });
  };

  const load: RepositoryLoader['load'] = async (
    repository,
    { etag, signal, only },
  ) => {
    if ('path' in repository) {
      const { path, exclude } = repository;
      return { files: await loadDirectory(path, exclude, { only }) };
    }

    const selector = new FileSelector(repository.exclude);
    const files: SourceFile[] = [];
    let overLimit: unknown;
    // Called while the archive streams in, so that a refused file is never held.
    function filter(path: string, info?: { size: number }): boolean {
      if (only !== undefined && path !== only) return false;
      if (overLimit || !selector.wants(path)) return false;
      try {
        const refusal = selector.admit(path, info?.size ?? 0);
        if (refusal) files.push({ path, refusal });
        return !refusal;
      } catch (error) {
        overLimit = error;
        return false;
      }
    }

    try {
      const tree = await reader.readTree(repository.url, {
        etag,
        signal,
        filter,
      });
      for (const file of await tree.files()) {
        files.push({ path: file.path, bytes: await file.content() });
        await yieldToEventLoop();
      }
      if (overLimit) throw overLimit;
      return { files, etag: tree.etag };
    } catch (error) {
      if ((error as Error).name === 'NotModifiedError') return undefined;
      throw error;
    }
  };
  return { load, linkTo };
}
