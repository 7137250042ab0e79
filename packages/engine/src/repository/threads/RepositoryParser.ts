import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fromJsonLines } from '../../util/json/lines';
import { ThreadPool } from './ThreadPool';
import { inSlices, yieldToEventLoop } from '../../util/runtime/timeSlices';
import { listDirectory, type ListedFile } from '../directory';
import type { RepositoryContent, SourceFile } from '../types';
import {
  PARSE_THREAD,
  type ParseItem,
  type ParseJob,
  type ParseResult,
  type ParseSettings,
} from './parseThread';
import { retryDelay } from '../rendering/Runner';

const BATCH = { files: 200, bytes: 4 * 1024 * 1024 };

const threads = new ThreadPool<ParseJob, ParseItem, ParseResult>(PARSE_THREAD);

export interface ParsedRepository {
  /** The same object for as long as the folder has not changed. */
  content: RepositoryContent;
  /** For the history of the pins. Those of a folder are read when they are asked for. */
  files: SourceFile[];
}

/** Undefined if a file was modified too recently for a change to be detected. */
function* digestOf(files: ListedFile[]): Generator<void, string | undefined> {
  const hash = createHash('sha256');
  for (let start = 0; start < files.length; start += BATCH.files) {
    const batch = files.slice(start, start + BATCH.files);
    if (batch.some(file => !file.stamp && !file.refusal)) return undefined;
    hash.update(JSON.stringify(batch));
    yield;
  }
  return hash.digest('hex');
}

class FileOnDisk {
  constructor(
    private readonly root: string,
    readonly path: string,
    readonly rendering: SourceFile['rendering'],
  ) {}

  get bytes(): Uint8Array {
    return readFileSync(`${this.root}/${this.path}`);
  }
}

/** Renders and parses one repository in a thread. Each read parses only what has changed. */
export class RepositoryParser {
  #memo?: Uint8Array;
  /** Cached, because making a file's link costs more than checking that the file is unchanged. */
  #links = new Map<string, string>();
  #last?: { digest?: string; parsed: ParsedRepository };
  #retryAt?: number;

  constructor(
    private readonly settings: ParseSettings,
    private readonly linkTo: (path: string) => string | undefined,
  ) {}

  /** Whether the same files should be read again, as after a failed render, and whether that is due. */
  get retry(): 'none' | 'later' | 'due' {
    if (this.#retryAt === undefined) return 'none';
    return retryDelay(this.#retryAt) > 0 ? 'later' : 'due';
  }

  /** @throws Error if the folder cannot be listed, is past a limit, or the thread fails. */
  async parseFolder(
    directory: string,
    exclude: string[],
    signal?: AbortSignal,
  ): Promise<ParsedRepository> {
    const { root, files } = await listDirectory(directory, exclude);
    const stamps = await inSlices(digestOf(files));
    const digest = stamps && `${stamps} ${root}`;
    const last = this.#last;
    if (digest && digest === last?.digest && this.retry !== 'due')
      return last.parsed;

    const parsed = await this.#parse(files, root, signal);
    this.#last = { digest, parsed };
    return parsed;
  }

  /** For files that were downloaded. */
  parseFiles(
    files: SourceFile[],
    signal?: AbortSignal,
  ): Promise<ParsedRepository> {
    return this.#parse(files, '', signal);
  }

  async #parse(items: ParseItem[], root: string, signal?: AbortSignal) {
    const { content, patches, memo, retryAfter } = await threads.run(
      {
        ...this.settings,
        root,
        memo: this.#memo,
        searchPath: process.env.PATH,
      },
      this.#batchesOf(items),
      signal,
    );
    this.#memo = memo;
    this.#retryAt =
      retryAfter === undefined ? undefined : Date.now() + retryAfter;
    await yieldToEventLoop();
    const isPatch = new Set(patches);
    const files = items.map(({ path, refusal, bytes }): SourceFile => {
      if (refusal) return { path, refusal };
      const rendering = isPatch.has(path)
        ? { outputs: [], isPatch: true }
        : undefined;
      return bytes
        ? { path, bytes, rendering }
        : new FileOnDisk(root, path, rendering);
    });
    return {
      content: await fromJsonLines<RepositoryContent>(content),
      files,
    };
  }

  *#batchesOf(items: ParseItem[]): Generator<ParseItem[]> {
    let [batch, bytes]: [ParseItem[], number] = [[], 0];
    const links = new Map<string, string>();
    for (const item of items) {
      const url = this.#links.get(item.path) ?? this.linkTo(item.path);
      if (url) links.set(item.path, url);
      batch.push({ ...item, url });
      bytes += item.bytes?.length ?? 0;
      if (batch.length < BATCH.files && bytes < BATCH.bytes) continue;
      yield batch;
      [batch, bytes] = [[], 0];
    }
    this.#links = links;
    yield batch;
  }
}
