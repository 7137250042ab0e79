// The entry point of a parsing thread. It exports its own path, which is then right in both the source and the built package.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { toJsonLines } from '../../util/json/lines';
import { createRedactor, redactBuiltIn } from '../../util/redaction/redact';
import { memoize } from '../../util/runtime/memoize';
import { serveJobs } from './ThreadPool';
import { unreadFile, type ListedFile } from '../directory';
import { CODEOWNERS_PATHS } from '../files';
import { readFile, type FileReading } from '../readFile';
import { joinFiles } from '../readRepository';
import type { EstateOverlay } from '../rendering/estateNames';
import { renderRepository } from '../rendering/renderRepository';
import { createRenderCache, type RenderCache } from '../rendering/Runner';
import type { SourceFile } from '../types';

export const PARSE_THREAD = __filename;

/** These must be the same for every read of one repository, because the cache is keyed only by its files. */
export interface ParseSettings {
  name: string;
  estates: string[];
  overlays?: EstateOverlay[];
  redactPatterns: string[];
}

export interface ParseJob extends ParseSettings {
  /** The folder of the files that come without bytes. */
  root?: string;
  /** From the last result. */
  memo?: Uint8Array;
  searchPath?: string;
}

export type ParseItem = ListedFile & { url?: string; bytes?: Uint8Array };

export interface ParseResult {
  /** As `toJsonLines` writes it. */
  content: string;
  patches: string[];
  /** A serialized `Memo`, which costs the main thread nothing to hold. */
  memo: Uint8Array;
  /** Milliseconds until the same files should be read again, if they should. */
  retryAfter?: number;
}

interface Known {
  stamp?: string;
  hash: string;
  /** A hash of what Kustomize or Helm made of the file. */
  rendered?: string;
  reading?: FileReading;
}

interface Memo {
  files: Map<string, Known>;
  renders: ReturnType<RenderCache['dump']>;
}

const hashOf = (data: Uint8Array | string) =>
  createHash('sha256').update(data).digest('base64');

async function parse(
  job: ParseJob,
  items: ParseItem[],
  signal: AbortSignal,
): Promise<ParseResult> {
  const before: Memo = job.memo
    ? deserialize(job.memo)
    : { files: new Map(), renders: [] };
  const after = new Map<string, Known>();
  let retryAfter: number | undefined;
  const onRetry = (delay: number) => {
    retryAfter = Math.min(delay, retryAfter ?? delay);
  };
  let hasLostFile = false;
  const bytesOf = (path: string) => readFileSync(`${job.root}/${path}`);

  function open({ path, url, stamp, refusal, bytes }: ParseItem): SourceFile {
    if (refusal) return { path, url, refusal };
    const known = before.files.get(path);
    if (stamp && stamp === known?.stamp) {
      after.set(path, { stamp, hash: known.hash });
      let loaded: Uint8Array | undefined;
      return {
        path,
        url,
        // Lazy, because only rendering reads an unchanged file.
        get bytes() {
          try {
            return (loaded ??= bytesOf(path));
          } catch {
            hasLostFile = true;
            return new Uint8Array();
          }
        },
      };
    }
    try {
      const loaded = bytes ?? bytesOf(path);
      after.set(path, { stamp, hash: hashOf(loaded) });
      return { path, url, bytes: loaded };
    } catch (error) {
      onRetry(0);
      return { ...unreadFile(path, error), url };
    }
  }

  const redact = memoize(redactBuiltIn);
  function read(file: SourceFile): FileReading | undefined {
    const [known, now] = [before.files.get(file.path), after.get(file.path)];
    // The rules of CODEOWNERS are functions, which cannot leave the thread.
    if (!now || 'refusal' in file || CODEOWNERS_PATHS.includes(file.path))
      return readFile(job.name, file, redact);
    now.rendered = file.rendering && hashOf(JSON.stringify(file.rendering));
    now.reading =
      known?.hash === now.hash && known.rendered === now.rendered
        ? known.reading
        : readFile(job.name, file, redact);
    return now.reading;
  }

  const { estates, overlays, searchPath } = job;
  const cache = createRenderCache();
  cache.load(before.renders);
  const files = await renderRepository(items.map(open), estates, {
    overlays,
    searchPath,
    cache,
    signal,
    onRetry,
  });
  const content = await joinFiles(
    files,
    read,
    createRedactor(job.redactPatterns),
  );
  if (hasLostFile) return parse({ ...job, memo: undefined }, items, signal);
  const memo: Memo = { files: after, renders: cache.dump() };
  return {
    content: await toJsonLines(content),
    patches: files.filter(f => f.rendering?.isPatch).map(({ path }) => path),
    memo: serialize(memo),
    retryAfter,
  };
}

serveJobs(PARSE_THREAD, parse);
