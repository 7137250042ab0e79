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
}

export interface PullRequestState {
  state: 'open' | 'merged' | 'closed';
  mergedAt?: string;
  mergeCommit?: string;
  etag?: string;
}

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

  /** The pull request from a branch, in any state. It tells a retry that its work is done. */
  findPullRequest(branch: string): Promise<PullRequest | undefined>;

  /**
   * Commits the changes together, on a new branch, and opens a pull request. A second call with
   * that branch finishes what the first began, and gives the same pull request.
   *
   * @throws ConflictError if a file's revision is not the expected one. Nothing is written then.
   */
  propose(proposal: Proposal): Promise<PullRequest>;

  /** Unless `isPoll` is false, it leaves the last part of the host's rate limit to other work. */
  pullRequest(
    number: number,
    etag?: string,
    isPoll?: boolean,
  ): Promise<PullRequestState | 'not-modified'>;
}
