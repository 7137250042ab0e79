import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {
  readSchedulerServiceTaskScheduleDefinitionFromConfig,
  type SchedulerServiceTaskScheduleDefinition,
} from '@backstage/backend-plugin-api';
import type { Config } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import {
  createRedactor,
  didYouMean,
  errorMessage,
  type Redactor,
} from 'api-readiness-engine';
import {
  gitProviderSchema,
  type GitProvider,
} from 'backstage-plugin-api-readiness-common';

export type RepositorySettings = { name: string; exclude: string[] } & (
  { url: string } | { path: string; sourceUrl?: string }
);

export type LiveEstateSettings = { name: string } & (
  | { cluster: string }
  | { kubeconfig: { path?: string; context?: string } }
  | { inCluster: true }
);
type EstateSource = LiveEstateSettings | { name: string; snapshot: string };

export interface RequestTarget {
  provider: GitProvider;
  /** In the form that the scaffolder's publish actions take. */
  repoUrl: string;
  path: string;
  branch?: string;
}

export type EstateSettings = EstateSource & {
  dryRun: boolean;
  requests?: RequestTarget;
};

export interface Settings {
  repositories: RepositorySettings[];
  estates: EstateSettings[];
  redact: Redactor;
  schedule: SchedulerServiceTaskScheduleDefinition;
}

const ROOT = 'apiReadiness';
const DEFAULT_SCHEDULE = { frequency: { minutes: 1 }, timeout: { minutes: 5 } };

function invalid(key: string, problem: string): Error {
  return new Error(`Invalid config at '${key}': ${problem}`);
}

/** A misspelt key would otherwise be ignored, and its estate or exclusion with it. */
function allowKeys(config: Config, key: string, allowed: string[]): void {
  const unknown = config.keys().find(name => !allowed.includes(name));
  if (unknown)
    throw invalid(
      `${key}.${unknown}`,
      `unknown key.${didYouMean(unknown, allowed)}`,
    );
}

function chooseOne(config: Config, key: string, choices: string[]): string {
  const given = choices.filter(name =>
    name === 'inCluster' ? config.getOptionalBoolean(name) : config.has(name),
  );
  if (given.length !== 1)
    throw invalid(key, `give exactly one of ${choices.join(', ')}.`);
  return given[0];
}

/** `yarn start` runs the backend in packages/backend, and an image runs it beside app-config.yaml. */
function resolvePath(written: string): string {
  const expanded = written.replace(/^~(?=\/)/, os.homedir());
  if (fs.existsSync(expanded)) return path.resolve(expanded);
  const workspace = path.resolve('../..');
  return fs.existsSync(path.join(workspace, 'app-config.yaml')) &&
    !expanded.startsWith('..')
    ? path.resolve(workspace, expanded)
    : path.resolve(expanded);
}

function readUrl(config: Config, key: string, name: string): string {
  const url = URL.parse(config.getString(name));
  if (!url || !/^https?:$/.test(url.protocol))
    throw invalid(`${key}.${name}`, 'it must be an http or https URL.');
  if (url.username || url.password)
    throw invalid(
      `${key}.${name}`,
      "credentials belong in Backstage's integrations, not in the URL.",
    );
  return url.href;
}

function readRepository(config: Config, key: string): RepositorySettings {
  allowKeys(config, key, ['url', 'path', 'name', 'exclude', 'sourceUrl']);
  const name = config.getOptionalString('name');
  const exclude = config.getOptionalStringArray('exclude') ?? [];
  if (chooseOne(config, key, ['url', 'path']) === 'url') {
    const url = readUrl(config, key, 'url');
    return {
      name:
        name ??
        new URL(url).pathname
          .replace(/(?:\/-)?\/tree\/[^/]+/, '')
          .replace(/^\/|\/$/g, ''),
      exclude,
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
    path: folder,
    sourceUrl,
  };
}

function readRepositories(configs: Config[]): RepositorySettings[] {
  const repositories = configs.map((config, index) =>
    readRepository(config, `${ROOT}.repositories[${index}]`),
  );
  // Two folders may end alike. Each then goes by its whole path.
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

function readRequestTarget(
  config: Config,
  key: string,
  integrations: ScmIntegrations,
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
    repoUrl,
    path: folder,
    branch: config.getOptionalString('branch'),
  };
}

function readEstate(
  config: Config,
  key: string,
  integrations: ScmIntegrations,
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
    requests:
      requests && readRequestTarget(requests, `${key}.requests`, integrations),
  };
}

function readEstateSource(config: Config, key: string): EstateSource {
  const sources = ['cluster', 'kubeconfig', 'inCluster', 'snapshot'];
  allowKeys(config, key, ['name', ...sources, 'dryRun', 'requests']);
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

function withUniqueNames<T extends { name: string }>(
  list: string,
  entries: T[],
): T[] {
  entries.forEach(({ name }, index) => {
    const first = entries.findIndex(
      other => other.name.toLowerCase() === name.toLowerCase(),
    );
    if (first < index)
      throw invalid(
        `${ROOT}.${list}[${index}].name`,
        `"${name}" is already the name of ${list}[${first}].`,
      );
  });
  return entries;
}

function readRedactor(patterns: string[]): Redactor {
  patterns.forEach((pattern, index) => {
    try {
      createRedactor([pattern]);
    } catch (error) {
      throw invalid(`${ROOT}.redact[${index}]`, errorMessage(error));
    }
  });
  return createRedactor(patterns);
}

/** @throws Error that names the key, if the config is wrong. */
export function readSettings(rootConfig: Config): Settings {
  const config = rootConfig.getOptionalConfig(ROOT);
  // Each module of the plugin has a key of its own here.
  if (config)
    allowKeys(config, ROOT, [
      'repositories',
      'estates',
      'redact',
      'schedule',
      'catalog',
    ]);
  const schedule = config?.getOptionalConfig('schedule');
  const integrations = ScmIntegrations.fromConfig(rootConfig);
  return {
    repositories: withUniqueNames(
      'repositories',
      readRepositories(config?.getOptionalConfigArray('repositories') ?? []),
    ),
    estates: withUniqueNames(
      'estates',
      (config?.getOptionalConfigArray('estates') ?? []).map((estate, index) =>
        readEstate(estate, `${ROOT}.estates[${index}]`, integrations),
      ),
    ),
    redact: readRedactor(config?.getOptionalStringArray('redact') ?? []),
    schedule: schedule
      ? readSchedulerServiceTaskScheduleDefinitionFromConfig(schedule)
      : DEFAULT_SCHEDULE,
  };
}
