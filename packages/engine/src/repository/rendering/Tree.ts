import path from 'node:path/posix';
import { asMappings, type Mapping } from '../../util/json/values';
import { decodeFile } from '../../util/strings/decodeText';
import { parseYaml } from 'backstage-plugin-api-readiness-common/internal';
import { mentionsOurKinds } from '../manifests';
import type { SourceFile } from '../types';

/** The folders that hold a path, nearest first. The root is `.`. */
export function foldersAbove(file: string): string[] {
  const folders = [];
  for (let at = file; at !== '.'; at = path.dirname(at))
    folders.push(path.dirname(at));
  return folders;
}

export const isInside = (file: string, folder: string): boolean =>
  folder === '.' || `${file}/`.startsWith(`${folder}/`);

export const leavesRoot = (file: string): boolean =>
  path.isAbsolute(file) || file.split(/[/\\]/).includes('..');

/** Joins paths into the form that a tree uses. */
export const resolve = (...parts: string[]): string =>
  path.join(...parts).replace(/(?<=.)\/$/, '');

/** @throws Error if the text is not YAML. */
export function mappingsIn(text: string): Mapping[] {
  const { documents, errors } = parseYaml(text);
  if (errors.length > 0) throw new Error(errors[0].message);
  return asMappings(documents.map(({ value }) => value));
}

/** A repository's loaded files, by path. Helm and Kustomize see nothing else. */
export class Tree {
  /** Holds the file objects, because one may load its bytes lazily. */
  readonly #files = new Map<string, { bytes: Uint8Array; origin?: string }>();
  readonly #folders = new Map<string, string[]>();
  readonly #isOurs = new Map<string, boolean>();

  /** @param files - A file that a GitOps tool has copied has the path of its `origin` in the repository. */
  constructor(files: (SourceFile & { origin?: string })[]) {
    for (const file of files.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
      if (!('bytes' in file) || leavesRoot(file.path)) continue;
      this.#files.set(file.path, file);
      for (const folder of foldersAbove(file.path)) {
        if (!this.#folders.has(folder)) this.#folders.set(folder, []);
        this.under(folder).push(file.path);
      }
    }
  }

  has(file: string): boolean {
    return this.#files.has(file);
  }

  isFolder(folder: string): boolean {
    return this.#folders.has(folder);
  }

  /** The files in a folder, at any depth. */
  under(folder: string): string[] {
    return this.#folders.get(folder) ?? [];
  }

  /** The path in the repository of a file or folder. */
  originOf(name: string): string {
    const file = this.has(name) ? name : this.under(name)[0];
    const origin = this.#files.get(file)?.origin;
    if (!origin) return name;
    const depth = path
      .relative(`/${name}`, `/${file}`)
      .split('/')
      .filter(Boolean);
    return resolve(origin, ...depth.map(() => '..'));
  }

  bytes(file: string): Uint8Array {
    return this.#files.get(file)?.bytes ?? new Uint8Array();
  }

  /** Empty if the file cannot be decoded. `readFile` reports that problem. */
  text(file: string): string {
    try {
      return decodeFile(this.bytes(file)).text;
    } catch {
      return '';
    }
  }

  /** Empty if it is not YAML. */
  mappings(file: string): Mapping[] {
    try {
      return mappingsIn(this.text(file));
    } catch {
      return [];
    }
  }

  /** Whether it may hold an API, a Composition or a pin. */
  isOurs(file: string): boolean {
    const isOurs = this.#isOurs.get(file) ?? mentionsOurKinds(this.text(file));
    this.#isOurs.set(file, isOurs);
    return isOurs;
  }
}
