import fs from 'node:fs/promises';
import path from 'node:path';
import ignore from 'ignore';
import { decodeFile, type DecodedFile } from '../strings/decodeText';
import { errorMessage } from '../json/values';
import { FileSelector } from './files';
import { isRegister } from './register/parse';
import type { SourceFile } from './types';

/** Whether Git ignores a file, if this folder's rules say. */
export type IgnoreRule = (file: string) => boolean | undefined;

const FILES_AT_ONCE = 64;
const MAX_IGNORE_BYTES = 256 * 1024;
/** Rules are matched by backtracking, which takes minutes with a dozen wildcards. */
const MAX_WILDCARDS = 4;

/** Reads the `.gitignore` of a folder, which is empty or ends in a slash. */
export async function readIgnoreRule(
  folder: string,
  size: number,
  read: () => Promise<Uint8Array>,
): Promise<{ rule?: IgnoreRule; problem?: string }> {
  if (size > MAX_IGNORE_BYTES)
    return {
      problem: 'The file is over the limit of 256 KB, so it was not applied.',
    };
  let decoded: DecodedFile;
  try {
    decoded = decodeFile(await read());
  } catch (error) {
    return { problem: `The file was not applied: ${errorMessage(error)}` };
  }
  const lines = decoded.text.split('\n').filter(line => !line.startsWith('#'));
  if (
    lines
      .flatMap(line => line.split('/'))
      .some(name => name.split(/\*+/).length - 1 > MAX_WILDCARDS)
  )
    return {
      problem: `A rule is over the limit of ${MAX_WILDCARDS} wildcards in a name, so the file was not applied.`,
    };
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    lines,
  );
  const rule: IgnoreRule = file => {
    const { ignored, unignored } = rules.test(file.slice(folder.length));
    return ignored || unignored ? ignored : undefined;
  };
  const { problem } = decoded;
  return {
    rule,
    problem: problem && `Line ${problem.line}: ${problem.message}`,
  };
}

/** As in Git, the deepest folder with a rule for the file decides. */
export const isIgnored = (file: string, rules: IgnoreRule[]) =>
  rules.map(rule => rule(file)).findLast(said => said !== undefined);

/** Why a link hides something that would have been read, if it does. */
async function linkRefusal(
  root: string,
  file: string,
  isWanted: boolean,
): Promise<string | undefined> {
  const target = await fs
    .realpath(path.join(root, file))
    .catch(() => undefined);
  if (!target) return isWanted ? 'This link leads nowhere.' : undefined;
  const relative = path.relative(root, target);
  if (relative.split(path.sep)[0] === '..')
    return isWanted || (await fs.stat(target)).isDirectory()
      ? 'This link leads outside the repository, so it was not followed.'
      : undefined;
  // A target inside is read where it lies, but a register is known only by its name.
  return isRegister(file, '') && !isRegister(path.basename(target), '')
    ? 'The register is a link, which is not followed. Put the file itself here.'
    : undefined;
}

function loadFile(root: string, file: string): Promise<SourceFile> {
  return fs.readFile(path.join(root, file)).then(
    bytes => ({ path: file, bytes }),
    error => ({
      path: file,
      refusal: `The file could not be read: ${error.code ?? errorMessage(error)}.`,
    }),
  );
}

async function inBatches<T, R>(
  items: T[],
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  for (let start = 0; start < items.length; start += FILES_AT_ONCE)
    results.push(
      ...(await Promise.all(
        items.slice(start, start + FILES_AT_ONCE).map(work),
      )),
    );
  return results;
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
  { withIgnored = false }: { withIgnored?: boolean } = {},
): Promise<SourceFile[]> {
  const root = await fs.realpath(directory);
  const selector = new FileSelector(exclude);
  const found: { path: string; refusal?: string }[] = [];

  async function visit(folder: string, inherited: IgnoreRule[]): Promise<void> {
    const entries = await fs.readdir(path.join(root, folder), {
      withFileTypes: true,
    });
    const hasRules =
      !withIgnored &&
      entries.some(entry => entry.name === '.gitignore' && entry.isFile());
    const rules = [...inherited];
    const rulesFile = path.join(root, folder, '.gitignore');
    const { rule, problem } = hasRules
      ? await readIgnoreRule(folder, (await fs.stat(rulesFile)).size, () =>
          fs.readFile(rulesFile),
        )
      : {};
    if (problem) found.push({ path: `${folder}.gitignore`, refusal: problem });
    if (rule) rules.push(rule);
    for (const entry of entries) {
      const file = folder + entry.name;
      if (
        selector.excludes(file) ||
        isIgnored(entry.isDirectory() ? `${file}/` : file, rules)
      )
        continue;
      if (entry.isDirectory()) {
        await visit(`${file}/`, rules);
      } else if (entry.isSymbolicLink()) {
        const refusal = await linkRefusal(root, file, selector.wants(file));
        if (refusal) found.push({ path: file, refusal });
      } else if (selector.wants(file)) {
        found.push(
          entry.isFile()
            ? { path: file }
            : {
                path: file,
                refusal: 'This is a pipe or a device, so it was not read.',
              },
        );
      }
    }
  }

  await visit('', []);
  // Sizes come first, so that a repository past its limits is refused before any of it is read.
  const admitted = await inBatches(found, async file => {
    if (file.refusal) return file;
    const size = await fs.stat(path.join(root, file.path)).then(
      stat => stat.size,
      () => 0,
    );
    return { ...file, refusal: selector.admit(file.path, size) };
  });
  return inBatches(admitted, async ({ path: file, refusal }) =>
    refusal ? { path: file, refusal } : loadFile(root, file),
  );
}
