import path from 'node:path';
import type { EstateOverlay } from 'api-readiness-engine';
import type { ParsedConfig } from './schema';

export type RepositorySettings = {
  name: string;
  exclude: string[];
  overlays?: EstateOverlay[];
} & ({ url: string } | { path: string; sourceUrl?: string });

type Entry = ParsedConfig['repositories'][number];

const shortName = ({ name, url, path: folder = '' }: Entry) =>
  name ??
  (url
    ? new URL(url).pathname
        .replace(/(?:\/-)?\/tree\/[^/]+/, '')
        .replace(/^\/|\/$/g, '')
    : path.basename(folder));

export const toRepositories = (entries: Entry[]): RepositorySettings[] =>
  entries.map(entry => {
    const { url, path: folder = '', sourceUrl, exclude, overlays } = entry;
    // Repositories whose default names collide are named by their whole path or URL.
    const isShared = entries.some(
      other => other !== entry && shortName(other) === shortName(entry),
    );
    const name = isShared ? (entry.name ?? url ?? folder) : shortName(entry);
    const source = url ? { url } : { path: folder, sourceUrl };
    return { name, exclude, overlays, ...source };
  });
