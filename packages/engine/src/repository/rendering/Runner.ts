import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { LRUCache } from 'lru-cache';
import { asString, at, errorMessage } from '../../util/json/values';
import { mentionsOurKinds } from '../manifests';
import { mentionsConfigMap, mentionsGitOps } from './mentions';
import { leavesRoot } from './Tree';

const MEGABYTE = 1024 * 1024;
const MAX_CAUSE_LENGTH = 400;
const MINUTE = 60_000;
const MAX_RETRY_DELAY = 10 * MINUTE;

/** Each thread reserves address space, so a machine with many cores would reach the limit. */
const FEW_THREADS = { GOMAXPROCS: '2', MALLOC_ARENA_MAX: '1' };

/** See docs/reference/limits.md. */
const RENDER_LIMITS = {
  seconds: 20,
  totalSeconds: 90,
  outputBytes: 32 * MEGABYTE,
  /** A limit on address space, of which Go reserves over a gigabyte as it starts. */
  memoryBytes: 3072 * MEGABYTE,
};

/** One run of a program, in a folder that holds these files and nothing else. */
export interface Job {
  program: 'helm' | 'kustomize';
  args: string[];
  files: Map<string, Uint8Array | string>;
}

/** The documents that may hold one of our kinds or say what is applied, or why there are none. */
type RenderResult = { documents: string[] } | { cause: string; retry?: Retry };

/** How often in a row a program has failed, and when it is run again. */
interface Retry {
  failures: number;
  at: number;
}

/** A retry time beyond the longest delay was set by a clock that has since been corrected. */
export function retryDelay(retryAt: number): number {
  const delay = retryAt - Date.now();
  return delay > MAX_RETRY_DELAY ? 0 : Math.max(0, delay);
}

export type RenderCache = LRUCache<string, RenderResult>;

/** Keeps what was rendered, by a hash of its inputs. */
export const createRenderCache = (): RenderCache =>
  new LRUCache({
    maxSize: 128 * MEGABYTE,
    sizeCalculation: outcome => JSON.stringify(outcome).length,
  });

export interface RunnerOptions {
  cache?: RenderCache;
  signal?: AbortSignal;
  limits?: Partial<typeof RENDER_LIMITS>;
  /** Where the programs are looked for. By default, `PATH`. */
  searchPath?: string;
  /** Called for a temporary failure, with the milliseconds until the next try. */
  onRetry?(after: number): void;
}

const isOfInterest = (document: string) =>
  [mentionsOurKinds, mentionsGitOps, mentionsConfigMap].some(test =>
    test(document),
  );

function hashOf({ program, args, files }: Job): string {
  const hash = createHash('sha256').update(JSON.stringify([program, args]));
  for (const [name, content] of files)
    hash.update(JSON.stringify([name, content.length])).update(content);
  return hash.digest('hex');
}

async function locate(program: string, searchPath: string) {
  const name = process.platform === 'win32' ? `${program}.exe` : program;
  // A relative entry could name the repository's own folder.
  for (const folder of searchPath.split(path.delimiter)) {
    if (!path.isAbsolute(folder)) continue;
    const file = path.join(folder, name);
    const canRun = await fs.access(file, fs.constants.X_OK).then(
      () => true,
      () => false,
    );
    if (canRun) return file;
  }
  return undefined;
}

async function writeFiles(folder: string, files: Job['files']) {
  for (const [name, content] of files) {
    if (leavesRoot(name)) throw new Error(`${name} is outside the repository`);
    const file = path.join(folder, name);
    await fs.mkdir(path.dirname(file), { recursive: true });
    await fs.writeFile(file, content);
  }
}

/** Runs the jobs of one repository, within its limits. */
export class Runner {
  readonly #limits: typeof RENDER_LIMITS;
  readonly #cache: RenderCache;
  #spent = 0;

  constructor(private readonly options: RunnerOptions) {
    this.#limits = { ...RENDER_LIMITS, ...options.limits };
    this.#cache = options.cache ?? createRenderCache();
  }

  async run(job: Job): Promise<RenderResult> {
    const outcome = await this.#outcomeOf(job, hashOf(job));
    // Jobs that ran out of time continue in the next read.
    if ('cause' in outcome) {
      const delay = outcome.retry
        ? retryDelay(outcome.retry.at)
        : MAX_RETRY_DELAY;
      this.options.onRetry?.(this.#isOutOfTime ? 0 : delay);
    }
    return outcome;
  }

  get #isOutOfTime(): boolean {
    return this.#spent >= this.#limits.totalSeconds * 1000;
  }

  async #outcomeOf(job: Job, key: string): Promise<RenderResult> {
    const { signal, searchPath = process.env.PATH ?? '' } = this.options;
    const known = this.#cache.get(key);
    const retry = known && 'cause' in known ? known.retry : undefined;
    if (known && (!retry || retryDelay(retry.at) > 0)) return known;

    const program = await locate(job.program, searchPath);
    if (!program)
      return { cause: `${job.program} is not installed, or is not on PATH` };
    const { totalSeconds } = this.#limits;
    if (this.#isOutOfTime)
      return {
        cause: `the repository is over the limit of ${totalSeconds} seconds of rendering`,
      };

    const started = performance.now();
    let folder: string | undefined;
    try {
      folder = await fs.realpath(
        await fs.mkdtemp(path.join(os.tmpdir(), 'api-readiness-')),
      );
      await writeFiles(folder, job.files);
      const output = await this.#execute(program, job.args, folder);
      const documents = output.split(/^---[ \t]*\r?\n/m);
      const outcome = { documents: documents.filter(isOfInterest) };
      this.#cache.set(key, outcome);
      return outcome;
    } catch (error) {
      signal?.throwIfAborted();
      // A busy machine or a full disk can be the cause. The next read tries again, and then the delay doubles.
      const failures = (retry?.failures ?? 0) + 1;
      const delay =
        failures === 1
          ? 0
          : Math.min(MINUTE * 2 ** (failures - 2), MAX_RETRY_DELAY);
      const outcome = {
        cause: this.#causeOf(error, folder),
        retry: { failures, at: Date.now() + delay },
      };
      this.#cache.set(key, outcome);
      return outcome;
    } finally {
      this.#spent += performance.now() - started;
      if (folder) await fs.rm(folder, { recursive: true, force: true });
    }
  }

  async #execute(program: string, args: string[], folder: string) {
    const { seconds, outputBytes, memoryBytes } = this.#limits;
    // Node cannot limit a child's memory, and a template can ask for any amount.
    const limit = `ulimit -v ${memoryBytes / 1024} 2>/dev/null; exec "$0" "$@"`;
    const [command, ...rest] =
      process.platform === 'linux'
        ? ['/bin/sh', '-c', limit, program, ...args]
        : [program, ...args];
    // The program must find no kubeconfig, plugin, proxy or credential, and no Git to clone with.
    const nowhere = path.join(folder, 'home');
    const { stdout } = await promisify(execFile)(command, rest, {
      cwd: folder,
      env: { HOME: nowhere, PATH: nowhere, TMPDIR: folder, ...FEW_THREADS },
      timeout: seconds * 1000,
      maxBuffer: outputBytes,
      killSignal: 'SIGKILL',
      signal: this.options.signal,
    });
    return stdout;
  }

  #causeOf(error: unknown, folder = os.tmpdir()): string {
    const { seconds, outputBytes, memoryBytes } = this.#limits;
    if (at(error, 'code') === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
      return `its output is over the limit of ${outputBytes / MEGABYTE} MB`;
    if (at(error, 'killed'))
      return `it is over the limit of ${seconds} seconds`;
    const said = asString(at(error, 'stderr')) ?? errorMessage(error);
    if (/^fatal error: .*(?:out of|allocate) memory/m.test(said))
      return `it is over the limit of ${memoryBytes / MEGABYTE} MB of memory`;
    const cause = said
      .slice(Math.max(0, said.search(/^Error: /m)))
      .replace(/^Error: |Use --debug flag.*/g, '')
      .replaceAll(`${folder}/repository/`, '')
      .replaceAll(folder, '')
      .replace(/\s+/g, ' ')
      .trim();
    // Both programs put the root cause last.
    return cause.length > MAX_CAUSE_LENGTH
      ? `…${cause.slice(-MAX_CAUSE_LENGTH).replace(/^\S*/, '')}`
      : cause;
  }
}
