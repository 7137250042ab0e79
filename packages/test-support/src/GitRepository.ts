import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { writeFiles, type Files } from './files';

/** A real Git repository. Each commit is dated a day after the last, from 1 September 2026. */
export class GitRepository {
  #days = 0;

  constructor(readonly root: string) {
    this.git('init', '--quiet', '--initial-branch=main');
  }

  bytes(...args: string[]): Buffer {
    const date = new Date(Date.UTC(2026, 8, this.#days)).toISOString();
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=t@example.org'];
    return execFileSync('git', ['-C', this.root, ...identity, ...args], {
      stdio: 'pipe',
      env: {
        PATH: process.env.PATH,
        GIT_AUTHOR_DATE: date,
        GIT_COMMITTER_DATE: date,
      } as Partial<NodeJS.ProcessEnv> as NodeJS.ProcessEnv,
    });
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

  merge(branch: string, ...options: string[]): void {
    this.#days += 1;
    this.git('merge', '--no-ff', '-m', `Merge ${branch}`, ...options, branch);
  }
}

/** A manifest that pins one function. */
export const functionPin = (name: string, image: string): string =>
  `apiVersion: pkg.crossplane.io/v1\nkind: Function\nmetadata:\n  name: ${name}\nspec:\n  package: ${image}\n`;
