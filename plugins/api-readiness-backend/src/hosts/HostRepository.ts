import { ConflictError, InputError } from '@backstage/errors';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { findFile, isFile } from './files';
import type { HostApi, NewCommit, PullRequest } from './hostApi';
import {
  HostError,
  isRefusal,
  OPERATOR,
  UnconfirmedError,
  unexpectedResponse,
  unlessStatus,
} from './HostError';
import { pageOf, type HostProject } from './project';
import { ProposalBranch, type FileMerger } from './ProposalBranch';
import type { SendOptions } from './Transport';

export interface FileChange {
  path: string;
  /** Null deletes the file. */
  content: string | Uint8Array | null;
  /** What `readFile` gave, or null if there must be no such file. */
  expectedRevision: string | null;
}

export interface Proposal {
  /** A new branch. Its name identifies the proposal, so a retry must repeat it. */
  branch: string;
  title: string;
  description: string;
  changes: FileChange[];
}

const STATE_ORDER = ['open', 'merged', 'closed'];

function checkPath(path: string): string {
  const parts = path.split('/');
  // eslint-disable-next-line no-control-regex -- these are what it looks for
  if (parts.some(part => /^(?:\.{0,2}|\.git)$|[\0-\x1f\\]/i.test(part)))
    throw new InputError(`${JSON.stringify(path)} is not a path in Git`);
  return path;
}

/** Accepts only http and https URLs, because the portal shows the URL as a link. */
function checkLink(pull: PullRequest): PullRequest {
  if (/^https?:\/\//.test(pull.url)) return pull;
  throw unexpectedResponse();
}

/**
 * One branch of a repository on a Git host. Paths start at the folder that its URL names.
 * Every method throws `HostError` when the host fails or refuses.
 * An instance caches what it reads, so create one for each operation.
 */
export class HostRepository {
  readonly #api: HostApi;

  #defaultBranch?: string;

  constructor(
    private readonly locate: () => Promise<HostProject>,
    private readonly connect: (options?: SendOptions) => HostApi,
  ) {
    this.#api = connect();
  }

  /** The revision is the id of the file's Git blob. `url` is its page on the host. */
  async readFile(path: string) {
    checkPath(path);
    const { project, branch, commit } = await this.#base();
    const file = project.folder + path;
    const entry = await findFile(this.#api, commit, file);
    return (
      entry && {
        bytes: await this.#api.file({ commit, path: file }),
        revision: entry.id,
        url: pageOf(project, 'blob', `${branch}/${file}`),
      }
    );
  }

  /** The paths of the files directly in a folder. The root folder is ''. */
  async listFiles(folder: string): Promise<string[]> {
    const name = folder.replace(/^\.$|\/$/, '');
    const start = name && `${checkPath(name)}/`;
    const { project, commit } = await this.#base();
    const path = (project.folder + start).slice(0, -1);
    const entries = await this.#api.entries(commit, path);
    return entries.filter(isFile).map(entry => start + entry.name);
  }

  /** The pull request from a branch: the open one, else the merged one, else any. */
  async findPullRequest(branch: string): Promise<PullRequest | undefined> {
    // GitHub lists every pull request if it does not recognise the branch's owner.
    const [found] = (await this.#api.pullRequestsFrom(checkPath(branch)))
      .filter(pull => pull.branch === branch)
      .sort(
        (a, b) => STATE_ORDER.indexOf(a.state) - STATE_ORDER.indexOf(b.state),
      );
    return found && checkLink(found);
  }

  /**
   * Commits the changes together, on a new branch, and opens a pull request. A second call with
   * that branch resumes the first, and returns the same pull request.
   *
   * @throws ConflictError if a file's revision is not the expected one. Nothing is written then.
   * @throws UnconfirmedError if the branch or the pull request may have been created.
   */
  async propose(proposal: Proposal): Promise<PullRequest> {
    const { branch, changes } = proposal;
    if (!changes.length) throw new InputError('There is nothing to change');
    changes.forEach(({ path }) => checkPath(path));
    // Look for an existing pull request before checking revisions, because its merge would have changed them.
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

  /** Opens the pull request of a branch that `propose` left without one. Undefined if there is no such branch. */
  async finish(
    proposal: Omit<Proposal, 'changes'>,
  ): Promise<PullRequest | undefined> {
    const commit = await this.#proposalBranch(proposal.branch).ownCommit();
    return commit && this.#open(proposal);
  }

  /** Recreates a proposal's commit on the head of the base branch. False if a person has pushed to the branch. */
  async replace(proposal: Proposal): Promise<boolean> {
    const commit = await this.#commitOf(proposal);
    return this.#proposalBranch(proposal.branch).replace(commit);
  }

  /** As `replace`, with the changes that the branch has. Also false if they cannot be merged. */
  async rebase(branch: string, merge: FileMerger): Promise<boolean> {
    const { commit } = await this.#base();
    return this.#proposalBranch(branch).rebase(commit, merge);
  }

  /** Reads a pull request. A poll fails when the rate limit is nearly used up, to leave the rest for other work. */
  async pullRequest(number: number, etag?: string, isPoll = true) {
    const pull = await this.connect({ etag, isPoll })
      .pullRequest(number)
      .catch(unlessStatus(304));
    return pull ? checkLink(pull) : ('not-modified' as const);
  }

  #proposalBranch(name: string): ProposalBranch {
    return new ProposalBranch(checkPath(name), this.#api);
  }

  async #commitOf({ branch, title, changes }: Proposal): Promise<NewCommit> {
    const { project, branch: base, commit: parent } = await this.#base();
    const files: NewCommit['files'] = [];
    for (const { path: name, content, expectedRevision } of changes) {
      const path = project.folder + name;
      const entry = await findFile(this.#api, parent, path);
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

  async #open({ branch, title, description }: Omit<Proposal, 'changes'>) {
    const base = await this.#branchOf(await this.locate());
    try {
      const pull = { branch, base, title, description };
      return checkLink(await this.#api.openPullRequest(pull));
    } catch (error) {
      // A concurrent attempt may have opened the pull request first.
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
