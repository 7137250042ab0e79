import { posix } from 'node:path';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';

import type { HostApi, TreeEntry } from './hostApi';
import { HostError } from './HostError';

export const isFile = ({ mode }: TreeEntry): boolean => mode.startsWith('100');

/** @throws HostError if the path is a link or a folder. */
export async function findFile(api: HostApi, commit: string, path: string) {
  const { dir, base } = posix.parse(path);
  const entries = await api.entries(commit, dir);
  const entry = entries.find(({ name }) => name === base);
  if (!entry || isFile(entry)) return entry;
  throw new HostError(
    `${path} is a link or a folder, and not a file`,
    false,
    nextStep('Requester', 'make this change in Git.'),
  );
}

export const readFile = async (api: HostApi, commit: string, path: string) =>
  (await findFile(api, commit, path)) ? api.file({ commit, path }) : null;
