import type { CommitAction, MergeRequestSchema } from '@gitbeaker/rest';
import {
  PAGE_SIZE,
  type HostApiFactory,
  type NewCommit,
  type PullRequest,
  type TreeEntry,
} from '../hostApi';
import { HostError, unlessStatus } from '../HostError';
import { createGitbeaker } from './gitbeaker';

const MAX_ENTRIES = 10_000;

const asPull = (pull: MergeRequestSchema): PullRequest => ({
  url: pull.web_url,
  number: pull.iid,
  branch: pull.source_branch,
  base: pull.target_branch,
  ...(pull.state === 'merged'
    ? {
        state: 'merged',
        mergedAt: pull.merged_at ?? undefined,
        // A fast-forward makes no merge commit.
        mergeCommit:
          pull.merge_commit_sha ?? pull.squash_commit_sha ?? pull.sha,
      }
    : {
        // A merge request is briefly "locked" while it merges, which counts as open.
        state: pull.state === 'closed' ? 'closed' : 'open',
        // It is false too while the status is `unchecked`, `checking` or due for a recheck.
        hasConflict: /check/.test(pull.merge_status)
          ? undefined
          : pull.has_conflicts,
      }),
});

/** An update keeps the file's mode. */
const actionFor = ({
  path: filePath,
  content,
  mode,
}: NewCommit['files'][number]): CommitAction =>
  content
    ? {
        action: mode ? 'update' : 'create',
        filePath,
        content: content.toString('base64'),
        encoding: 'base64',
      }
    : { action: 'delete', filePath };

export const gitlabApi: HostApiFactory = (project, send) => {
  const { branches, commits, files, mergeRequests, projects, repositories } =
    createGitbeaker(project, send);
  const { name } = project;
  const trees = new Map<string, TreeEntry[]>();

  return {
    defaultBranch: async () =>
      (await projects.show(name)).default_branch ?? 'main',

    headOf: async branch =>
      (await branches.show(name, branch).catch(unlessStatus(404)))?.commit.id,

    async entries(ref, path) {
      const paging = { perPage: PAGE_SIZE, maxPages: MAX_ENTRIES / PAGE_SIZE };
      const query = { ref, path: path || undefined, ...paging };
      const entries =
        trees.get(`${ref}:${path}`) ??
        (await repositories
          .allRepositoryTrees(name, query)
          .catch(unlessStatus(404))) ??
        [];
      if (entries.length >= MAX_ENTRIES)
        throw new HostError(
          `the folder /${path} is over the limit of ${MAX_ENTRIES} files`,
          false,
        );
      trees.set(`${ref}:${path}`, entries);
      return entries;
    },

    async file({ commit, path }) {
      const raw = await files.showRaw(name, path, commit);
      return Buffer.from(await new Response(raw).arrayBuffer());
    },

    async commit(id) {
      const { message, parent_ids: parents = [] } = await commits.show(
        name,
        id,
      );
      const diff = await commits.showDiff(name, id, { page: 1 });
      return { message, parents, paths: diff.map(file => file.new_path) };
    },

    async log({ commit: refName, path }, page) {
      const query = { refName, path, follow: false, page, perPage: PAGE_SIZE };
      return (await commits.all(name, query)).map(commit => ({
        id: commit.id,
        url: commit.web_url,
        parents: commit.parent_ids ?? [],
        // Not `title`: GitLab truncates it, and a truncated secret would escape redaction.
        message: commit.message,
        date: commit.committed_date ?? '',
      }));
    },

    diff: async (commit, page) =>
      (await commits.showDiff(name, commit, { page, perPage: PAGE_SIZE })).map(
        file => ({
          path: file.old_path,
          patch: file.renamed_file ? undefined : file.diff,
          isNew: file.new_file,
        }),
      ),

    mergeTimes: async commit =>
      (await commits.allMergeRequests(name, commit, { page: 1 })).flatMap(
        pull => pull.merged_at ?? [],
      ),

    async writeBranch({ branch, message, parent, files: changes }, head) {
      if (head && (await this.headOf(branch)) !== head) return false;
      const options = { startSha: parent, force: !!head };
      await commits.create(
        name,
        branch,
        message,
        changes.map(actionFor),
        options,
      );
      return true;
    },

    async pullRequest(number) {
      const found = await mergeRequests.show(name, number, {
        showExpanded: true,
      });
      return { ...asPull(found.data), etag: found.headers.etag };
    },

    pullRequestsFrom: async sourceBranch =>
      (await mergeRequests.all({ projectId: name, sourceBranch, page: 1 }))
        .filter(pull => pull.source_project_id === pull.target_project_id)
        .map(asPull),

    async openPullRequest({ branch, base, title, description }) {
      const pull = await mergeRequests.create(name, branch, base, title, {
        // A line that starts with a slash would run as a quick action, such as /merge.
        description: description.replace(/^\//gm, '\\/'),
        removeSourceBranch: true,
      });
      return asPull(pull);
    },
  };
};
