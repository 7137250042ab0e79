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

export interface PullRequest {
  url: string;
  number: number;
  branch: string;
  base: string;
  state: 'open' | 'merged' | 'closed';
  /** Hosts work this out later, and may leave it out of a list. */
  hasConflict?: boolean;
  mergedAt?: string;
  mergeCommit?: string;
  etag?: string;
}

/** One file in three commits. Undefined where there is no such file. */
export interface FileVersions {
  path: string;
  /** Where the branch began. */
  parent?: Buffer;
  ours?: Buffer;
  /** On the base branch now. */
  theirs: Buffer;
}

/** Merges a file that both sides changed. Undefined if that cannot be done. */
export type FileMerger = (versions: FileVersions) => string | undefined;

/**
 * One branch of a repository on a Git host. Paths start at the folder that its URL names.
 * Every method throws `HostError` when the host fails or refuses.
 */
export interface HostRepository {
  /** The revision is the id of the file's Git blob. `url` is its page on the host. */
  readFile(
    path: string,
  ): Promise<{ bytes: Buffer; revision: string; url: string } | undefined>;

  /** The paths of the files that are directly in a folder. The top one is ''. */
  listFiles(folder: string): Promise<string[]>;

  /** The pull request from a branch: the open one, else the merged one, else any. */
  findPullRequest(branch: string): Promise<PullRequest | undefined>;

  /**
   * Commits the changes together, on a new branch, and opens a pull request. A second call with
   * that branch finishes what the first began, and gives the same pull request.
   *
   * @throws ConflictError if a file's revision is not the expected one. Nothing is written then.
   * @throws UnconfirmedError if the host may have done some of it.
   */
  propose(proposal: Proposal): Promise<PullRequest>;
  /** Opens the pull request of a branch that `propose` left without one. Undefined if there is no such branch. */
  finish(proposal: Omit<Proposal, 'changes'>): Promise<PullRequest | undefined>;
  /** Makes a proposal's commit anew on the base's head. False if a person has pushed to its branch. */
  replace(proposal: Proposal): Promise<boolean>;
  /** As `replace`, with the changes that the branch has. Also false if they cannot be merged. */
  rebase(branch: string, merge: FileMerger): Promise<boolean>;

  /** Unless `isPoll` is false, it leaves the last part of the host's rate limit to other work. */
  pullRequest(
    number: number,
    etag?: string,
    isPoll?: boolean,
  ): Promise<PullRequest | 'not-modified'>;
}
