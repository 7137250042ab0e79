import type { UrlReaderService } from '@backstage/backend-plugin-api';
import {
  errorMessage,
  FileSelector,
  loadDirectory,
  yieldToEventLoop,
  type SourceFile,
} from 'api-readiness-engine';
import type { RepositorySettings } from '../config/repositories';
import type { HostClient } from './HostClient';
import { encodePath, pageOf, parseProject } from './project';

export interface RepositoryLoader {
  /** Returns undefined when the repository still has this etag. With `only`, no other file is loaded. */
  load(
    repository: RepositorySettings,
    options: { etag?: string; signal?: AbortSignal; only?: string },
  ): Promise<{ files: SourceFile[]; etag?: string } | undefined>;
  /** The page of a file, if the repository has a URL. */
  linkTo(repository: RepositorySettings, path: string): string | undefined;
}

function asFolder(base: string): string {
  const url = new URL(base);
  // GitHub and GitLab add these to the address bar.
  url.searchParams.delete('ref_type');
  url.searchParams.delete('tab');
  // Azure DevOps keeps the path in the query.
  if (!url.search) url.pathname = url.pathname.replace(/\/?$/, '/');
  return url.href;
}

export function createRepositoryLoader(
  reader: UrlReaderService,
  hosts: HostClient,
): RepositoryLoader {
  const { integrations } = hosts;
  const linkTo: RepositoryLoader['linkTo'] = (repository, path) => {
    const base = 'url' in repository ? repository.url : repository.sourceUrl;
    if (!base) return undefined;
    const project = parseProject(base, integrations);
    // A repository's own URL names no branch, and a link to a file needs one.
    const folder =
      project && !project.branch ? pageOf(project, 'tree', 'HEAD') : base;
    return integrations.resolveUrl({
      url: `./${encodePath(path)}`,
      base: asFolder(folder),
    });
  };

  /** Backstage's readers end a branch's name at its first slash, so such a branch is read by its commit. */
  async function readableUrl(url: string, signal?: AbortSignal) {
    const project = await hosts.locate(url, { signal });
    if (!project?.branch?.includes('/')) return url;
    const commit = await hosts.api(project, { signal }).headOf(project.branch);
    if (!commit)
      throw new Error(`${project.name} has no branch ${project.branch}`);
    return pageOf(project, 'tree', `${commit}/${project.folder}`.slice(0, -1));
  }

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
      const url = await readableUrl(repository.url, signal);
      const tree = await reader.readTree(url, {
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
      if (/\/status\?.*, 403 Forbidden$/.test(errorMessage(error)))
        throw new Error(
          'GitHub refused to give the status of the commit. The token needs "Commit statuses: read", unless it has hit a rate limit.',
        );
      throw error;
    }
  };
  return { load, linkTo };
}
