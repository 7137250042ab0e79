import { ConflictError, InputError } from '@backstage/errors';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { githubApi } from './githubApi';
import { gitlabApi } from './gitlabApi';
import {
  encodePath,
  HOST_NAMES,
  parseJson,
  type HostApi,
  type HostCaller,
  type HostProject,
  type HostRequest,
  type HostResponse,
  type NewCommit,
} from './hostApi';
import { HostError, isRefusal, OPERATOR, UnconfirmedError } from './HostError';
import { HostFiles, isFile } from './HostFiles';
import type {
  FileMerger,
  HostRepository,
  Proposal,
  PullRequest,
} from './HostRepository';
import { ProposalBranch } from './ProposalBranch';
import { explainRefusal } from './refusals';

const APIS = { github: githubApi, gitlab: gitlabApi };
/** An answer to these names an object by its id, so it stays true. */
const BY_ID = /^\/git\/(?:commits|trees)\/|^\/repository\/tree$/;

const STATE_ORDER = ['open', 'merged', 'closed'];

function checkPath(path: string): string {
  const parts = path.split('/');
  // eslint-disable-next-line no-control-regex -- these are what it looks for
  if (parts.some(part => /^(?:\.{0,2}|\.git)$|[\0-\x1f\\]/i.test(part)))
    throw new InputError(`${JSON.stringify(path)} is not a path in Git`);
  return path;
}

/** Reads and proposes changes, in the same steps on either host. It is made for one piece of work. */
export class RemoteRepository implements HostRepository {
  readonly #api: HostApi;
  readonly #files: HostFiles;
  readonly #known = new Map<string, HostResponse>();
  readonly #send: (request: HostRequest) => Promise<HostResponse>;
  #branch?: string;

  constructor(
    private readonly project: HostProject,
    send: (request: HostRequest) => Promise<HostResponse>,
    private readonly isUsersToken: boolean,
  ) {
    this.#branch = project.branch;
    this.#send = async request => {
      const key = JSON.stringify([request.route, request.query]);
      const response = this.#known.get(key) ?? (await send(request));
      if (response.status === 200 && BY_ID.test(request.route))
        this.#known.set(key, response);
      return response;
    };
    const host: HostCaller = {
      call: (request, schema) => this.#call(request, schema),
      find: async (request, schema) => {
        const response = await this.#send(request);
        return response.status === 404
          ? undefined
          : this.#parse(request, response, schema);
      },
    };
    this.#api = APIS[project.type](host, project);
    this.#files = new HostFiles(this.#api, host);
  }

  async readFile(path: string) {
    const file = this.project.folder + checkPath(path);
    const { branch, commit } = await this.#base();
    const entry = await this.#files.entry(commit, file);
    const page = `${this.#api.routes.filePage}/${encodePath(`${branch}/${file}`)}`;
    return (
      entry && {
        bytes: await this.#files.bytes(entry),
        revision: entry.id,
        url: this.project.webUrl + page,
      }
    );
  }

  async listFiles(folder: string): Promise<string[]> {
    const name = folder.replace(/^\.$|\/$/, '');
    const start = name && `${checkPath(name)}/`;
    const { commit } = await this.#base();
    const path = (this.project.folder + start).slice(0, -1);
    const entries = await this.#api.entries(commit, path);
    return entries.filter(isFile).map(entry => start + entry.name);
  }

  async findPullRequest(branch: string): Promise<PullRequest | undefined> {
    return (await this.#api.pullRequestsFrom(checkPath(branch)))
      .filter(pull => pull.branch === branch)
      .sort(
        (a, b) => STATE_ORDER.indexOf(a.state) - STATE_ORDER.indexOf(b.state),
      )[0];
  }

  async propose(proposal: Proposal): Promise<PullRequest> {
    const { branch, changes } = proposal;
    if (!changes.length) throw new InputError('There is nothing to change');
    changes.forEach(({ path }) => checkPath(path));
    // This comes first, since merging it has changed the revisions.
    const earlier = await this.findPullRequest(branch);
    if (earlier) return earlier;

    const commit = await this.#commitOf(proposal);
    try {
      await this.#proposalBranch(branch).ensure(commit);
      return await this.#open(proposal);
    } catch (error) {
      throw error instanceof HostError && error.isTemporary
        ? new UnconfirmedError(error.message, true)
        : error;
    }
  }

  async finish(
    proposal: Omit<Proposal, 'changes'>,
  ): Promise<PullRequest | undefined> {
    return (
      (await this.#proposalBranch(proposal.branch).ownCommit()) &&
      this.#open(proposal)
    );
  }

  async replace(proposal: Proposal): Promise<boolean> {
    return this.#proposalBranch(proposal.branch).replace(
      await this.#commitOf(proposal),
    );
  }

  async rebase(branch: string, merge: FileMerger): Promise<boolean> {
    return this.#proposalBranch(branch).rebase(
      (await this.#base()).commit,
      merge,
    );
  }

  async pullRequest(number: number, etag?: string, isPoll = true) {
    const { routes, pullSchema } = this.#api;
    const route = `${routes.pullRequest}/${number}`;
    const response = await this.#send({ route, etag, isPoll });
    if (response.status === 304) return 'not-modified' as const;
    return {
      ...this.#parse({ route }, response, pullSchema),
      etag: response.etag,
    };
  }

  #proposalBranch(name: string): ProposalBranch {
    return new ProposalBranch(checkPath(name), this.#api, this.#files);
  }

  async #commitOf({ branch, title, changes }: Proposal): Promise<NewCommit> {
    const { branch: base, commit: parent } = await this.#base();
    const files: NewCommit['files'] = [];
    for (const { path: name, content, expectedRevision } of changes) {
      const path = this.project.folder + name;
      const entry = await this.#files.entry(parent, path);
      if ((entry?.id ?? null) !== expectedRevision) {
        const change = entry ? 'has changed' : 'has been removed';
        throw new ConflictError(
          `${path} ${expectedRevision ? change : 'already exists'} on ${base}. Nothing was overwritten.`,
        );
      }
      const bytes = content === null ? null : Buffer.from(content);
      if (bytes || entry)
        files.push({ path, content: bytes, mode: entry?.mode });
    }

    return { branch, parent, message: title, files };
  }

  async #open({
    branch,
    title,
    description,
  }: Omit<Proposal, 'changes'>): Promise<PullRequest> {
    const base = this.#branch ?? (await this.#base()).branch;
    try {
      const pull = { branch, base, title, description };
      return await this.#api.openPullRequest(pull);
    } catch (error) {
      // Another try may have been quicker.
      const other = isRefusal(error) && (await this.findPullRequest(branch));
      if (other) return other;
      throw error;
    }
  }

  async #base(): Promise<{ branch: string; commit: string }> {
    const schema = z.object({ default_branch: z.string().nullish() });
    const readProject = () => this.#call({ route: '' }, schema);
    this.#branch ??= (await readProject()).default_branch ?? 'main';
    const branch = this.#branch;
    const commit = await this.#api.headOf(branch);
    if (commit) return { branch, commit };
    // The 404 may have been for the whole repository.
    await readProject();
    throw new HostError(
      `${this.project.name} has no branch ${branch}`,
      false,
      nextStep(OPERATOR, 'name a branch that exists in the configuration.'),
    );
  }

  async #call<T>(request: HostRequest, schema: z.ZodType<T>): Promise<T> {
    return this.#parse(request, await this.#send(request), schema);
  }

  #parse<T>(
    request: HostRequest,
    response: HostResponse,
    schema: z.ZodType<T>,
  ): T {
    if (response.status >= 300)
      throw explainRefusal(this.project, request, response, this.isUsersToken);
    const parsed = schema.safeParse(parseJson(response.body));
    if (parsed.success) return parsed.data;
    throw new HostError(
      `an answer of ${HOST_NAMES[this.project.type]} is not as its API documents`,
      false,
      nextStep(OPERATOR, "check the integration's apiBaseUrl."),
    );
  }
}
