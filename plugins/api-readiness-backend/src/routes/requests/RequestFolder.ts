import { isUtf8 } from 'node:buffer';
import path from 'node:path/posix';
import {
  addResource,
  decodeText,
  findManifest,
  KUSTOMIZATION_NAMES,
  newKustomization,
  removeResource,
  resourcesOf,
  YamlEditError,
  type FoundManifest,
} from 'api-readiness-engine';
import type { HostRepository } from '../../hosts/HostRepository';
import type { InstanceFile } from './location';
import { PublishFailure, USE_GIT } from './PublishFailure';

/** How many files to search, since each costs calls to the Git host. A create searches only to avoid a duplicate. */
const MAX_FILES = { create: 20, change: 100 };
const AT_ONCE = 5;
const MAX_BYTES = 2 * 1024 * 1024;

export interface GitFile {
  path: string;
  url: string;
  revision: string;
  text: string;
  isUtf8: boolean;
}

export interface Source {
  file: GitFile;
  manifest: FoundManifest;
}

/** Without `before` the file is new, and without `after` it is removed. */
export interface Change {
  path: string;
  before?: GitFile;
  after?: string;
}

/** @throws PublishFailure that names the file, if the edit cannot preserve the rest of the file. */
export function changeOf(
  file: GitFile,
  edit: (text: string) => string | undefined,
): Change {
  try {
    const after = edit(file.text);
    if (!file.isUtf8 && after !== undefined && after !== file.text)
      throw new YamlEditError('It is not saved as UTF-8.');
    return { path: file.path, before: file, after };
  } catch (error) {
    if (!(error instanceof YamlEditError)) throw error;
    throw new PublishFailure(
      'file',
      `${file.path} cannot be edited. ${error.message}`,
      USE_GIT,
    );
  }
}

/** The folder of one instance, in its estate's repository for requests. */
export class RequestFolder {
  readonly #folder: string;
  readonly #listings = new Map<string, string[]>();

  constructor(
    private readonly repository: HostRepository,
    private readonly subject: InstanceFile,
  ) {
    this.#folder = path.dirname(subject.file);
  }

  /** @throws PublishFailure if no file holds the instance. */
  async find(): Promise<Source> {
    const { kind, name, file } = this.subject;
    const candidates = await this.#candidates();
    const source = await this.#search(candidates.slice(0, MAX_FILES.change));
    if (source) return source;
    const searched =
      candidates.length > MAX_FILES.change
        ? `The ${MAX_FILES.change} likeliest files in ${this.#folder}/ do not hold`
        : `No file in ${this.#folder}/ holds`;
    const note = candidates.includes(file)
      ? `${file} holds something else, is not valid YAML or is over 2 MB.`
      : 'It may be applied from somewhere else, or its pull request may not be merged yet.';
    throw new PublishFailure(
      'not-found',
      `${searched} the ${kind} ${name}. ${note}`,
      'change the manifest in the repository that holds it.',
    );
  }

  /** The new file, and then the kustomizations that must include it. */
  async add(manifest: string): Promise<Change[]> {
    const { kind, name, namespace, file } = this.subject;
    const candidates = await this.#candidates();
    if (
      candidates.includes(file) ||
      (await this.#search(candidates.slice(0, MAX_FILES.create)))
    )
      throw new PublishFailure(
        'exists',
        `${this.#folder}/ already has a file for the ${kind} ${name}. Nothing was overwritten.`,
        'edit that instance, or choose another name.',
      );

    const added = { path: file, after: manifest };
    const list = (kustomization: GitFile, resource: string) =>
      changeOf(kustomization, text => addResource(text, resource));
    const base = path.basename(file);
    const own = await this.#kustomization(this.#folder);
    if (own) return [added, list(own, base)];
    const parent = await this.#parentKustomization();
    if (!parent || !namespace) return [added];
    // List the file in the parent. A new kustomization in a folder that already has files would drop them, or add
    // unlisted ones.
    const listsFiles =
      candidates.length > 0 ||
      resourcesOf(parent.text).some(entry =>
        /^[\w-]+\/[^/]+\.ya?ml$/.test(entry),
      );
    if (listsFiles) return [added, list(parent, `${namespace}/${base}`)];
    return [
      added,
      {
        path: path.join(this.#folder, KUSTOMIZATION_NAMES[0]),
        after: newKustomization([base]),
      },
      list(parent, namespace),
    ];
  }

  /** Takes a file that is being removed out of the kustomizations that list it. */
  async unlist(file: string): Promise<Change[]> {
    return [
      await this.#kustomization(this.#folder),
      await this.#parentKustomization(),
    ]
      .filter(kustomization => kustomization !== undefined)
      .map(kustomization => {
        const resource = path.relative(path.dirname(kustomization.path), file);
        return changeOf(kustomization, text => removeResource(text, resource));
      });
  }

  /** The folder's manifests, the likeliest first. */
  async #candidates(): Promise<string[]> {
    const { kind, name, file } = this.subject;
    function rank(candidate: string): number {
      const base = path.basename(candidate);
      if (candidate === file) return 0;
      if (base.includes(name)) return 1;
      return base.startsWith(`${kind.toLowerCase()}-`) ? 3 : 2;
    }
    return (await this.#list(this.#folder))
      .filter(
        candidate =>
          /\.(?:ya?ml|json)$/i.test(candidate) &&
          !KUSTOMIZATION_NAMES.includes(path.basename(candidate)),
      )
      .sort((a, b) => rank(a) - rank(b));
  }

  async #search(paths: string[]): Promise<Source | undefined> {
    // The first candidate nearly always holds the instance, so it is read alone.
    for (
      let [from, to] = [0, 1];
      from < paths.length;
      [from, to] = [to, to + AT_ONCE]
    )
      for (const file of await Promise.all(
        paths.slice(from, to).map(name => this.#read(name)),
      )) {
        const manifest =
          file &&
          file.text.length <= MAX_BYTES &&
          findManifest(file.text, this.subject);
        if (manifest) return { file, manifest };
      }
    return undefined;
  }

  async #kustomization(folder: string): Promise<GitFile | undefined> {
    const files = await this.#list(folder);
    const file = KUSTOMIZATION_NAMES.map(name => path.join(folder, name)).find(
      name => files.includes(name),
    );
    return file === undefined ? undefined : this.#read(file);
  }

  /** A cluster-scoped instance is in the estate's top folder, and the portal edits nothing above that. */
  async #parentKustomization(): Promise<GitFile | undefined> {
    return this.subject.namespace
      ? this.#kustomization(path.dirname(this.#folder))
      : undefined;
  }

  async #list(folder: string): Promise<string[]> {
    const files =
      this.#listings.get(folder) ?? (await this.repository.listFiles(folder));
    this.#listings.set(folder, files);
    return files;
  }

  async #read(name: string): Promise<GitFile | undefined> {
    const file = await this.repository.readFile(name);
    if (!file) return undefined;
    const { bytes, revision, url } = file;
    const isPlain = isUtf8(bytes);
    // Unlike `decodeText`, `toString` keeps a BOM and CRLF.
    const text = isPlain ? bytes.toString() : decodeText(bytes);
    return { path: name, url, revision, text, isUtf8: isPlain };
  }
}
