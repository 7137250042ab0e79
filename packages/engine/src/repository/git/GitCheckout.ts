import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const MAX_OUTPUT_MEGABYTES = 64;

/** Why Git's history cannot be read. The message is a clause, such as "the clone is shallow". */
export class HistoryError extends Error {
  /**
   * @param remedy - What to do about it, as an action of a next step.
   * @param isTemporary - A retry may succeed.
   */
  constructor(
    message: string,
    readonly remedy: string,
    readonly isTemporary = false,
  ) {
    super(message);
  }
}

/** `path` is relative to the repository's root. */
export interface FileAtCommit {
  commit: string;
  path: string;
}

/** The caller's GIT_DIR and the like, as in a hook, would point Git at another repository. */
function environment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_(?!CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)$)/.test(name),
  );
  return {
    ...Object.fromEntries(inherited),
    LC_ALL: 'C',
    // Stops a partial clone from fetching missing objects. Older Gits know only the second setting.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_TERMINAL_PROMPT: '0',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_REPLACE_OBJECTS: '1',
  };
}

function findTop(folder: string): string | undefined {
  if (fs.existsSync(path.join(folder, '.git'))) return folder;
  const parent = path.dirname(folder);
  return parent === folder ? undefined : findTop(parent);
}

/**
 * Runs Git in an untrusted checkout. Use only commands that read objects, such as `rev-list`,
 * `ls-tree` and `cat-file`: `status`, `diff` and `log` run programs that the checkout's config names.
 */
export class GitCheckout {
  private constructor(
    private readonly top: string,
    /** The opened folder, relative to the repository's root: empty, or ending in a slash. */
    readonly prefix: string,
    private readonly hasSameOwner: boolean,
    private readonly signal?: AbortSignal,
  ) {}

  /** @throws HistoryError if the folder is in no checkout. */
  static open(directory: string, signal?: AbortSignal): GitCheckout {
    const folder = fs.realpathSync(directory);
    const top = findTop(folder);
    if (!top)
      throw new HistoryError(
        'the folder is not a Git checkout',
        'read the repository from a full clone, with its .git folder.',
      );
    const names = path.relative(top, folder).split(path.sep).filter(Boolean);
    // Git refuses another user's checkout, such as a mounted volume. The folder's owner controls
    // what is read anyway, so a checkout with the same owner is accepted, and no other.
    const hasSameOwner =
      fs.statSync(path.join(top, '.git')).uid === fs.statSync(folder).uid;
    const prefix = names.map(name => `${name}/`).join('');
    return new GitCheckout(top, prefix, hasSameOwner, signal);
  }

  /** Exit status 1 means that Git found nothing, and is not an error. */
  run(
    args: string[],
    input = '',
    maxBuffer = MAX_OUTPUT_MEGABYTES * 1024 * 1024,
  ): Promise<Buffer> {
    const settings = [
      'core.fsmonitor=false',
      ...(this.hasSameOwner ? [`safe.directory=${this.top}`] : []),
    ].flatMap(setting => ['-c', setting]);
    return new Promise((resolve, reject) => {
      const child = execFile(
        'git',
        ['-C', this.top, '--no-pager', ...settings, ...args],
        {
          env: environment(),
          encoding: 'buffer',
          maxBuffer,
          signal: this.signal,
        },
        (error, stdout, stderr) => {
          if (!error || (error.code === 1 && stderr.length === 0))
            resolve(stdout);
          else reject(this.#describe(error.code, stderr.toString()));
        },
      );
      // Git may exit before it has read its input, which its status then explains.
      child.stdin?.on('error', () => {}).end(input);
    });
  }

  async lines(...args: string[]): Promise<string[]> {
    return (await this.run(args)).toString().split('\n').filter(Boolean);
  }

  /** The id of the commit that a ref names. Undefined if there is none. */
  async resolve(ref: string): Promise<string | undefined> {
    const options = ['--verify', '--quiet', '--end-of-options'];
    return (await this.lines('rev-parse', ...options, `${ref}^{commit}`))[0];
  }

  /** The bytes as committed, with no filter applied. Undefined where there is no such file. */
  readFiles(files: FileAtCommit[]): Promise<(Uint8Array | undefined)[]> {
    return this.readObjects(files.map(file => `${file.commit}:${file.path}`));
  }

  /** Like `readFiles`, for blob ids or `commit:path`. It fails past `maxBytes`. */
  async readObjects(
    names: string[],
    maxBytes?: number,
  ): Promise<(Uint8Array | undefined)[]> {
    if (names.length === 0) return [];
    // A line end in a name would be read as a second request.
    const requests = names.map(name => `${name.replace(/[\r\n]/g, '?')}\n`);
    const output = await this.run(
      ['cat-file', '--batch'],
      requests.join(''),
      maxBytes,
    );
    let offset = 0;
    return names.map(() => {
      const start = output.indexOf('\n', offset) + 1;
      const [, type, size] =
        /^[0-9a-f]+ (\w+) (\d+)\n/.exec(
          output.toString('utf8', offset, start),
        ) ?? [];
      offset = type ? start + Number(size) + 1 : start;
      return type === 'blob' ? output.subarray(start, offset - 1) : undefined;
    });
  }

  #describe(code: unknown, stderr: string): HistoryError {
    if (code === 'ENOENT')
      return new HistoryError(
        'the git program is not installed',
        'install git where the repository is read.',
      );
    if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
      return new HistoryError(
        `the history is over the limit of ${MAX_OUTPUT_MEGABYTES} MB`,
        'list the versions that have a fix in the register.',
      );
    if (/dubious ownership|unsafe repository/.test(stderr))
      return new HistoryError(
        'the checkout belongs to another user',
        "add the checkout to Git's safe.directory setting.",
      );
    return new HistoryError(
      `git failed (${stderr.trim().split('\n')[0] || code})`,
      'check that "git log" works in the checkout.',
      true,
    );
  }
}
