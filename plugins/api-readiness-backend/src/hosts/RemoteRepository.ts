import { ConflictError, InputError } from '@backstage/errors';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import type { HostApi, NewCommit } from './hostApi';
import {
  HostError,
  isRefusal,
  OPERATOR,
  UnconfirmedError,
  unexpectedResponse,
  unlessStatus,
} from './HostError';
import { HostFiles, isFile } from './HostFiles';
import type {
  FileMerger,
  HostRepository,
  Proposal,
  PullRequest,
} from './HostRepository';
import { ProposalBranch } from './ProposalBranch';
import { pageOf, type HostProject } from './project';
import type { SendOptions } from './send';

const STATE_ORDER = ['open', 'merged', 'closed'];

function checkPath(path: string): string {
  const parts = path.split('/');
  // eslint-disable-next-line no-control-regex -- these are what it looks for
  if (parts.some(part => /^(?:\.{0,2}|\.git)$|[\0-\x1f\\]/i.test(part)))
    throw new InputError(`${JSON.stringify(path)} is not a path in Git`);
  return path;
}

/** The URL becomes a link in the portal. */
function checkLink(pull: PullRequest): PullRequest {
  if (/^https?:\/\//.test(pull.url)) return pull;
  throw unexpectedResponse({ hostName: 'the Git host' });
}

/** Reads and proposes changes, in the same steps on either host. It is made for one piece of work. */
export class RemoteRepository implements HostRepository {
  readonly #api: HostApi;
  readonly #files: HostFiles;
  #defaultBranch?: string;

  constructor(
    private readonly locate: () => Promise<HostProject>,
    private readonly connect: (options?: SendOptions) => HostApi,
  ) {
    this.#api = connect();
    this.#files = new HostFiles(this.#api);
  }

  async readFile(path: string) {
    checkPath(path);
    const { project, branch, commit } = await this.#base();
    const file = project.folder + path;
    const entry = await this.#files.entry(commit, file);
    return (
      entry && {
        bytes: await this.#api.blob(entry.id),
        revision: entry.id,
        url: pageOf(project, 'blob', `${branch}/${file}`),
      }
    );
  }

  async listFiles(folder: string): Promise<string[]> {
    const name = folder.replace(/^\.$|\/$/, '');
    const start = name && `${checkPath(name)}/`;
    const { project, commit } = await this.#base();
    const path = (project.folder + start).slice(0, -1);
    const entries = await this.#api.entries(commit, path);
    return entries.filter(isFile).map(entry => start + entry.name);
  }

  async findPullRequest(branch: string): Promise<PullRequest | undefined> {
    // GitHub lists every pull request if it does not recognise the branch's owner.
    const [found] = (await this.#api.pullRequestsFrom(checkPath(branch)))
      .filter(pull => pull.branch === branch)
      .sort(
        (a, b) => STATE_ORDER.indexOf(a.state) - STATE_ORDER.indexOf(b.state),
      );
    return found && checkLink(found);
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
    const pull = await this.connect({ etag, isPoll })
      .pullRequest(number)
      .catch(unlessStatus(304));
    return pull ? checkLink(pull) : ('not-modified' as const);
  }

  #proposalBranch(name: string): ProposalBranch {
    return new ProposalBranch(checkPath(name), this.#api, this.#files);
  }

  async #commitOf({ branch, title, changes }: Proposal): Promise<NewCommit> {
    const { project, branch: base, commit: parent } = await this.#base();
    const files: NewCommit['files'] = [];
    for (const { path: name, content, expectedRevision } of changes) {
      const path = project.folder + name;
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
    const base = await this.#branchOf(await this.locate());
    try {
      const pull = { branch, base, title, description };
      return checkLink(await this.#api.openPullRequest(pull));
    } catch (error) {
      // Another try may have been quicker.
      const other = isRefusal(error) && (await this.findPullRequest(branch));
      if (other) return other;
      throw error;
    }
  }

  async #branchOf({ branch }: HostProject): Promise<string> {
    return branch ?? (this.#defaultBranch ??= await this.#api.defaultBranch());
  }

  async #base() {
    const project = await this.locate();
    const branch = await this.#branchOf(project);
    const commit = await this.#api.headOf(branch);
    if (commit) return { project, branch, commit };
    // The 404 may have been for the whole repository.
    await this.#api.defaultBranch();
    throw new HostError(
      `${project.name} has no branch ${branch}`,
      false,
      nextStep(OPERATOR, 'name a branch that exists in the configuration.'),
    );
  }
}
