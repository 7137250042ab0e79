// Kustomize has no switch that keeps it off the network. So it is never given a repository's own
// kustomization: it gets a copy with known fields only, in which each path names a loaded file.
import path from 'node:path/posix';
import {
  asList,
  asMapping,
  at,
  errorMessage,
  isMapping,
  type Mapping,
} from '../../util/json/values';
import { leadsOn } from './mentions';
import type { Job } from './Runner';
import { leavesRoot, mappingsIn, resolve, type Tree } from './Tree';

export const KUSTOMIZATION_NAMES = [
  'kustomization.yaml',
  'kustomization.yml',
  'Kustomization',
];
const MAX_DEPTH = 64;

const RESOURCE_LISTS = ['resources', 'bases', 'components'];
const GENERATORS = ['configMapGenerator', 'secretGenerator'];
/** Their entries may name files. */
const PATCH_LISTS = ['patches', 'patchesJson6902', 'replacements'];
/** These name no file, and change no schema or pin. */
const INERT = [
  ...['apiVersion', 'kind', 'metadata', 'namespace', 'sortOptions', 'replicas'],
  ...['commonLabels', 'labels', 'commonAnnotations', 'generatorOptions'],
];
const CHANGES = ['namePrefix', 'nameSuffix', 'images', 'imageTags', 'vars'];
/** These do not change the repository's objects, so they are left out. */
const LEFT_OUT = ['buildMetadata', 'validators', 'helmGlobals'];
const KNOWN_FIELDS = [
  ...[RESOURCE_LISTS, GENERATORS, PATCH_LISTS, INERT, CHANGES, LEFT_OUT].flat(),
  ...['patchesStrategicMerge', 'transformers', 'configurations', 'crds'],
  'openapi',
];

/** Go matches a field's name in any letter case. */
const PATH_FIELD = /^(?:paths?|targetFilePath|files|envs?)$/iu;
const REMOTE = /^(?:[a-z][\w+.-]*:|[\w-]+@|[\w-]+(?:\.[\w-]+)+[/:])/i;

export const kustomizationIn = (tree: Tree, folder: string) =>
  KUSTOMIZATION_NAMES.map(name => path.join(folder, name)).find(file =>
    tree.has(file),
  );

/** All that one kustomization reads, and the job that builds it. */
export class KustomizeJob implements Job {
  readonly program = 'kustomize';
  // As in Flux, a file may come from another folder. Each path has been checked by then.
  readonly args = ['build', 'entry', '--load-restrictor=LoadRestrictionsNone'];
  readonly files: Job['files'] = new Map();

  readonly folders = new Set<string>();
  readonly resources = new Set<string>();
  readonly patches = new Set<string>();
  /** Why a kustomization that holds nothing of ours was left out. */
  skipped?: string;
  /** The names of the ConfigMaps that it generates. */
  readonly configMaps: string[] = [];
  /** False if it only lists files, so that they are applied as they are written. */
  changesObjects = false;

  readonly #refusals: { cause: string; isRemote: boolean }[] = [];
  /** The folders whose kustomization reads an API, a pin or a GitOps object, at any depth. */
  readonly #ofInterest = new Set<string>();

  /** @param entry - A kustomization whose paths start at the repository's root. */
  constructor(
    private readonly tree: Tree,
    entry: Mapping,
  ) {
    const copy = this.#copy(entry, '.', 0);
    const fromEntry = (list: unknown) =>
      asList(list).map(item => `../repository/${item}`);
    this.files.set(
      'entry/kustomization.yaml',
      JSON.stringify({
        ...copy,
        resources: fromEntry(copy.resources),
        components: fromEntry(copy.components),
        buildMetadata: ['originAnnotations'],
      }),
    );
  }

  /** Why the job must not run, if it must not. */
  get refusal(): string | undefined {
    return this.#refusals[0]?.cause;
  }

  /** True if local files could not be read, so that it may apply more of them. */
  get isCut(): boolean {
    return this.#refusals.some(({ isRemote }) => !isRemote);
  }

  #refuse(cause: string, isRemote = false): undefined {
    this.#refusals.push({ cause, isRemote });
    return undefined;
  }

  #visit(folder: string, file: string, depth: number): void {
    if (this.folders.has(folder)) return;
    this.folders.add(folder);
    try {
      if (depth > MAX_DEPTH)
        throw new Error(`It is over the limit of ${MAX_DEPTH} levels`);
      const [written = {}] = mappingsIn(this.tree.text(file));
      const before = this.#refusals.length;
      const copy = this.#copy(written, folder, depth);
      const own = this.#refusals.slice(before);
      // A neighbour such as cert-manager may need fetching. That must not keep our files from being rendered.
      const isSkipped =
        own.length > 0 &&
        own.every(({ isRemote }) => isRemote) &&
        written.kind !== 'Component' &&
        !this.#ofInterest.has(folder);
      if (isSkipped) this.skipped ??= own[0].cause;
      if (isSkipped) this.#refusals.length = before;
      this.files.set(
        `repository/${file}`,
        JSON.stringify(isSkipped ? { resources: [] } : copy),
      );
    } catch (error) {
      this.#refuse(`${file}: ${errorMessage(error)}`);
    }
  }

  #copy(written: Mapping, folder: string, depth: number): Mapping {
    const copy: Mapping = {};
    for (const [name, value] of Object.entries(written)) {
      if (value === null || (Array.isArray(value) && !value.length)) continue;
      const field = KNOWN_FIELDS.find(
        known => known.toLowerCase() === name.toLowerCase(),
      );
      if (!field)
        this.#refuse(
          `${folder} uses "${name}", which is not run`,
          name === 'helmCharts' &&
            asList(value).every(chart => at(chart, 'repo')),
        );
      else if (!LEFT_OUT.includes(field)) {
        copy[field] = this.#copyField(field, value, folder, depth);
        this.changesObjects ||= ![RESOURCE_LISTS, GENERATORS, INERT].some(
          fields => fields.includes(field),
        );
      }
    }
    return copy;
  }

  #copyField(field: string, value: unknown, folder: string, depth: number) {
    if (INERT.includes(field) || CHANGES.includes(field)) return value;
    if (field === 'openapi') return this.#withPaths(value, folder);
    if (!Array.isArray(value))
      return this.#refuse(`"${field}" in ${folder} is not a list`);
    return value.map(item => {
      if (RESOURCE_LISTS.includes(field))
        return this.#resource(item, folder, depth);
      if (field === 'configMapGenerator')
        this.configMaps.push(`${at(item, 'name')}`);
      if (GENERATORS.includes(field))
        return this.#withPaths(item, folder, true);
      if (field === 'transformers') return this.#transformer(item, folder);
      if (isMapping(item)) return this.#withPaths(item, folder);
      return String(item).includes('\n')
        ? this.#write(String(item), folder)
        : this.#patch(item, folder);
    });
  }

  /** The path from the root, if it stays inside. */
  #resolve(written: unknown, folder: string): string | undefined {
    const name = String(written);
    const target = resolve(folder, name);
    const exists = this.tree.has(target) || this.tree.isFolder(target);
    if (name.includes('://') || (!exists && REMOTE.test(name)))
      return this.#refuse(`${name} is remote, and nothing is fetched`, true);
    if (path.isAbsolute(name) || leavesRoot(target))
      return this.#refuse(`${name} is outside the repository`);
    return target;
  }

  /** The leading dot stops Kustomize from reading a name as a URL. */
  #link(target: string, folder: string): string {
    return `./${path.relative(`/${folder}`, `/${target}`)}`;
  }

  #include(target: string, folder: string, mayLack = false) {
    if (!this.tree.has(target) && !mayLack)
      return this.#refuse(`${target} is missing, excluded or a link`);
    // Only a checked copy may be named kustomization.yaml.
    if (/^kustomization(?:\.ya?ml)?$/iu.test(path.basename(target)))
      return this.#refuse(`${target} is named as a file, not by its folder`);
    const text = this.tree.text(target);
    if (this.tree.isOurs(target) || leadsOn(text)) this.#ofInterest.add(folder);
    this.files.set(`repository/${target}`, text);
    return this.#link(target, folder);
  }

  #write(text: string, folder: string): string {
    const name = `./inline-${this.files.size}.generated`;
    this.files.set(path.join('repository', folder, name), text);
    return name;
  }

  #resource(written: unknown, folder: string, depth: number) {
    const target = this.#resolve(written, folder);
    if (!target) return undefined;
    const file = kustomizationIn(this.tree, target);
    if (file) {
      this.#visit(target, file, depth + 1);
      if (this.#ofInterest.has(target)) this.#ofInterest.add(folder);
      return this.#link(target, folder);
    }
    if (this.tree.isFolder(target))
      return this.#refuse(`${target} has no kustomization.yaml`);
    this.resources.add(target);
    return this.#include(target, folder);
  }

  #patch(written: unknown, folder: string) {
    const target = this.#resolve(written, folder);
    if (target) this.patches.add(target);
    return target && this.#include(target, folder);
  }

  /** A generator's data may be of a type that is not loaded. It is then empty. */
  #data(written: unknown, folder: string) {
    const [, key = '', name] = /^([^=]*=)?(.*)$/s.exec(String(written)) ?? [];
    const target = this.#resolve(name, folder);
    return target && `${key}${this.#include(target, folder, true)}`;
  }

  #withPaths(entry: unknown, folder: string, isData = false): Mapping {
    const check = (file: unknown) =>
      isData ? this.#data(file, folder) : this.#patch(file, folder);
    return Object.fromEntries(
      Object.entries(asMapping(entry)).map(([key, value]) => {
        if (key === '<<') this.#refuse(`${folder} merges YAML into an entry`);
        if (/^replacements$/iu.test(key))
          return [key, asList(value).map(one => this.#withPaths(one, folder))];
        if (!PATH_FIELD.test(key) || !value) return [key, value];
        return [key, Array.isArray(value) ? value.map(check) : check(value)];
      }),
    );
  }

  #transformer(written: unknown, folder: string) {
    const isInline = String(written).includes('\n');
    const file = isInline ? undefined : this.#resolve(written, folder);
    if (file) this.patches.add(file);
    const configs = isInline
      ? mappingsIn(String(written))
      : this.tree.mappings(file ?? '');
    const isBuiltIn = (config: Mapping) =>
      config.apiVersion === 'builtin' &&
      /^\w+Transformer$/.test(String(config.kind)) &&
      !at(config, 'metadata', 'annotations');
    if (configs.length === 0 || !configs.every(isBuiltIn))
      return this.#refuse(
        `a transformer of ${folder} is not a file of built-in ones, and no plugin is run`,
      );
    const copies = configs.map(c => JSON.stringify(this.#withPaths(c, folder)));
    return this.#write(copies.join('\n---\n'), folder);
  }
}

/** The file that Kustomize says a document came from. */
export function originOf(document: string): string | undefined {
  const [, note] =
    /^ {4}config\.kubernetes\.io\/origin: \|\n((?: {6}.*\n)+)/m.exec(
      document,
    ) ?? [];
  const origin = note && mappingsIn(note)[0]?.path;
  return typeof origin === 'string'
    ? path.relative('/repository', path.join('/entry', origin))
    : undefined;
}
