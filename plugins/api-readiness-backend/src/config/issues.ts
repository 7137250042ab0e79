import type { ScmIntegrations } from '@backstage/integration';
import { invalid } from './fields';
import type { ParsedConfig } from './schema';

export interface IssueSourceSettings {
  name: string;
  url: string;
  owner: string;
  repo: string;
  labels: string[];
}

export function toIssueSource(
  { url, name, labels }: ParsedConfig['issues'][number],
  index: number,
  integrations: ScmIntegrations,
): IssueSourceSettings {
  const key = ['issues', index, 'url'];
  const { host, origin, pathname } = new URL(url);
  if (!integrations.github.byHost(host)?.config.apiBaseUrl)
    throw invalid(
      key,
      `${host} is not the host of a GitHub integration with an apiBaseUrl.`,
    );
  const [, owner, repo] =
    /^\/([\w.-]+)\/([\w.-]+?)(?:\.git|\/issues)?\/?$/.exec(pathname) ?? [];
  if (!repo) throw invalid(key, "it must be the repository's root URL.");
  return {
    name: name ?? `${owner}/${repo}/issues`,
    url: `${origin}/${owner}/${repo}`,
    owner,
    repo,
    labels,
  };
}
