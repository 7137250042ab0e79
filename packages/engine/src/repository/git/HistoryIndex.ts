// Reads a checkout's whole history at once. Asking Git about each of many files costs a process and a walk for each.
import { yieldToEventLoop } from '../../util/runtime/timeSlices';
import { isManifest } from '../files';
import type { FileAtCommit, GitCheckout } from './GitCheckout';

const COMMITS_PER_CALL = 2000;
/** Up to this size, every version of every manifest is loaded at once. */
const MAX_LOADED_BYTES = 32 * 1024 * 1024;
/** A part of an image's path, with its slash. */
const PATH_PARTS = /\/[\w.-]+/g;
const NO_BLOB = /^0+$/;

type Content = Uint8Array | undefined;
type Graph = Map<string, { parents: string[] }>;

export class HistoryIndex {
  /** For each path, the commits in which it differs from the first parent. */
  readonly #changes = new Map<string, string[]>();
  /** The blob at `commit:path`, where it is known. */
  readonly #blobs = new Map<string, string>();
  /** For each version of a manifest, the paths that have had it. */
  readonly #manifests = new Map<string, Set<string>>();
  #ancestors?: { of: string; all: Set<string> };
  #contents?: Map<string, Content>;
  readonly #mentions = new Map<string, Set<string>>();

  private constructor(
    private readonly git: GitCheckout,
    private readonly graph: Graph,
    private readonly head: string,
  ) {}

  static async read(
    git: GitCheckout,
    graph: Graph,
    head: string,
  ): Promise<HistoryIndex> {
    const index = new HistoryIndex(git, graph, head);
    const pairs = [...graph].map(
      ([id, { parents }]) => `${[id, ...parents.slice(0, 1)].join(' ')}\n`,
    );
    const options = [
      '--stdin',
      '--root',
      '--raw',
      '-r',
      '-z',
      '--no-renames',
      '--no-abbrev',
      '--ignore-submodules',
    ];
    for (let start = 0; start < pairs.length; start += COMMITS_PER_CALL) {
      const input = pairs.slice(start, start + COMMITS_PER_CALL).join('');
      index.#addDiffs(`${await git.run(['diff-tree', ...options], input)}`);
    }
    for (const entry of `${await git.run(['ls-tree', '-r', '-z', head])}`.split(
      '\0',
    )) {
      const [, blob, path] = /^\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
      if (blob) index.#blobs.set(`${head}:${path}`, blob);
    }
    await index.#loadManifests();
    return index;
  }

  /** The output is a commit's id, and then `:mode mode old new status` and a path for each file that it changes. */
  #addDiffs(output: string): void {
    const fields = output.split('\0');
    let commit = '';
    for (let at = 0; at < fields.length; at++) {
      if (!fields[at].startsWith(':')) {
        commit = fields[at];
        continue;
      }
      const [, , old, blob] = fields[at].split(' ');
      const path = fields[++at];
      const commits = this.#changes.get(path) ?? [];
      commits.push(commit);
      this.#changes.set(path, commits);
      this.#blobs.set(`${commit}:${path}`, blob);
      this.#blobs.set(`${this.graph.get(commit)?.parents[0]}:${path}`, old);
      if (isManifest(path) && !NO_BLOB.test(blob))
        this.#manifests.set(
          blob,
          (this.#manifests.get(blob) ?? new Set<string>()).add(path),
        );
    }
  }

  /** The commits up to this one that changed the file. */
  commitsOf({ commit, path }: FileAtCommit): string[] {
    const commits = this.#changes.get(path) ?? [];
    if (commit === this.head) return commits;
    if (this.#ancestors?.of !== commit) {
      const all = new Set([commit]);
      for (const id of all)
        this.graph.get(id)?.parents.forEach(parent => all.add(parent));
      this.#ancestors = { of: commit, all };
    }
    const { all } = this.#ancestors;
    return commits.filter(id => all.has(id));
  }

  /** Takes from memory what it can, and asks `read` for the rest. */
  async readFiles(
    files: FileAtCommit[],
    read: (names: string[]) => Promise<Content[]>,
  ): Promise<Content[]> {
    // Git finds a blob at once by its id, and by its path only after reading each folder on the way.
    const names = files
      .map(({ commit, path }) => `${commit}:${path}`)
      .map(name => this.#blobs.get(name) ?? name);
    const missing = names.filter(
      name => !NO_BLOB.test(name) && !this.#contents?.has(name),
    );
    const loaded = new Map(
      (await read(missing)).map((content, position) => [
        missing[position],
        content,
      ]),
    );
    return names.map(name => this.#contents?.get(name) ?? loaded.get(name));
  }

  /** The manifests that ever had this part of an image's path. Undefined for other text, or too long a history. */
  pathsMentioning(text: string): string[] | undefined {
    return this.#contents && text.match(PATH_PARTS)?.[0] === text
      ? [...(this.#mentions.get(text) ?? [])].sort()
      : undefined;
  }

  async #loadManifests(): Promise<void> {
    const blobs = [...this.#manifests.keys()];
    // Asking for the sizes first would cost as much as the reading. What is not loaded is read file by file.
    const contents = await this.git
      .readObjects(blobs, MAX_LOADED_BYTES)
      .catch(() => undefined);
    if (!contents) return;
    this.#contents = new Map(
      blobs.map((blob, position) => [blob, contents[position]]),
    );
    for (const [blob, content] of this.#contents) {
      for (const part of new Set(
        Buffer.from(content ?? [])
          .toString()
          .match(PATH_PARTS),
      )) {
        const paths = this.#mentions.get(part) ?? new Set();
        this.#manifests.get(blob)?.forEach(path => paths.add(path));
        this.#mentions.set(part, paths);
      }
      await yieldToEventLoop();
    }
  }
}
