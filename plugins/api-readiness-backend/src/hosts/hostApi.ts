// What each host's folder implements.
import type { Commit, FileAtCommit } from 'api-readiness-engine/internal';
import type { PullRequest } from './HostRepository';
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
  /** `mode` is that of the file in the parent, if it is there. */
  files: { path: string; content: Buffer | null; mode?: string }[];
}

/** One repository on one host. Paths start at the repository's top, and pages at 1. */
export interface HostApi {
  defaultBranch(): Promise<string>;
  headOf(branch: string): Promise<string | undefined>;
  /** Empty if there is no such folder. */
  entries(commit: string, folder: string): Promise<TreeEntry[]>;
  blob(id: string): Promise<Buffer>;
  file(file: FileAtCommit): Promise<Buffer>;
  /** `paths` are those that it changes. A long list is cut short. */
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
  /** Makes the branch appear with its commit, or not at all. */
  createBranch(commit: NewCommit): Promise<void>;
  /** Replaces the branch's commits, unless its head is no longer `head`. Neither host can do that in one step, so the head is read last. */
  forceBranch(commit: NewCommit, head: string): Promise<boolean>;
  pullRequest(number: number): Promise<PullRequest>;
  /** Leaves out those from forks, which may have a branch of the same name. */
  pullRequestsFrom(branch: string): Promise<PullRequest[]>;
  openPullRequest(
    pull: Record<'branch' | 'base' | 'title' | 'description', string>,
  ): Promise<PullRequest>;
}
