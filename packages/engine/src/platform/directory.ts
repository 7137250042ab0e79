import fs from 'node:fs/promises';
import path from 'node:path';
import ignore from 'ignore';
import { decodeText } from '../text/decode';
import { errorMessage } from '../text/values';
import { FileSelector } from './files';
import type { SourceFile } from './types';

type IgnoreRule = (file: string) => boolean;

async function readIgnoreRule(
  root: string,
  folder: string,
): Promise<IgnoreRule> {
  const rules = ignore().add(
    decodeText(await fs.readFile(path.join(root, folder, '.gitignore'))),
  );
  return file => rules.ignores(file.slice(folder.length));
}

async function leadsOutside(root: string, file: string): Promise<boolean> {
  const target = await fs.realpath(path.join(root, file)).catch(() => root);
  return path.relative(root, target).split(path.sep)[0] === '..';
}

/**
 * Loads a checkout's files, as its Git host would serve them: what Git ignores is left out.
 *
 * @throws Error if the folder cannot be listed, or is past a limit.
 * @public
 */
export async function loadDirectory(
  directory: string,
  exclude?: readonly string[],
): Promise<SourceFile[]> {
  const root = await fs.realpath(directory);
  const selector = new FileSelector(exclude);
  const files: SourceFile[] = [];

  async function loadFile(file: string): Promise<SourceFile> {
    const absolute = path.join(root, file);
    const size = await fs.stat(absolute).then(
      stat => stat.size,
      () => 0,
    );
    const refusal = selector.admit(file, size);
    if (refusal) return { path: file, refusal };
    return fs.readFile(absolute).then(
      bytes => ({ path: file, bytes }),
      error => ({
        path: file,
        refusal: `The file could not be read: ${error.code ?? errorMessage(error)}.`,
      }),
    );
  }

  async function visit(folder: string, inherited: IgnoreRule[]): Promise<void> {
    const entries = await fs.readdir(path.join(root, folder), {
      withFileTypes: true,
    });
    const hasRules = entries.some(
      entry => entry.name === '.gitignore' && entry.isFile(),
    );
    const rules = hasRules
      ? [...inherited, await readIgnoreRule(root, folder)]
      : inherited;
    for (const entry of entries) {
      const file = folder + entry.name;
      if (
        selector.excludes(file) ||
        rules.some(ignores => ignores(entry.isDirectory() ? `${file}/` : file))
      )
        continue;
      if (entry.isDirectory()) {
        await visit(`${file}/`, rules);
      } else if (entry.isFile() && selector.wants(file)) {
        files.push(await loadFile(file));
      } else if (
        entry.isSymbolicLink() &&
        selector.wants(file) &&
        (await leadsOutside(root, file))
      ) {
        // A link that stays inside needs no following: its target is read where it lies.
        files.push({
          path: file,
          refusal:
            'This link leads outside the repository, so it was not followed.',
        });
      }
    }
  }

  await visit('', []);
  return files;
}
