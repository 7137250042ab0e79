import type { TreeChange } from '../GitRepository';
import {
  archive,
  commitOf,
  diff,
  hasConflict,
  log,
  mergesOf,
  pageOf,
  rawFile,
  Refusal,
  type Call,
  type Dialect,
  type ProposedChange,
} from './routes';

interface NewCommit {
  branch: string;
  start_sha: string;
  commit_message: string;
  force?: boolean;
  actions: {
    action: 'create' | 'update' | 'delete';
    file_path: string;
    content?: string;
    encoding?: 'base64';
  }[];
}

const invalid = (message: string) => new Refusal(400, { message });

const asMergeRequest = (change: ProposedChange) => ({
  iid: change.number,
  web_url: change.url,
  source_branch: change.branch,
  target_branch: change.base,
  source_project_id: 1,
  target_project_id: 1,
  state: change.state === 'open' ? 'opened' : change.state,
  merged_at: change.mergedAt ?? null,
  merge_commit_sha: change.mergeCommit ?? null,
});

function createCommit({ git, body, isProtected }: Call) {
  const commit = body as NewCommit;
  const { branch, start_sha: parent } = commit;
  if (isProtected(branch))
    return new Refusal(403, {
      message: '403 Forbidden - You are not allowed to push into this branch',
    });
  if (!commit.force && git.find(`refs/heads/${branch}`))
    return invalid(`A branch called '${branch}' already exists.`);
  const files: TreeChange[] = [];
  for (const { action, file_path: path, content, encoding } of commit.actions) {
    const mode = git.git('ls-tree', parent, '--', path).slice(0, 6);
    if (mode && action === 'create')
      return invalid('A file with this name already exists');
    if (!mode && action !== 'create')
      return invalid("A file with this name doesn't exist");
    const bytes = Buffer.from(content ?? '', encoding);
    const sha = action === 'delete' ? null : git.writeBlob(bytes);
    files.push({ path, sha, mode: mode || '100644' });
  }
  const tree = git.writeTree(parent, files);
  const message = commit.commit_message;
  const id = git.git('commit-tree', tree, '-p', parent, '-m', message);
  git.git('update-ref', `refs/heads/${branch}`, id);
  return { id };
}

function createMergeRequest({ body, changes, open }: Call) {
  const given = body as Record<string, string>;
  const { source_branch: branch, target_branch: base } = given;
  const { title, description } = given;
  if (changes.some(c => c.branch === branch && c.state === 'open'))
    return new Refusal(409, {
      message: ['Another open merge request already exists for this branch'],
    });
  return asMergeRequest(open({ branch, base, title, description }));
}

export const gitlab: Dialect = {
  notFound: new Refusal(404, { message: '404 Not Found' }),
  unauthorized: new Refusal(401, { message: '401 Unauthorized' }),
  cannotPush: new Refusal(403, {
    error: 'insufficient_scope',
    error_description: 'The request requires higher privileges.',
  }),
  routes: [
    [/^GET $/, () => ({ default_branch: 'main' })],
    [
      /^GET \/repository\/archive/,
      call => archive(call, call.query.get('sha') ?? undefined),
    ],
    [/^GET \/repository\/files\/([^/]+)\/raw$/, rawFile],
    [
      /^GET \/repository\/commits$/,
      call =>
        log(call, call.query.get('ref_name')).map(
          ({ id, parents, message, date }) => ({
            id,
            web_url: `${call.webUrl}/-/commit/${id}`,
            parent_ids: parents,
            message,
            committed_date: date,
          }),
        ),
    ],
    [/^GET \/repository\/commits\/(\w+)\/merge_requests$/, mergesOf],
    [
      /^GET \/repository\/commits\/(\w+)\/diff$/,
      call =>
        diff(call).map(({ letter, before, after, patch }) => ({
          old_path: before,
          new_path: after ?? before,
          new_file: letter === 'A',
          renamed_file: letter === 'R',
          diff: patch,
        })),
    ],
    [
      /^GET \/repository\/branches\/([^/]+)$/,
      ({ git, names: [name] }) => {
        const id = git.find(`refs/heads/${name}`);
        return id ? { name, commit: { id } } : undefined;
      },
    ],
    [
      /^GET \/repository\/tree$/,
      call => {
        const { git, query } = call;
        const tree = git.find(`${query.get('ref')}:${query.get('path') ?? ''}`);
        return tree ? pageOf(call, git.entries(tree)) : undefined;
      },
    ],

    [/^POST \/repository\/commits$/, createCommit],
    [
      /^GET \/merge_requests$/,
      ({ changes, query }) =>
        changes
          .filter(({ branch }) => branch === query.get('source_branch'))
          .map(asMergeRequest),
    ],
    [
      /^GET \/repository\/commits\/(\w+)$/,
      call => {
        const { message, parents } = commitOf(call);
        return { message, parent_ids: parents };
      },
    ],
    [/^POST \/merge_requests$/, createMergeRequest],
    [
      /^GET \/merge_requests\/(\d+)$/,
      ({ git, changes, names }) => {
        const change = changes[Number(names[0]) - 1];
        return (
          change && {
            ...asMergeRequest(change),
            has_conflicts: hasConflict(git, change),
          }
        );
      },
    ],
  ],
};
