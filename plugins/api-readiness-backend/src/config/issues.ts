import type { Config } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import { allowKeys, invalid, readUrl } from './reading';

export interface IssueSourceSettings {
  name: string;
  url: string;
  owner: string;
  repo: string;
  apiBaseUrl: string;
  labels: string[];
}

export function readIssueSource(
  config: Config,
  key: string,
  integrations: ScmIntegrations,
): IssueSourceSettings {
  allowKeys(config, key, ['url', 'labels', 'name']);
  const url = new URL(readUrl(config, key, 'url'));
  const apiBaseUrl = integrations.github.byHost(url.host)?.config.apiBaseUrl;
  if (!apiBaseUrl)
    throw invalid(
      `${key}.url`,
      `${url.host} is not the host of a GitHub integration with an apiBaseUrl.`,
    );
  const [, owner, repo] =
    /^\/([\w.-]+)\/([\w.-]+?)(?:\.git|\/issues)?\/?$/.exec(url.pathname) ?? [];
  if (!repo)
    throw invalid(`${key}.url`, "it must be the repository's own address.");
  const labels = config.getOptionalStringArray('labels') ?? [];
  if (labels.length === 0)
    throw invalid(`${key}.labels`, 'give at least one label.');
  const name = config.getOptionalString('name') ?? `${owner}/${repo}/issues`;
  return {
    name,
    url: `${url.origin}/${owner}/${repo}`,
    owner,
    repo,
    apiBaseUrl,
    labels,
  };
}
