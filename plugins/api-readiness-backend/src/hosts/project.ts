import {
  getGitLabIntegrationRelativePath,
  type ScmIntegrations,
} from '@backstage/integration';

/** A repository on GitHub or GitLab. */
export interface HostProject {
  type: 'github' | 'gitlab';
  hostName: string;
  apiBaseUrl: string;
  webUrl: string;
  /** Such as `acme/gitops`. */
  name: string;
  /** The branch that its URL names. */
  branch?: string;
  /** The folder that its URL names: empty, or ending in a slash. */
  folder: string;
}

export const encodePath = (path: string) =>
  path.split('/').map(encodeURIComponent).join('/');

/** Undefined unless the URL is a repository or a folder on a GitHub or GitLab integration. */
export function parseProject(
  url: string,
  integrations: ScmIntegrations,
): HostProject | undefined {
  const github = integrations.github.byUrl(url)?.config;
  const gitlab = integrations.gitlab.byUrl(url)?.config;
  const apiBaseUrl = (github ?? gitlab)?.apiBaseUrl;
  const { origin, pathname } = new URL(url);
  const root = gitlab ? getGitLabIntegrationRelativePath(gitlab) : '';
  const [, name, branch, folder = ''] =
    /^\/([^/]+\/.+?)(?:\.git)?(?:(?:\/-)?\/(?:tree|blob)\/([^/]+)(?:\/(.+?))?)?\/?$/.exec(
      pathname.slice(root.length),
    ) ?? [];
  if (!apiBaseUrl || !name || (github ? /\/.*\// : /\/-\//).test(name))
    return undefined;
  return {
    type: github ? 'github' : 'gitlab',
    hostName: github ? 'GitHub' : 'GitLab',
    apiBaseUrl,
    webUrl: `${origin}${root}/${name}`,
    name,
    branch: branch && decodeURIComponent(branch),
    folder: folder && `${decodeURIComponent(folder)}/`,
  };
}

/** @param path - A branch or a commit, followed by a path, such as `main/apis`. */
export const pageOf = (
  { type, webUrl }: HostProject,
  view: 'tree' | 'blob',
  path: string,
) => `${webUrl}${type === 'gitlab' ? '/-' : ''}/${view}/${encodePath(path)}`;
