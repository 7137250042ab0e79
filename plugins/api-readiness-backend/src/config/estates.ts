import path from 'node:path';
import type { Config } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import {
  gitProviderSchema,
  type GitProvider,
} from 'backstage-plugin-api-readiness-common/internal';
import { allowKeys, chooseOne, invalid, readUrl, resolvePath } from './reading';

export type LiveEstateSettings = { name: string } & (
  | { cluster: string }
  | { kubeconfig: { path?: string; context?: string } }
  | { inCluster: true }
);
type EstateSource = LiveEstateSettings | { name: string; snapshot: string };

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
  requests?: RequestTarget;
};

function readRequestTarget(
  config: Config,
  key: string,
  integrations: ScmIntegrations,
  needsUserToken: boolean,
): RequestTarget {
  allowKeys(config, key, ['url', 'path', 'branch']);
  const url = new URL(readUrl(config, key, 'url'));
  const provider = gitProviderSchema.safeParse(
    integrations.byHost(url.host)?.type,
  ).data;
  if (!provider)
    throw invalid(
      `${key}.url`,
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
      `${key}.url`,
      "it must be the repository's own address. Give the branch and the path beside it.",
    );
  }
  const folder = path.posix.normalize(
    (config.getOptionalString('path') ?? '.').replace(/^\/+/, ''),
  );
  if (folder.split('/')[0] === '..')
    throw invalid(`${key}.path`, 'it must stay inside the repository.');
  const repoUrl = `${url.host}?${new URLSearchParams({ owner: owners.join('/'), repo })}`;
  return {
    provider,
    url: `${url.origin}/${[...owners, repo].join('/')}`,
    needsUserToken,
    repoUrl,
    path: folder,
    branch: config.getOptionalString('branch'),
  };
}

export function readEstate(
  config: Config,
  key: string,
  integrations: ScmIntegrations,
  needsUserToken: boolean,
): EstateSettings {
  const source = readEstateSource(config, key);
  const dryRun = config.getOptionalBoolean('dryRun') ?? false;
  if (dryRun && 'snapshot' in source)
    throw invalid(
      `${key}.dryRun`,
      'a snapshot cannot be asked. Give the estate a live source.',
    );
  const requests = config.getOptionalConfig('requests');
  return {
    ...source,
    dryRun,
    formerNames: config.getOptionalStringArray('formerNames'),
    requests:
      requests &&
      readRequestTarget(
        requests,
        `${key}.requests`,
        integrations,
        needsUserToken,
      ),
  };
}

function readEstateSource(config: Config, key: string): EstateSource {
  const sources = ['cluster', 'kubeconfig', 'inCluster', 'snapshot'];
  allowKeys(config, key, [
    'name',
    ...sources,
    'dryRun',
    'requests',
    'formerNames',
  ]);
  const name = config.getString('name');
  const source = chooseOne(config, key, sources);
  if (source === 'cluster')
    return { name, cluster: config.getString('cluster') };
  if (source === 'snapshot')
    return { name, snapshot: resolvePath(config.getString('snapshot')) };
  if (source === 'inCluster') return { name, inCluster: true };

  const kubeconfig = config.getConfig('kubeconfig');
  allowKeys(kubeconfig, `${key}.kubeconfig`, ['path', 'context']);
  const file = kubeconfig.getOptionalString('path');
  return {
    name,
    kubeconfig: {
      path: file && resolvePath(file),
      context: kubeconfig.getOptionalString('context'),
    },
  };
}
