// What GitHub's and GitLab's APIs both offer, and how they are called.
import type { z } from 'zod';
import type { PullRequest } from './HostRepository';

export const HOST_NAMES = { github: 'GitHub', gitlab: 'GitLab' };

/** A repository on GitHub or GitLab. */
export interface HostProject {
  type: keyof typeof HOST_NAMES;
  /** The repository's own route in the host's API. */
  apiUrl: string;
  webUrl: string;
  /** Such as `acme/gitops`. */
  name: string;
  /** The branch that its URL names. */
  branch?: string;
  /** The folder that its URL names: empty, or ending in a slash. */
  folder: string;
}

export interface HostRequest {
  /** Under the project's own. */
  route: string;
  query?: Record<string, string>;
  accept?: string;
  /** Makes it a POST, unless `method` is given. */
  body?: object;
  method?: 'PATCH';
  etag?: string;
  /** It can wait, when little of the rate limit is left. */
  isPoll?: boolean;
}

export interface HostResponse {
  status: number;
  etag?: string;
  body: Buffer;
}

/** Calls one project's API. A refusal is a `HostError`. */
export interface HostCaller {
  /** A 404 is a refusal. */
  call<T>(request: HostRequest, schema: z.ZodType<T>): Promise<T>;
  /** A 404 gives undefined. */
  find<T>(request: HostRequest, schema: z.ZodType<T>): Promise<T | undefined>;
}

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

export interface NewPullRequest {
  branch: string;
  base: string;
  title: string;
  description: string;
}

/** One host's way to do each step. Paths start at the repository's top. */
export interface HostApi {
  headOf(branch: string): Promise<string | undefined>;
  /** Empty if there is no such folder. */
  entries(commit: string, folder: string): Promise<TreeEntry[]>;
  /** `paths` are those that it changes. A long list is cut short. */
  commit(
    id: string,
  ): Promise<{ message: string; parents: string[]; paths: string[] }>;
  /** Makes the branch appear with its commit, or not at all. */
  createBranch(commit: NewCommit): Promise<void>;
  /** Replaces the branch's commits, unless its head is no longer `head`. Neither host can do that in one step, so it looks last of all. */
  forceBranch(commit: NewCommit, head: string): Promise<boolean>;
  pullRequestsFrom(branch: string): Promise<PullRequest[]>;
  openPullRequest(pull: NewPullRequest): Promise<PullRequest>;
  routes: { blob: string; pullRequest: string; filePage: string };
  pullSchema: z.ZodType<PullRequest>;
}

export const encodePath = (path: string) =>
  path.split('/').map(encodeURIComponent).join('/');

export function parseJson(body: Buffer | undefined): unknown {
  try {
    return body && JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}
