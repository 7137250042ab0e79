// Where each host serves history, and what it calls each field.
import type { Commit, FileAtCommit } from 'api-readiness-engine/internal';
import { z } from 'zod';
import { encodePath, type HostProject, type HostRequest } from './hostApi';

interface HistoryRoutes {
  log(file: FileAtCommit): HostRequest;
  commits: z.ZodType<Omit<Commit, 'order'>[]>;
  file(file: FileAtCommit): HostRequest;
  diff(commit: string): HostRequest;
  /** Each changed file, by its name before the commit. A large or unchanged file has no patch. */
  changes: z.ZodType<{ path: string; patch?: string; isNew: boolean }[]>;
  pullRequests(commit: string): HostRequest;
}

const id = z.string().regex(/^[0-9a-f]+$/);
const date = z.iso
  .datetime({ offset: true })
  .transform(text => new Date(text).toISOString());

/** Both hosts give this field. */
export const pullRequestsSchema = z.array(
  z.object({ merged_at: date.nullish() }),
);

const github: HistoryRoutes = {
  log: ({ commit, path }) => ({
    route: '/commits',
    query: { sha: commit, path },
  }),
  commits: z.array(
    z
      .object({
        sha: id,
        html_url: z.string(),
        parents: z.array(z.object({ sha: id })),
        commit: z.object({
          message: z.string(),
          committer: z.object({ date }),
        }),
      })
      .transform(({ sha, html_url: url, parents, commit }) => ({
        id: sha,
        url,
        parents: parents.map(parent => parent.sha),
        subject: commit.message.split(/\r?\n/)[0],
        date: commit.committer.date,
      })),
  ),
  file: ({ commit, path }) => ({
    route: `/contents/${encodePath(path)}`,
    query: { ref: commit },
    accept: 'application/vnd.github.raw+json',
  }),
  diff: commit => ({ route: `/commits/${commit}` }),
  changes: z
    .object({
      files: z.array(
        z.object({
          filename: z.string(),
          previous_filename: z.string().optional(),
          status: z.string(),
          patch: z.string().optional(),
        }),
      ),
    })
    .transform(({ files }) =>
      files.map(file => ({
        path: file.previous_filename ?? file.filename,
        patch: file.previous_filename ? undefined : file.patch,
        isNew: file.status === 'added',
      })),
    ),
  pullRequests: commit => ({ route: `/commits/${commit}/pulls` }),
};

const gitlab: HistoryRoutes = {
  log: ({ commit, path }) => ({
    route: '/repository/commits',
    query: { ref_name: commit, path, follow: 'false' },
  }),
  commits: z.array(
    z
      .object({
        id,
        web_url: z.string(),
        parent_ids: z.array(id),
        message: z.string(),
        committed_date: date,
      })
      .transform(commit => ({
        id: commit.id,
        url: commit.web_url,
        parents: commit.parent_ids,
        // Its `title` is cut short, which could cut a secret so that it is not recognised.
        subject: commit.message.split(/\r?\n/)[0],
        date: commit.committed_date,
      })),
  ),
  file: ({ commit, path }) => ({
    route: `/repository/files/${encodeURIComponent(path)}/raw`,
    query: { ref: commit },
    accept: '*/*',
  }),
  diff: commit => ({ route: `/repository/commits/${commit}/diff` }),
  changes: z.array(
    z
      .object({
        old_path: z.string(),
        diff: z.string().optional(),
        new_file: z.boolean(),
        renamed_file: z.boolean(),
      })
      .transform(file => ({
        path: file.old_path,
        patch: file.renamed_file ? undefined : file.diff,
        isNew: file.new_file,
      })),
  ),
  pullRequests: commit => ({
    route: `/repository/commits/${commit}/merge_requests`,
  }),
};

export const HISTORY_ROUTES: Record<HostProject['type'], HistoryRoutes> = {
  github,
  gitlab,
};
