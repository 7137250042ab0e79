import path from 'node:path';
import type { ScmIntegrations } from '@backstage/integration';
import {
  gitProviderSchema,
  type GitProvider,
} from 'backstage-plugin-api-readiness-common/internal';
import { invalid } from './fields';
import type { ParsedConfig } from './schema';

export type LiveEstateSettings = { name: string } & (
  | { cluster: string }
  | { kubeconfig: { path?: string; context?: string } }
  | { inCluster: true }
);
export type EstateSource =
  LiveEstateSettings | { name: string; snapshot: string };

interface RequestTarget {
  provider: GitProvider;
  url: string;
  /** Pull requests are opened only with the user's own token. */
  needsUserToken: boolean;
  /** In the form that the scaffolder's publish actions take. */
  repoUrl: string;
  path: string;
  branch?: string;
}

export type EstateSettings = EstateSource & {
  dryRun: boolean;
  formerNames?: string[];
  /** What Argo CD may call it, besides its name and its server's URL. */
  destinations: string[];
  requests?: RequestTarget;
};

type Entry = ParsedConfig['estates'][number];

function toRequestTarget(
  requests: NonNullable<Entry['requests']>,
  key: PropertyKey[],
  integrations: ScmIntegrations,
  needsUserToken: boolean,
): RequestTarget {
  const url = new URL(requests.url);
  const provider = gitProviderSchema.safeParse(
    integrations.byHost(url.host)?.type,
  ).data;
  if (!provider)
    throw invalid(
      [...key, 'url'],
      `${url.host} is not the host of a GitHub or GitLab integration.`,
    );
  const owners = url.pathname
    .replace(/\.git\/?$/, '')
    .split('/')
    .filter(Boolean);
  const repo = owners.pop();
  if (
    !repo ||
    owners.length === 0 ||
    owners.includes('-') ||
    (provider === 'github' && owners.length > 1)
  ) {
    throw invalid(
      [...key, 'url'],
      "it must be the repository's root URL. Put the branch in `branch`, and the folder in `path`.",
    );
  }
  const folder = path.posix.normalize(requests.path.replace(/^\/+/, ''));
  if (folder.split('/')[0] === '..')
    throw invalid([...key, 'path'], 'it must stay inside the repository.');
  const repoUrl = `${url.host}?${new URLSearchParams({ owner: owners.join('/'), repo })}`;
  return {
    provider,
    url: `${url.origin}/${[...owners, repo].join('/')}`,
    needsUserToken,
    repoUrl,
    path: folder,
    branch: requests.branch,
  };
}

export function sourceOf({
  name,
  cluster,
  kubeconfig,
  snapshot,
}: ParsedConfig['hubs'][number]): EstateSource {
  if (cluster) return { name, cluster };
  if (kubeconfig) return { name, kubeconfig };
  return snapshot ? { name, snapshot } : { name, inCluster: true };
}

export function toEstate(
  entry: Entry,
  index: number,
  integrations: ScmIntegrations,
  needsUserToken: boolean,
): EstateSettings {
  const { dryRun, formerNames, destinations, cluster, requests } = entry;
  const key = ['estates', index, 'requests'];
  return {
    ...sourceOf(entry),
    dryRun,
    formerNames,
    destinations: destinations ?? (cluster ? [cluster] : []),
    requests:
      requests && toRequestTarget(requests, key, integrations, needsUserToken),
  };
}
