import type { TreeChange } from '../GitRepository';
import {
  archive,
  commitOf,
  diff,
  hasConflict,
  log,
  mergesOf,
  rawFile,
  Refusal,
  type Call,
  type Dialect,
  type ProposedChange,
} from './routes';

const STATUSES: Record<string, string> = {
  A: 'added',
  D: 'removed',
  R: 'renamed',
};

const invalid = (message: string) => new Refusal(422, { message });

const about = ({ apiUrl }: Call) => ({
  default_branch: 'main',
  archive_url: `${apiUrl}/{archive_format}{/ref}`,
});

const asPull = (change: ProposedChange) => ({
  number: change.number,
  html_url: change.url,
  head: { ref: change.branch, repo: { id: 1 } },
  base: { ref: change.base, repo: { id: 1 } },
  state: change.state === 'open' ? 'open' : 'closed',
  merged_at: change.mergedAt ?? null,
  // An open pull request has the id of a trial merge.
  merge_commit_sha: change.mergeCommit ?? 'f'.repeat(40),
});

function createRef({ git, body, isProtected }: Call) {
  const { ref, sha } = body as { ref: string; sha: string };
  if (git.find(ref)) return invalid('Reference already exists');
  if (isProtected(ref.replace('refs/heads/', '')))
    return invalid('Reference update failed');
  git.git('update-ref', ref, sha);
  return { ref, object: { sha } };
}

function createPull({ git, body, changes, open }: Call) {
  const pull = body as Record<'head' | 'base' | 'title' | 'body', string>;
  const { head: branch, base, title, body: description } = pull;
  const failed = (message: string) =>
    new Refusal(422, { message: 'Validation Failed', errors: [{ message }] });
  if (changes.some(c => c.branch === branch && c.state === 'open'))
    return failed(`A pull request already exists for ${branch}.`);
  if (git.git('rev-list', '--count', `${base}..${branch}`) === '0')
    return failed(`No commits between ${base} and ${branch}`);
  return asPull(open({ branch, base, title, description }));
}

function listPulls({ changes, query, project }: Call) {
  const owner = project.split('/')[0];
  return changes
    .filter(({ branch }) => query.get('head') === `${owner}:${branch}`)
    .filter(({ state }) => query.get('state') === 'all' || state === 'open')
    .map(asPull);
}

/** The routes by which an App gets its token. Undefined `repositories` means that it is not installed. */
export function appRoute(path: string, repositories?: string[]) {
  if (path.endsWith('/app/installations'))
    return repositories ? [{ id: 1, account: { login: 'acme' } }] : [];
  if (path.endsWith('/access_tokens'))
    return {
      token: 'of-the-app',
      expires_at: new Date(Date.now() + 3_600_000).toISOString(),
      repository_selection: 'selected',
    };
  if (path.endsWith('/installation/repositories'))
    return repositories?.map(name => ({ name }));
  return undefined;
}

export const github: Dialect = {
  notFound: new Refusal(404, { message: 'Not Found' }),
  unauthorized: new Refusal(401, { message: 'Bad credentials' }),
  cannotPush: new Refusal(403, {
    message: 'Resource not accessible by personal access token',
  }),
  routes: [
    [/^GET $/, about],
    [/^GET \/tarball\/(.+)/, call => archive(call, call.names[0])],
    [/^GET \/contents\/(.+)/, rawFile],
    [
      /^GET \/commits$/,
      call =>
        log(call, call.query.get('sha')).map(
          ({ id, parents, message, date }) => ({
            sha: id,
            html_url: `${call.webUrl}/commit/${id}`,
            parents: parents.map(sha => ({ sha })),
            commit: { message, committer: { date } },
          }),
        ),
    ],
    [
      /^GET \/commits\/(.+)\/status$/,
      call => ({ sha: call.git.find(call.names[0]), repository: about(call) }),
    ],
    [/^GET \/commits\/(\w+)\/pulls$/, mergesOf],
    [
      /^GET \/commits\/(\w+)$/,
      call => ({
        commit: commitOf(call),
        parents: commitOf(call).parents.map(sha => ({ sha })),
        files: diff(call).map(({ letter, before, after, patch }) => ({
          filename: after ?? before,
          previous_filename: after && before,
          status: STATUSES[letter] ?? 'modified',
          patch,
        })),
      }),
    ],
    [
      /^GET \/git\/ref\/(heads.+)/,
      ({ git, names: [ref] }) => {
        const sha = git.find(`refs/${ref}`);
        return sha ? { object: { sha } } : undefined;
      },
    ],
    [
      /^GET \/git\/commits\/(\w+)$/,
      ({ git, names: [sha] }) => ({
        sha,
        tree: { sha: git.find(`${sha}^{tree}`) },
      }),
    ],
    [
      /^GET \/git\/trees\/(\w+)$/,
      ({ git, names: [sha] }) => ({
        sha,
        truncated: false,
        tree: git
          .entries(sha)
          .map(({ name, id, ...rest }) => ({ path: name, sha: id, ...rest })),
      }),
    ],

    [
      /^POST \/git\/blobs$/,
      ({ git, body }) => {
        const file = body as { content: string; encoding?: 'base64' };
        return { sha: git.writeBlob(Buffer.from(file.content, file.encoding)) };
      },
    ],
    [
      /^POST \/git\/trees$/,
      ({ git, body }) => {
        const given = body as { base_tree?: string; tree: TreeChange[] };
        const { base_tree: base, tree } = given;
        if (tree.some(({ sha, path }) => !sha && !git.find(`${base}:${path}`)))
          return invalid('GitRPC::BadObjectState');
        return { sha: git.writeTree(base, tree) };
      },
    ],
    [
      /^POST \/git\/commits$/,
      ({ git, body }) => {
        const commit = body as {
          tree: string;
          message: string;
          parents: string[];
        };
        const parents = commit.parents.flatMap(parent => ['-p', parent]);
        const { tree, message } = commit;
        return { sha: git.git('commit-tree', tree, ...parents, '-m', message) };
      },
    ],
    [/^POST \/git\/refs$/, createRef],
    [
      /^PATCH \/git\/refs\/(heads.+)/,
      ({ git, body, names: [name] }) => {
        const { sha, force } = body as { sha: string; force?: boolean };
        const ref = `refs/${name}`;
        if (!force) return invalid('Update is not a fast forward');
        git.git('update-ref', ref, sha);
        return { ref, object: { sha } };
      },
    ],
    [/^GET \/pulls$/, listPulls],
    [/^POST \/pulls$/, createPull],
    [
      /^GET \/pulls\/(\d+)$/,
      ({ git, changes, names }) => {
        const change = changes[Number(names[0]) - 1];
        // Only this route says whether it can merge.
        return (
          change && { ...asPull(change), mergeable: !hasConflict(git, change) }
        );
      },
    ],
  ],
};
