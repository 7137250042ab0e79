import { batchReads, createQueue } from './batchReads';
import { GitCheckout, HistoryError, type FileAtCommit } from './GitCheckout';
import { HistoryIndex } from './HistoryIndex';
import type { Commit, HistorySource } from './HistorySource';

/** For a few pins in a large repository, a walk for each file is cheaper than comparing all of its commits. */
const MAX_PINS_WITHOUT_INDEX = 25;
const PINS_AT_ONCE = 500;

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

/** The commits up to this one in which the file differs from the first parent. */
async function commitsOf(
  git: GitCheckout,
  places: Map<string, Place>,
  { commit, path }: FileAtCommit,
): Promise<string[]> {
  const ids = await git.lines(
    'rev-list',
    '--full-history',
    commit,
    '--',
    `:(literal)${path}`,
  );
  const parentsOf = (id: string) => places.get(id)?.parents ?? [];
  // Skip a merge that only brought the branch up to date, and did not change the file.
  const output = await git.run(
    ['cat-file', '--batch-check=%(objectname)'],
    ids
      .flatMap(id => [id, parentsOf(id)[0] ?? id])
      .map(id => `${id}:${path.replace(/[\r\n]/g, '?')}\n`)
      .join(''),
  );
  const blobs = output.toString().split('\n');
  return ids.filter(
    (id, index) =>
      parentsOf(id).length < 2 || blobs[2 * index] !== blobs[2 * index + 1],
  );
}

async function titlesOf(
  git: GitCheckout,
  ids: string[],
): Promise<Pick<Commit, 'subject' | 'date'>[]> {
  const options = ['--no-walk', '--encoding=UTF-8', '--format=%H %ct %s'];
  const output = await git.run(
    ['rev-list', ...options, '--stdin'],
    `${ids.join('\n')}\n`,
  );
  const rows = new Map(
    `${output}`
      .split('\n')
      .map(line => line.split(' '))
      .map(([id, ...rest]) => [id, rest]),
  );
  return ids.map(id => {
    const [seconds, ...words] = rows.get(id) ?? ['0'];
    return { subject: words.join(' '), date: toDate(seconds) };
  });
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

  // Many pins are traced at once, and must not each start a search.
  const inTurn = createQueue();
  let index: HistoryIndex | undefined;
  const readObjects = batchReads(names => git.readObjects(names));
  const readTitles = batchReads(ids => titlesOf(git, ids));

  return {
    head,
    prefix: git.prefix,

    async prepareFor(pins) {
      if (pins <= MAX_PINS_WITHOUT_INDEX) return 1;
      // A history that is over a limit can still be read file by file.
      index = await places()
        .then(known => HistoryIndex.read(git, known, head))
        .catch(() => undefined);
      return index ? PINS_AT_ONCE : 1;
    },

    async log(file) {
      const known = await places();
      const ids = index?.commitsOf(file) ?? (await commitsOf(git, known, file));
      const titles = await readTitles(ids);
      return ids
        .flatMap((id, position) => {
          const place = known.get(id);
          return place
            ? { ...place, ...titles[position], id, url: page && page + id }
            : [];
        })
        .sort((a, b) => b.order - a.order);
    },

    readFiles: files =>
      index?.readFiles(files, readObjects) ?? git.readFiles(files),

    async findOrigins(text, parent) {
      const indexed = index?.pathsMentioning(text);
      if (indexed) return indexed;
      const args = [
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
      ];
      const found = await inTurn(() => git.run(args));
      const names = found.toString().split('\0').filter(Boolean);
      return names.map(name => name.slice(parent.length + 1));
    },
    mergedAt: async ({ id, date }) =>
      (await places()).get(id)?.mergedAt ?? date,
  };
}
