import type { GitRepository } from '../GitRepository';

export interface ProposedChange {
  number: number;
  url: string;
  repository: string;
  title: string;
  description: string;
  branch: string;
  base: string;
  /** The new content of each added or changed file, by path. */
  files: Record<string, string>;
  removed: string[];
  state: 'open' | 'merged' | 'closed';
  mergedAt?: string;
  mergeCommit?: string;
}

export type NewChange = Pick<
  ProposedChange,
  'title' | 'description' | 'branch' | 'base'
>;

/** One request, and the host's state. */
export interface Call {
  git: GitRepository;
  /** What the route's pattern captured, decoded. */
  names: string[];
  query: URLSearchParams;
  body: unknown;
  project: string;
  apiUrl: string;
  webUrl: string;
  changes: ProposedChange[];
  merges: Map<string, string>;
  isProtected(branch: string): boolean;
  open(change: NewChange): ProposedChange;
}

export class Refusal {
  constructor(
    readonly status: number,
    readonly body: object,
  ) {}
}

/** Undefined is a 404. */
export type Answer = object | Buffer | Refusal | undefined;

export interface Dialect {
  /** Each pattern is matched against the method and the route under the project's own. */
  routes: [RegExp, (call: Call) => Answer][];
  notFound: Refusal;
  unauthorized: Refusal;
  cannotPush: Refusal;
}

export const archive = ({ git }: Call, ref = 'main') =>
  git.bytes('archive', '--format=tar.gz', '--prefix=repository/', ref);

export function rawFile({ git, names: [file], query }: Call) {
  const id = git.find(`${query.get('ref') ?? 'main'}:${file}`);
  return id ? git.bytes('cat-file', 'blob', id) : undefined;
}

export const hasConflict = (
  git: GitRepository,
  { state, base, branch }: ProposedChange,
) => state === 'open' && !git.canMerge(base, branch);

export const commitOf = ({ git, names: [id] }: Call) => ({
  message: git.git('log', '-1', '--format=%B', id),
  parents: git.git('log', '-1', '--format=%P', id).split(' '),
});

export const mergesOf = ({ merges, names: [commit] }: Call) =>
  merges.has(commit) ? [{ merged_at: merges.get(commit) }] : [];

export function pageOf<T>({ query }: Call, items: T[]): T[] {
  const size = Math.min(100, Number(query.get('per_page') ?? 20));
  const start = (Number(query.get('page') ?? 1) - 1) * size;
  return items.slice(start, start + size);
}

export function log(call: Call, ref: string | null) {
  const range = [ref ?? 'main', '--', call.query.get('path') ?? '.'];
  const lines = call.git.git('log', '--format=%H|%P|%cI|%s', ...range);
  return pageOf(call, lines.match(/.+/g) ?? []).map(line => {
    const [id, ids, date, subject] = line.split('|');
    const parents = ids.split(' ').filter(Boolean);
    return { id, parents, date, message: `${subject}\n\nA body.` };
  });
}

export function diff({ git, names: [commit] }: Call) {
  const range = [`${commit}^`, commit];
  const lines = git.git('diff', '-M', '--name-status', ...range);
  return (lines.match(/.+/g) ?? []).map(line => {
    const [[letter], before, after] = line.split('\t');
    const patch = git.git('diff', ...range, '--', before);
    return { letter, before, after, patch };
  });
}
