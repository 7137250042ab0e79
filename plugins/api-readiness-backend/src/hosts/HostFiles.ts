import { posix } from 'node:path';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';

import type { HostApi, TreeEntry } from './hostApi';
import { HostError } from './HostError';

export const isFile = ({ mode }: TreeEntry): boolean => mode.startsWith('100');

/** Reads files at a commit. Paths start at the repository's top. */
export class HostFiles {
  constructor(private readonly api: HostApi) {}

  async entry(commit: string, path: string): Promise<TreeEntry | undefined> {
    const { dir, base } = posix.parse(path);
    const entries = await this.api.entries(commit, dir);
    const entry = entries.find(({ name }) => name === base);
    if (!entry || isFile(entry)) return entry;
    throw new HostError(
      `${path} is a link or a folder, and not a file`,
      false,
      nextStep('Requester', 'make this change in Git.'),
    );
  }

  async read(commit: string, path: string): Promise<Buffer | null> {
    const entry = await this.entry(commit, path);
    return entry ? this.api.blob(entry.id) : null;
  }
}
