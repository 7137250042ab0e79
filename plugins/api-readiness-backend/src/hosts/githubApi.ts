import { z } from 'zod';
import {
  encodePath,
  type HostApi,
  type HostCaller,
  type HostProject,
  type NewCommit,
  type TreeEntry,
} from './hostApi';
import type { PullRequest } from './HostRepository';

const hasSha = z.object({ sha: z.string() });
const treeSchema = z
  .object({
    // What is missing from a part of a folder may still be there.
    truncated: z.literal(false),
    tree: z.array(hasSha.extend({ path: z.string(), mode: z.string() })),
  })
  .transform(({ tree }) =>
    tree.map(({ path, sha, mode }) => ({ name: path, id: sha, mode })),
  );
const hasRef = z.object({ ref: z.string() });
const pullSchema = z
  .object({
    html_url: z.url({ protocol: /^https?$/ }),
    number: z.number(),
    head: hasRef,
    base: hasRef,
    state: z.enum(['open', 'closed']),
    mergeable: z.boolean().nullish(),
    merged_at: z.string().nullish(),
    merge_commit_sha: z.string().nullish(),
  })
  .transform((pull): PullRequest => ({
    url: pull.html_url,
    number: pull.number,
    branch: pull.head.ref,
    base: pull.base.ref,
    // Before a merge, merge_commit_sha is only a trial's.
    ...(pull.merged_at
      ? {
          state: 'merged',
          mergedAt: pull.merged_at,
          mergeCommit: pull.merge_commit_sha ?? undefined,
        }
      : {
          state: pull.state,
          hasConflict: pull.mergeable === false || undefined,
        }),
  }));
const commitSchema = z
  .object({
    commit: z.object({ message: z.string() }),
    parents: z.array(hasSha),
    files: z.array(z.object({ filename: z.string() })),
  })
  .transform(({ commit, parents, files }) => ({
    message: commit.message,
    parents: parents.map(({ sha }) => sha),
    paths: files.map(({ filename }) => filename),
  }));

/** Uses the Git database routes, since those for contents commit one file at a time and hide modes. */
export function githubApi(host: HostCaller, project: HostProject): HostApi {
  const create = async (route: string, body: object) =>
    (await host.call({ route, body }, hasSha)).sha;

  async function rootOf(commit: string): Promise<string> {
    const route = `/git/commits/${commit}`;
    return (await host.call({ route }, z.object({ tree: hasSha }))).tree.sha;
  }

  // GitHub answers 404 for the empty tree.
  const readTree = async (id: string): Promise<TreeEntry[]> =>
    id === '4b825dc642cb6eb9a060e54bf8d69288fbee4904'
      ? []
      : host.call({ route: `/git/trees/${id}` }, treeSchema);

  async function writeCommit({
    parent,
    message,
    files,
  }: NewCommit): Promise<string> {
    const entries = [];
    for (const { path, content, mode = '100644' } of files) {
      const sha =
        content &&
        (await create('/git/blobs', {
          content: content.toString('base64'),
          encoding: 'base64',
        }));
      entries.push({ path, mode, type: 'blob', sha });
    }
    const tree = await create('/git/trees', {
      base_tree: await rootOf(parent),
      tree: entries,
    });
    return create('/git/commits', {
      message,
      tree,
      parents: [parent],
    });
  }

  return {
    pullSchema,
    routes: { blob: '/git/blobs', pullRequest: '/pulls', filePage: '/blob' },

    async headOf(branch) {
      const route = `/git/ref/heads/${encodePath(branch)}`;
      const ref = await host.find({ route }, z.object({ object: hasSha }));
      return ref?.object.sha;
    },

    async entries(commit, folder) {
      let entries = await readTree(await rootOf(commit));
      for (const name of folder.split('/').filter(Boolean)) {
        const next = entries.find(e => e.name === name && e.mode === '040000');
        if (!next) return [];
        entries = await readTree(next.id);
      }
      return entries;
    },

    commit: id => host.call({ route: `/commits/${id}` }, commitSchema),

    async createBranch(commit) {
      const body = {
        ref: `refs/heads/${commit.branch}`,
        sha: await writeCommit(commit),
      };
      await host.call({ route: '/git/refs', body }, z.object({}));
    },

    async forceBranch(commit, head) {
      const body = { sha: await writeCommit(commit), force: true };
      if ((await this.headOf(commit.branch)) !== head) return false;
      await host.call(
        {
          route: `/git/refs/heads/${encodePath(commit.branch)}`,
          method: 'PATCH',
          body,
        },
        z.object({}),
      );
      return true;
    },

    pullRequestsFrom(branch) {
      const head = `${project.name.split('/')[0]}:${branch}`;
      const query = { head, state: 'all' };
      return host.call({ route: '/pulls', query }, z.array(pullSchema));
    },

    openPullRequest({ branch, base, title, description }) {
      const body = { head: branch, base, title, body: description };
      return host.call({ route: '/pulls', body }, pullSchema);
    },
  };
}
