import { buffer } from 'node:stream/consumers';
import {
  PAGE_SIZE,
  type HostApiFactory,
  type NewCommit,
  type PullRequest,
  type TreeEntry,
} from '../hostApi';
import { unexpectedResponse, unlessStatus } from '../HostError';
import { createOctokit } from './octokit';

const REPO = '/repos/{owner}/{repo}';
/** Git's empty tree, for which GitHub's API answers 404. */
const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904';

interface Pull {
  html_url: string;
  number: number;
  head: { ref: string };
  base: { ref: string };
  state: string;
  mergeable?: boolean | null;
  merged_at: string | null;
  merge_commit_sha: string | null;
}

const asPull = (pull: Pull): PullRequest => ({
  url: pull.html_url,
  number: pull.number,
  branch: pull.head.ref,
  base: pull.base.ref,
  // Before a merge, merge_commit_sha is only a test merge.
  ...(pull.merged_at
    ? {
        state: 'merged',
        mergedAt: pull.merged_at,
        mergeCommit: pull.merge_commit_sha ?? undefined,
      }
    : {
        state: pull.state === 'closed' ? 'closed' : 'open',
        hasConflict:
          typeof pull.mergeable === 'boolean' ? !pull.mergeable : undefined,
      }),
});

/** Writes with the Git database API, because the contents API commits one file at a time and hides file modes. */
export const githubApi: HostApiFactory = (project, send) => {
  const { request } = createOctokit(project, send);
  const [owner, repo] = project.name.split('/');
  const at = { owner, repo };
  const roots = new Map<string, string>();
  const trees = new Map<string, TreeEntry[]>([[EMPTY_TREE, []]]);

  async function rootOf(commit: string): Promise<string> {
    const route = `GET ${REPO}/git/commits/{commit_sha}` as const;
    const root =
      roots.get(commit) ??
      (await request(route, { ...at, commit_sha: commit })).data.tree.sha;
    roots.set(commit, root);
    return root;
  }

  async function readTree(id: string): Promise<TreeEntry[]> {
    const known = trees.get(id);
    if (known) return known;
    const route = `GET ${REPO}/git/trees/{tree_sha}` as const;
    const { data } = await request(route, { ...at, tree_sha: id });
    // A file that is missing from a truncated list may still exist.
    if (data.truncated) throw unexpectedResponse();
    const entries = data.tree.map(({ path = '', sha = '', mode = '' }) => ({
      name: path,
      id: sha,
      mode,
    }));
    trees.set(id, entries);
    return entries;
  }

  async function readCommit(ref: string, page = 1) {
    const route = `GET ${REPO}/commits/{ref}` as const;
    return (await request(route, { ...at, ref, page, per_page: PAGE_SIZE }))
      .data;
  }

  async function writeCommit({ parent, message, files }: NewCommit) {
    const entries = [];
    for (const { path, content, mode = '100644' } of files) {
      const blob =
        content &&
        (await request(`POST ${REPO}/git/blobs`, {
          ...at,
          content: content.toString('base64'),
          encoding: 'base64',
        }));
      const sha = blob && blob.data.sha;
      entries.push({
        path,
        mode: mode as '100644',
        type: 'blob',
        sha,
      } as const);
    }
    const tree = await request(`POST ${REPO}/git/trees`, {
      ...at,
      base_tree: await rootOf(parent),
      tree: entries,
    });
    // GitHub signs an App's commit only if it names no author or committer.
    const commit = { ...at, message, tree: tree.data.sha, parents: [parent] };
    return (await request(`POST ${REPO}/git/commits`, commit)).data.sha;
  }

  return {
    defaultBranch: async () =>
      (await request(`GET ${REPO}`, at)).data.default_branch,

    async headOf(branch) {
      const route = `GET ${REPO}/git/ref/{ref}` as const;
      const found = request(route, { ...at, ref: `heads/${branch}` });
      return (await found.catch(unlessStatus(404)))?.data.object.sha;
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

    async file({ commit, path }) {
      const { data } = await request({
        method: 'GET',
        url: `${REPO}/contents/{path}`,
        ...at,
        path,
        ref: commit,
        headers: { accept: 'application/vnd.github.raw+json' },
        request: { parseSuccessResponseBody: false },
      });
      return buffer(data);
    },

    async commit(id) {
      const { commit, parents, files = [] } = await readCommit(id);
      return {
        message: commit.message,
        parents: parents.map(({ sha }) => sha),
        paths: files.map(({ filename }) => filename),
      };
    },

    async log({ commit: sha, path }, page) {
      const query = { ...at, sha, path, page, per_page: PAGE_SIZE };
      const { data } = await request(`GET ${REPO}/commits`, query);
      return data.map(({ sha: id, html_url: url, parents, commit }) => ({
        id,
        url,
        parents: parents.map(parent => parent.sha),
        message: commit.message,
        date: commit.committer?.date ?? '',
      }));
    },

    diff: async (commit, page) =>
      ((await readCommit(commit, page)).files ?? []).map(file => ({
        path: file.previous_filename ?? file.filename,
        patch: file.previous_filename ? undefined : file.patch,
        isNew: file.status === 'added',
      })),

    async mergeTimes(commit) {
      const route = `GET ${REPO}/commits/{commit_sha}/pulls` as const;
      const { data } = await request(route, { ...at, commit_sha: commit });
      return data.flatMap(pull => pull.merged_at ?? []);
    },

    async writeBranch(commit, head) {
      const ref = `heads/${commit.branch}`;
      const update = { ...at, ref, sha: await writeCommit(commit) };
      if (head && (await this.headOf(commit.branch)) !== head) return false;
      if (head)
        await request(`PATCH ${REPO}/git/refs/{ref}`, {
          ...update,
          force: true,
        });
      else
        await request(`POST ${REPO}/git/refs`, {
          ...update,
          ref: `refs/${ref}`,
        });
      return true;
    },

    async pullRequest(number) {
      const route = `GET ${REPO}/pulls/{pull_number}` as const;
      const found = await request(route, { ...at, pull_number: number });
      return { ...asPull(found.data), etag: found.headers.etag };
    },

    async pullRequestsFrom(branch) {
      const query = {
        ...at,
        head: `${owner}:${branch}`,
        state: 'all',
      } as const;
      const { data } = await request(`GET ${REPO}/pulls`, query);
      return data
        .filter(({ head, base }) => head.repo?.id === base.repo.id)
        .map(asPull);
    },

    async openPullRequest({ branch, base, title, description }) {
      const pull = { ...at, head: branch, base, title, body: description };
      return asPull((await request(`POST ${REPO}/pulls`, pull)).data);
    },
  };
};
