// What each host's folder implements.
import type { Commit, FileAtCommit } from 'api-readiness-engine';
import type { HostProject } from './project';

export const PAGE_SIZE = 100;

/** A `fetch` with credentials and limits. It throws `HostError` for any status but 2xx. */
export type Send = (
  url: string,
  init: {
    method?: string;
    headers?: Record<string, string>;
    body?: RequestInit['body'];
  },
) => Promise<Response>;

export type HostApiFactory = (project: HostProject, send: Send) => HostApi;

export interface TreeEntry {
  name: string;
  id: string;
  mode: string;
}

export interface NewCommit {
  branch: string;
  parent: string;
  message: string;
  /** `mode` is the file's mode in the parent commit, if the file exists there. */
  files: { path: string; content: Buffer | null; mode?: string }[];
}

export interface PullRequest {
  url: string;
  number: number;
  branch: string;
  base: string;
  state: 'open' | 'merged' | 'closed';
  /** Absent in a list, and while the host works it out anew, as it does after each push to the base. */
  hasConflict?: boolean;
  mergedAt?: string;
  mergeCommit?: string;
  etag?: string;
}

/** One repository on one host. Paths start at the repository's top, and pages at 1. */
export interface HostApi {
  defaultBranch(): Promise<string>;
  headOf(branch: string): Promise<string | undefined>;
  /** Empty if there is no such folder. */
  entries(commit: string, folder: string): Promise<TreeEntry[]>;

  file(file: FileAtCommit): Promise<Buffer>;
  /** `paths` lists the changed files, and may be truncated. */
  commit(
    id: string,
  ): Promise<{ message: string; parents: string[]; paths: string[] }>;
  log(
    file: FileAtCommit,
    page: number,
  ): Promise<(Omit<Commit, 'order' | 'subject'> & { message: string })[]>;
  /** Each changed file, by its name before the commit. A large or renamed file has no patch. */
  diff(
    commit: string,
    page: number,
  ): Promise<{ path: string; patch?: string; isNew: boolean }[]>;
  /** When the pull requests that have this commit were merged. */
  mergeTimes(commit: string): Promise<string[]>;
  /**
   * Creates the branch with its commit, in one step. Given `head`, replaces the branch's commits, or
   * returns false if its head has moved. Neither host has compare-and-swap, so the head is read just before the write.
   */
  writeBranch(commit: NewCommit, head?: string): Promise<boolean>;
  pullRequest(number: number): Promise<PullRequest>;
  /** Excludes pull requests from forks, which may have a branch of the same name. */
  pullRequestsFrom(branch: string): Promise<PullRequest[]>;
  openPullRequest(
    pull: Record<'branch' | 'base' | 'title' | 'description', string>,
  ): Promise<PullRequest>;
}
