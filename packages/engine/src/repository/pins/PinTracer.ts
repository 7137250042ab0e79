import { HistoryError, type FileAtCommit } from '../git/GitCheckout';
import type { Commit, HistorySource } from '../git/HistorySource';
import { LimitError } from '../../util/json/limits';
import { uniqueBy } from '../../util/json/values';
import { yieldToEventLoop } from '../../util/runtime/timeSlices';
import { decodeFile } from '../../util/strings/decodeText';
import type { PinReader } from './pinReader';

const MAX_COMMITS = 1000;
const MAX_ORIGINS = 50;

export interface TracedChange {
  image: string;
  /** Absent for a change that is only in the working tree. */
  commit?: Commit;
}

const keyOf = ({ commit, path }: FileAtCommit) => `${commit}:${path}`;

/** Follows pins back through a history. Files read for one pin are cached for the next. */
export class PinTracer {
  readonly #texts = new Map<string, string | undefined>();
  readonly #logs = new Map<string, Commit[]>();

  constructor(
    private readonly source: HistorySource,
    /** The current files, by their path from the repository's root. */
    private readonly currentText: (path: string) => string | undefined,
    private readonly signal: AbortSignal,
  ) {}

  /** The changes of a pin that a file currently holds, newest first. */
  async trace(
    path: string,
    image: string,
    reader: PinReader,
  ): Promise<TracedChange[]> {
    const { head } = this.source;
    const [committed] = await this.#images(reader, path, [head]);
    const origin = committed
      ? { path, image: committed }
      : await this.#findOrigin(reader, image, head);
    const changes: TracedChange[] = origin?.image === image ? [] : [{ image }];

    let file: FileAtCommit | undefined = {
      commit: head,
      path: origin?.path ?? path,
    };
    while (file) file = await this.#traceFile(reader, file, changes);
    return changes;
  }

  /** Adds the changes in one file. If the pin moved there from another file, returns that file. */
  async #traceFile(
    reader: PinReader,
    file: FileAtCommit,
    changes: TracedChange[],
  ): Promise<FileAtCommit | undefined> {
    const { path } = file;
    const commits =
      this.#logs.get(keyOf(file)) ?? (await this.source.log(file, MAX_COMMITS));
    this.#logs.set(keyOf(file), commits);
    if (commits.length > MAX_COMMITS)
      throw new HistoryError(
        `${path} is over the limit of ${MAX_COMMITS} commits`,
        'list the versions that have a fix in the register.',
      );
    const around = ({ merge }: Commit) =>
      merge ? [merge.id, merge.before] : [];
    await this.#load(
      commits
        .flatMap(commit => [commit.id, ...commit.parents, ...around(commit)])
        .map(commit => ({ commit, path })),
    );

    for (const commit of commits) {
      const { id, parents } = commit;
      const [image, ...earlier] = await this.#images(reader, path, [
        id,
        ...parents,
      ]);
      // A merge into the branch may itself change the pin, when it resolves a conflict.
      const compared = commit.merge ? earlier : earlier.slice(0, 1);
      if (!image || compared.includes(image)) continue;
      const [merged, unmerged] = await this.#images(
        reader,
        path,
        around(commit),
      );
      // Its merge left the pin as it was, so the branch never had this version.
      if (merged && merged === unmerged) continue;
      const origin =
        parents.length > 0 && !earlier.some(Boolean)
          ? await this.#findOrigin(reader, image, parents[0], id)
          : undefined;
      if (origin?.image !== image) changes.push({ image, commit });
      if (origin) return { commit: parents[0], path: origin.path };
    }
    return undefined;
  }

  /** The file that the pin was moved from in this commit, or was copied from and later removed from. */
  async #findOrigin(
    reader: PinReader,
    image: string,
    parent: string,
    commit?: string,
  ): Promise<{ path: string; image: string } | undefined> {
    const { head } = this.source;
    const paths = (
      await this.source.findOrigins(reader.needle, parent, commit)
    ).slice(0, MAX_ORIGINS);
    await this.#load(
      paths.flatMap(path =>
        [parent, commit ?? head, head].map(id => ({ commit: id, path })),
      ),
    );
    const origins = [];
    for (const path of paths) {
      const [before] = await this.#images(reader, path, [parent]);
      if (!before) continue;
      const [after, last] = commit
        ? await this.#images(reader, path, [commit, head])
        : Array(2).fill(this.#imageIn(reader, this.currentText(path)));
      const isKnown = commit || path.startsWith(this.source.prefix);
      if (isKnown && (!after || (before === image && !last)))
        origins.push({ path, image: before });
    }
    return origins.find(origin => origin.image === image) ?? origins[0];
  }

  async #images(reader: PinReader, path: string, commits: string[]) {
    const files = commits.map(commit => ({ commit, path }));
    await this.#load(files);
    await yieldToEventLoop();
    this.signal.throwIfAborted();
    return files.map(file =>
      this.#imageIn(reader, this.#texts.get(keyOf(file))),
    );
  }

  #imageIn(reader: PinReader, text: string | undefined): string | undefined {
    try {
      return text ? reader.imageIn(text) : undefined;
    } catch (error) {
      // A version of the file that is over a limit counts as having no pin.
      if (error instanceof LimitError) return undefined;
      throw error;
    }
  }

  async #load(files: FileAtCommit[]): Promise<void> {
    const wanted = uniqueBy(
      files.filter(file => !this.#texts.has(keyOf(file))),
      keyOf,
    );
    if (wanted.length === 0) return;
    const contents = await this.source.readFiles(wanted);
    wanted.forEach((file, index) => {
      // Another pin in the same file may have loaded it meanwhile.
      if (!this.#texts.has(keyOf(file)))
        this.#texts.set(keyOf(file), textOf(contents[index]));
    });
  }
}

/** Undefined if the encoding is not supported. */
export function textOf(bytes: Uint8Array | undefined): string | undefined {
  try {
    return bytes && decodeFile(bytes).text;
  } catch {
    return undefined;
  }
}
