import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { ActionRefusal } from 'api-readiness-engine';
import type { Location } from 'backstage-plugin-api-readiness-common';
import type { RepositorySettings } from '../../config/repositories';
import type { Settings } from '../../config/settings';
import type { HostClient } from '../../hosts/HostClient';
import type { HostRepository } from '../../hosts/HostRepository';
import type { RepositoryLoader } from '../../hosts/loadRepository';

const READ_TIMEOUT = 30_000;

export interface PlatformFile {
  /** With its byte order mark and line ends. Undefined if there is no such file. */
  text?: string;
  /** Absent if no pull request can be opened. */
  host?: { repository: HostRepository; revision: string | null };
  /** Where the repository is in its checkout: empty, or ending in a slash. */
  folder: string;
}

function decode(
  bytes: Uint8Array | undefined,
  path: string,
): string | undefined {
  try {
    return (
      bytes &&
      new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
    );
  } catch {
    throw new ActionRefusal(
      'file',
      `${path} is not UTF-8. Save it as UTF-8, or make this change in Git.`,
    );
  }
}

async function folderInCheckout(path: string): Promise<string> {
  const folder = await realpath(path);
  let top = folder;
  while (!existsSync(join(top, '.git'))) {
    if (top === dirname(top)) return '';
    top = dirname(top);
  }
  return top === folder ? '' : `${relative(top, folder).replaceAll(sep, '/')}/`;
}

/** Reads the current text of a file in a platform repository. The database holds only parsed content. */
export class PlatformFiles {
  constructor(
    private readonly settings: Settings,
    private readonly hosts: HostClient,
    private readonly loader: RepositoryLoader,
  ) {}

  /** @throws ActionRefusal or HostError */
  async read({ repository: name, path }: Location): Promise<PlatformFile> {
    const settings = this.settings.repositories.find(one => one.name === name);
    if (!settings)
      throw new ActionRefusal(
        'file',
        `${name} is not a repository. Make this change in the record's own source.`,
      );
    const project =
      'url' in settings && (await this.hosts.locate(settings.url));
    if (project) {
      const repository = this.hosts.repositoryAt(settings.url);
      const file = await repository.readFile(path);
      return {
        text: decode(file?.bytes, path),
        host: { repository, revision: file?.revision ?? null },
        folder: project.folder,
      };
    }
    const file = await this.#load(settings, path);
    if (file && 'refusal' in file)
      throw new ActionRefusal('file', `${path}: ${file.refusal}`);
    return {
      text: decode(file?.bytes, path),
      folder: 'path' in settings ? await folderInCheckout(settings.path) : '',
    };
  }

  async #load(repository: RepositorySettings, only: string) {
    try {
      const signal = AbortSignal.timeout(READ_TIMEOUT);
      const loaded = await this.loader.load(repository, { signal, only });
      return loaded?.files.find(file => file.path === only);
    } catch {
      // The error itself needs details.read, and the overview shows it.
      throw new ActionRefusal(
        'host',
        `${repository.name} cannot be read now. The overview says why.`,
      );
    }
  }
}
