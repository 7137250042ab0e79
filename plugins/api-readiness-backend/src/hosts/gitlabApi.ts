import { z } from 'zod';
import type { HostApi, HostCaller, NewCommit, TreeEntry } from './hostApi';
import { HostError } from './HostError';
import type { PullRequest } from './HostRepository';

const PAGE_SIZE = 100;
const MAX_PAGES = 100;

const hasId = z.object({ id: z.string() });
const treeSchema = z.array(
  hasId.extend({ name: z.string(), mode: z.string() }),
);
const optional = z.string().nullish();
const mergeRequestSchema = z.object({
  web_url: z.url({ protocol: /^https?$/ }),
  iid: z.number(),
  source_project_id: z.number().nullable(),
  target_project_id: z.number(),
  source_branch: z.string(),
  target_branch: z.string(),
  state: z.string(),
  has_conflicts: z.boolean().nullish(),
  merged_at: optional,
  merge_commit_sha: optional,
  squash_commit_sha: optional,
  sha: optional,
});
const asPull = (pull: z.infer<typeof mergeRequestSchema>): PullRequest => ({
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
          pull.merge_commit_sha ??
          pull.squash_commit_sha ??
          pull.sha ??
          undefined,
      }
    : {
        // It is "locked" for a moment while it is being merged.
        state: pull.state === 'closed' ? 'closed' : 'open',
        hasConflict: pull.has_conflicts || undefined,
      }),
});
const pullSchema = mergeRequestSchema.transform(asPull);

/** An update keeps the file's mode. */
const actionFor = ({ path, content, mode }: NewCommit['files'][number]) =>
  content
    ? {
        action: mode ? 'update' : 'create',
        file_path: path,
        content: content.toString('base64'),
        encoding: 'base64',
      }
    : { action: 'delete', file_path: path };

export function gitlabApi(host: HostCaller): HostApi {
  async function writeBranch(
    { branch, parent, message, files }: NewCommit,
    force: boolean,
  ): Promise<void> {
    const body = {
      branch,
      start_sha: parent,
      force,
      commit_message: message,
      actions: files.map(actionFor),
    };
    await host.call({ route: '/repository/commits', body }, hasId);
  }

  return {
    pullSchema,
    routes: {
      blob: '/repository/blobs',
      pullRequest: '/merge_requests',
      filePage: '/-/blob',
    },

    async headOf(branch) {
      const route = `/repository/branches/${encodeURIComponent(branch)}`;
      const found = await host.find({ route }, z.object({ commit: hasId }));
      return found?.commit.id;
    },

    async entries(ref, path) {
      const entries: TreeEntry[] = [];
      for (let page = 1; page <= MAX_PAGES; page++) {
        const paging = { per_page: `${PAGE_SIZE}`, page: `${page}` };
        const query = { ref, ...(path && { path }), ...paging };
        const found =
          (await host.find({ route: '/repository/tree', query }, treeSchema)) ??
          [];
        entries.push(...found);
        if (found.length < PAGE_SIZE) return entries;
      }
      throw new HostError(
        `the folder /${path} is over the limit of ${MAX_PAGES * PAGE_SIZE} files`,
        false,
      );
    },

    async commit(id) {
      const route = `/repository/commits/${id}`;
      const { message, parent_ids: parents } = await host.call(
        { route },
        z.object({ message: z.string(), parent_ids: z.array(z.string()) }),
      );
      const files = await host.call(
        { route: `${route}/diff` },
        z.array(z.object({ new_path: z.string() })),
      );
      return { message, parents, paths: files.map(file => file.new_path) };
    },

    createBranch: commit => writeBranch(commit, false),

    async forceBranch(commit, head) {
      if ((await this.headOf(commit.branch)) !== head) return false;
      await writeBranch(commit, true);
      return true;
    },

    async pullRequestsFrom(branch) {
      const query = { source_branch: branch, state: 'all' };
      const route = '/merge_requests';
      // A fork may have a branch of the same name.
      return (await host.call({ route, query }, z.array(mergeRequestSchema)))
        .filter(pull => pull.source_project_id === pull.target_project_id)
        .map(asPull);
    },

    async openPullRequest({ branch, base, title, description }) {
      const body = {
        source_branch: branch,
        target_branch: base,
        title,
        // A line that starts with a slash would run as a quick action, such as /merge.
        description: description.replace(/^\//gm, '\\/'),
        remove_source_branch: true,
      };
      const route = '/merge_requests';
      return host.call({ route, body }, pullSchema);
    },
  };
}
