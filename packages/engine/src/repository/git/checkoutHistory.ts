import { GitCheckout, HistoryError } from './GitCheckout';
import type { Commit, HistorySource } from './HistorySource';

interface Place extends Pick<Commit, 'parents' | 'order' | 'merge'> {
  mergedAt: string;
}

const toDate = (seconds: string) =>
  new Date(Number(seconds) * 1000).toISOString();

/** Orders each commit by the merge that brought it in, because commit dates are unreliable. */
async function readGraph(git: GitCheckout, head: string) {
  const options = ['--topo-order', '--timestamp', '--parents'];
  const rows = (await git.lines('rev-list', ...options, head, '--')).map(line =>
    line.split(' '),
  );
  const mainline: string[][] = [];
  /** For each commit, the oldest first-parent commit that contains it. */
  const holders = new Map<string, number>();
  const places = new Map<string, Place>();
  rows.forEach((row, position) => {
    const [, id, ...parents] = row;
    const isMainline = id === (mainline.at(-1)?.[2] ?? head);
    const holder = isMainline ? mainline.push(row) - 1 : (holders.get(id) ?? 0);
    for (const parent of parents)
      holders.set(parent, Math.max(holder, holders.get(parent) ?? 0));
    const [seconds, merge, before] = mainline[holder];
    places.set(id, {
      parents,
      order: -(holder * rows.length + position),
      merge: isMainline ? undefined : { id: merge, before },
      mergedAt: toDate(seconds),
    });
  });
  return places;
}

/** The URL prefix of commit pages, from a remote or a folder's URL. */
export function commitPageOf(address = ''): string | undefined {
  const web = address.replace(/^[\w.-]+@([\w.-]+):\/?/, 'ssh://$1/');
  if (!/^(?:https?|ssh):/.test(web) || !URL.canParse(web)) return undefined;
  // Only these parts are kept, since a remote may hold a token.
  const { protocol, hostname, origin, pathname } = new URL(web);
  const [, project, dash, tree] =
    /^(\/[^/]+\/.+?)(?:\.git)?(?:(\/-)?(\/tree\/.*)|\/)?$/.exec(pathname) ?? [];
  if (!project || !(tree || /github|gitlab/.test(hostname))) return undefined;
  const site = protocol === 'ssh:' ? `https://${hostname}` : origin;
  return `${site}${project}${dash || /gitlab/.test(hostname) ? '/-' : ''}/commit/`;
}

async function requireWholeHistory(git: GitCheckout): Promise<string> {
  const [isShallow] = await git.lines('rev-parse', '--is-shallow-repository');
  if (isShallow === 'true')
    throw new HistoryError(
      'the clone is shallow',
      'fetch the whole history, with "git fetch --unshallow" or a clone depth of 0.',
    );
  const filters = '^(extensions\\.partialclone|remote\\..*\\.promisor)$';
  if ((await git.lines('config', '--get-regexp', filters)).length > 0)
    throw new HistoryError(
      'the clone is partial, so it lacks old files',
      'clone the repository without --filter.',
    );
  const head = await git.resolve('HEAD');
  if (!head)
    throw new HistoryError('the checkout has no commit', 'commit the pins.');
  return head;
}

/**
 * The history of the checkout that holds a folder, up to `commit` or else HEAD.
 *
 * @throws HistoryError if the checkout is shallow or partial.
 */
export async function openCheckoutHistory(
  directory: string,
  {
    sourceUrl,
    signal,
    commit: upTo,
  }: { sourceUrl?: string; signal?: AbortSignal; commit?: string } = {},
): Promise<HistorySource> {
  const git = GitCheckout.open(directory, signal);
  const current = await requireWholeHistory(git);
  const head = upTo ?? current;
  const page = commitPageOf(
    sourceUrl ?? (await git.lines('config', '--get', 'remote.origin.url'))[0],
  );
  let graph: Promise<Map<string, Place>> | undefined;
  const places = () => (graph ??= readGraph(git, head));

  return {
    head,
    prefix: git.prefix,
    async log({ commit, path }) {
      const known = await places();
      const lines = await git.lines(
        'rev-list',
        '--full-history',
        '--encoding=UTF-8',
        '--format=%H %ct %s',
        commit,
        '--',
        `:(literal)${path}`,
      );
      const commits = lines.flatMap(line => {
        const [id, seconds, ...words] = line.split(' ');
        const place = known.get(id);
        if (!place) return [];
        const [subject, date] = [words.join(' '), toDate(seconds)];
        return { ...place, id, subject, date, url: page && page + id };
      });
      // Skip a merge that only brought the branch up to date, and did not change the file.
      const blobs = await git.run(
        ['cat-file', '--batch-check=%(objectname)'],
        commits
          .flatMap(({ id, parents }) => [id, parents[0] ?? id])
          .map(id => `${id}:${path.replace(/[\r\n]/g, '?')}\n`)
          .join(''),
      );
      const ids = blobs.toString().split('\n');
      return commits
        .filter(
          ({ parents }, index) =>
            parents.length < 2 || ids[2 * index] !== ids[2 * index + 1],
        )
        .sort((a, b) => b.order - a.order);
    },
    readFiles: files => git.readFiles(files),
    async findOrigins(text, parent) {
      const found = await git.run([
        'grep',
        '--no-textconv',
        '--no-recurse-submodules',
        '--no-color',
        '-lzF',
        '-e',
        text,
        parent,
        '--',
        ...['yaml', 'yml', 'json'].map(ending => `:(icase)*.${ending}`),
      ]);
      const names = found.toString().split('\0').filter(Boolean);
      return names.map(name => name.slice(parent.length + 1));
    },
    mergedAt: async ({ id, date }) =>
      (await places()).get(id)?.mergedAt ?? date,
  };
}
