import type { ScmIntegrations } from '@backstage/integration';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { LRUCache } from 'lru-cache';
import { githubApi } from './github/githubApi';
import { createOctokit, type GitHubClient } from './github/octokit';
import { gitlabApi } from './gitlab/gitlabApi';
import type { HostApi, Send } from './hostApi';
import { HostError, OPERATOR } from './HostError';
import { HostRepository } from './HostRepository';
import { parseProject, type HostProject } from './project';
import { Transport, type SendOptions } from './Transport';

const APIS = { github: githubApi, gitlab: gitlabApi };

/** Calls GitHub and GitLab, with the credentials of the portal's integrations or of a user. */
export class HostClient {
  readonly #transport: Transport;
  readonly #located = new LRUCache<string, HostProject>({
    max: 1000,
    ttl: 10 * 60_000,
  });

  constructor(readonly integrations: ScmIntegrations) {
    this.#transport = new Transport(integrations);
  }

  /** As `parseProject`, but asks the host where the URL's branch ends and its folder starts. */
  async locate(
    url: string,
    options: SendOptions = {},
  ): Promise<HostProject | undefined> {
    const project =
      this.#located.get(url) ?? parseProject(url, this.integrations);
    if (!project?.folder || this.#located.has(url)) return project;
    const api = this.api(project, options);
    const parts = `${project.branch}/${project.folder}`.split('/');
    let found: HostProject | undefined;
    // Git cannot have both `release` and `release/1`, so the first match is the only one.
    for (let end = 1; !found && end < parts.length; end++) {
      const branch = parts.slice(0, end).join('/');
      if (await api.headOf(branch))
        found = { ...project, branch, folder: parts.slice(end).join('/') };
    }
    // The URL names a tag or a commit, unless the repository cannot be read at all.
    if (!found) await api.defaultBranch();
    this.#located.set(url, found ?? project);
    return found ?? project;
  }

  api(project: HostProject, options: SendOptions): HostApi {
    return APIS[project.type](project, this.#send(project, options));
  }

  /** An Octokit client for background reads of GitHub-only data, such as issues. */
  octokit(url: string, signal: AbortSignal): GitHubClient {
    const project = this.#projectAt(url);
    return createOctokit(project, this.#send(project, { signal }), true);
  }

  /**
   * The branch is the given one, else the one in the URL, else the repository's default.
   *
   * @throws HostError unless an integration for GitHub or GitLab has the URL's host.
   */
  repositoryAt(
    url: string,
    { branch, token }: { branch?: string; token?: string } = {},
  ): HostRepository {
    const project = this.#projectAt(url);
    return new HostRepository(
      async () => {
        const located = (await this.locate(url, { token })) ?? project;
        return { ...located, branch: branch ?? located.branch };
      },
      options => this.api(project, { ...options, token }),
    );
  }

  #projectAt(url: string): HostProject {
    const project = parseProject(url, this.integrations);
    if (project) return project;
    throw new HostError(
      `no integration for GitHub or GitLab has this repository on ${new URL(url).host}`,
      false,
      nextStep(OPERATOR, "add its host to the portal's integrations."),
    );
  }

  #send(project: HostProject, options: SendOptions): Send {
    return (url, init) => this.#transport.send(project, options, url, init);
  }
}
