import path from 'node:path';
import type { Config } from '@backstage/config';
import type { EstateOverlay } from 'api-readiness-engine/internal';
import { allowKeys, chooseOne, readUrl, resolvePath, ROOT } from './reading';

export type RepositorySettings = {
  name: string;
  exclude: string[];
  overlays?: EstateOverlay[];
} & ({ url: string } | { path: string; sourceUrl?: string });

function readRepository(config: Config, key: string): RepositorySettings {
  allowKeys(config, key, [
    'url',
    'path',
    'name',
    'exclude',
    'overlays',
    'sourceUrl',
  ]);
  const name = config.getOptionalString('name');
  const exclude = config.getOptionalStringArray('exclude') ?? [];
  const overlays = config
    .getOptionalConfigArray('overlays')
    ?.map((overlay, index) => {
      allowKeys(overlay, `${key}.overlays[${index}]`, ['estate', 'path']);
      return {
        estate: overlay.getString('estate'),
        path: overlay.getString('path'),
      };
    });
  if (chooseOne(config, key, ['url', 'path']) === 'url') {
    const url = readUrl(config, key, 'url');
    return {
      name:
        name ??
        new URL(url).pathname
          .replace(/(?:\/-)?\/tree\/[^/]+/, '')
          .replace(/^\/|\/$/g, ''),
      exclude,
      overlays,
      url,
    };
  }
  const folder = resolvePath(config.getString('path'));
  const sourceUrl = config.has('sourceUrl')
    ? readUrl(config, key, 'sourceUrl')
    : undefined;
  return {
    name: name ?? path.basename(folder),
    exclude,
    overlays,
    path: folder,
    sourceUrl,
  };
}

export function readRepositories(configs: Config[]): RepositorySettings[] {
  const repositories = configs.map((config, index) =>
    readRepository(config, `${ROOT}.repositories[${index}]`),
  );
  // Repositories whose default names collide are named by their whole path or URL.
  return repositories.map((repository, index) => {
    const isShared =
      !configs[index].has('name') &&
      repositories.some(
        other => other !== repository && other.name === repository.name,
      );
    return isShared
      ? {
          ...repository,
          name: 'url' in repository ? repository.url : repository.path,
        }
      : repository;
  });
}
