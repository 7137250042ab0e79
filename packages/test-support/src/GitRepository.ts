import fs from 'node:fs';
import path from 'node:path';
import { writeFiles, type Files } from './files';
import { Launcher } from './Launcher';

let launcher: Launcher | undefined;

export interface TreeChange {
  path: string;
  mode: string;
  sha: string | null;
}

/** A real Git repository. Each commit is dated a day after the last, from 1 September 2026. */
export class GitRepository {
  #days = 0;

  constructor(readonly root: string) {
    this.git('init', '--quiet', '--initial-branch=main');
  }

  bytes(...args: string[]): Buffer {
    return this.#run(args);
  }

  #run(args: string[], input?: Buffer | string, env?: object): Buffer {
    const date = new Date(Date.UTC(2026, 8, this.#days)).toISOString();
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=t@example.org'];
    launcher ??= new Launcher();
    return launcher.run(
      ['git', '-C', this.root, ...identity, ...args],
      {
        ...env,
        PATH: process.env.PATH ?? '',
        GIT_AUTHOR_DATE: date,
        GIT_COMMITTER_DATE: date,
      },
      input,
    );
  }

  git(...args: string[]): string {
    return this.bytes(...args)
      .toString()
      .trim();
  }

  /** Returns the commit's id. */
  commit(subject: string, files: Files, removed: string[] = []): string {
    writeFiles(this.root, files);
    for (const file of removed) fs.rmSync(path.join(this.root, file));
    this.#days += 1;
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', subject);
    return this.git('rev-parse', 'HEAD');
  }

  /** The id of a revision, such as `main` or `main:a.yaml`, if there is one. */
  find(revision: string): string | undefined {
    const answer = this.#run(['cat-file', '--batch-check'], `${revision}\n`);
    return /^([0-9a-f]+) \w+ \d+\n$/.exec(answer.toString())?.[1];
  }

  /** A tree's direct entries. */
  entries(tree: string) {
    const lines = this.git('ls-tree', '-z', tree).split('\0').filter(Boolean);
    return lines.map(line => {
      const [about, name] = line.split('\t');
      const [mode, type, id] = about.split(' ');
      return { mode, type, id, name };
    });
  }

  writeBlob(content: Buffer): string {
    const id = this.#run(['hash-object', '-w', '--stdin'], content);
    return id.toString().trim();
  }

  /** Makes a tree from another, and leaves the checkout alone. A `sha` of null removes the file. */
  writeTree(base: string | undefined, files: TreeChange[]): string {
    const env = { GIT_INDEX_FILE: path.join(this.root, '.git/other-index') };
    const lines = files.map(({ path: file, mode, sha }) =>
      sha ? `${mode} ${sha}\t${file}\0` : `0 ${'0'.repeat(40)}\t${file}\0`,
    );
    this.#run(['read-tree', base ?? '--empty'], '', env);
    this.#run(['update-index', '-z', '--index-info'], lines.join(''), env);
    return this.#run(['write-tree'], '', env).toString().trim();
  }

  canMerge(base: string, branch: string): boolean {
    try {
      this.git('merge-tree', '--write-tree', base, branch);
      return true;
    } catch {
      return false;
    }
  }

  merge(branch: string, ...options: string[]): void {
    this.#days += 1;
    this.git('merge', '--no-ff', '-m', `Merge ${branch}`, ...options, branch);
  }
}

/** A manifest that pins one function. */
export const functionPin = (name: string, image: string): string =>
  `apiVersion: pkg.crossplane.io/v1\nkind: Function\nmetadata:\n  name: ${name}\nspec:\n  package: ${image}\n`;
