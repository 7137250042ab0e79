import path from 'node:path/posix';
import { gunzipSync } from 'node:zlib';
import {
  asMappings,
  asString,
  unique,
  type Mapping,
} from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import { isMarkdown } from '../files';
import { mentionsOurKinds } from '../manifests';
import type { Job, Runner } from './Runner';
import { foldersAbove, resolve, type Tree } from './Tree';

const MAX_ARCHIVE_BYTES = 32 * 1024 * 1024;
const MAX_CHARTS = 200;

/** A release's name or namespace. Anything else could be read as a flag. */
const NAME = /^[a-z\d](?:[a-z\d.-]{0,51}[a-z\d])?$/;

/** What a chart is rendered with. */
export interface Release {
  name?: string;
  namespace?: string;
  /** The text of each values file. */
  values: string[];
  parameters?: { name: string; value: string; isString?: boolean }[];
  withoutDefaults?: boolean;
}

type Rendered = { documents: Map<string, string[]> } | { cause: string };

const isArchive = (file: string) => file.endsWith('.tgz');

function archiveIsOurs(bytes: Uint8Array): boolean {
  try {
    const tar = gunzipSync(bytes, { maxOutputLength: MAX_ARCHIVE_BYTES });
    return mentionsOurKinds(tar.toString('latin1'));
  } catch {
    return false;
  }
}

/** A chart, with those of its dependencies that the repository holds. */
export class Chart {
  /** The folders of the chart and of its dependencies. */
  readonly folders: string[] = [];
  readonly templates: string[] = [];
  /** Dependencies that would have to be fetched. It is rendered without them. */
  readonly missing: string[] = [];
  isOurs = false;

  readonly #files: Job['files'] = new Map();
  /** The folder or archive of each chart, by the path that Helm's output gives it. */
  readonly #sources = new Map<string, string>();

  constructor(
    private readonly tree: Tree,
    readonly folder: string,
  ) {
    this.#add(folder, 'repository', [this.#nameOf(folder)]);
  }

  get file(): string {
    return path.join(this.folder, 'Chart.yaml');
  }

  #metadata(folder: string, file = 'Chart.yaml'): Mapping {
    return this.tree.mappings(path.join(folder, file))[0] ?? {};
  }

  #nameOf(folder: string): string {
    return asString(this.#metadata(folder).name) ?? path.basename(folder);
  }

  #add(folder: string, place: string, shownAs: string[]): void {
    const { tree } = this;
    if (this.folders.push(folder) > MAX_CHARTS) return;
    for (const name of shownAs) this.#sources.set(name, folder);

    const vendored = new Map<string, string>();
    for (const file of tree.under(folder)) {
      const name = path.relative(`/${folder}`, `/${file}`);
      const [, archive] =
        /^charts\/([^/]+?)(?:-v?\d+\.\d[^/]*)?\.tgz$/.exec(name) ?? [];
      if (archive) vendored.set(archive, file);
      else if (/^charts\/[^/]+\/Chart\.yaml$/.test(name))
        vendored.set(this.#nameOf(path.dirname(file)), path.dirname(file));
      else if (!name.startsWith('charts/')) this.#addFile(file, name, place);
    }

    const metadata = this.#metadata(folder);
    const declared = asMappings(
      metadata.dependencies ??
        this.#metadata(folder, 'requirements.yaml').dependencies,
    );
    for (const { name, repository } of declared) {
      const [, local] = /^file:\/\/([^/].*)$/.exec(`${repository}`) ?? [];
      const source = local && resolve(folder, local);
      if (vendored.has(`${name}`)) continue;
      if (source && tree.has(path.join(source, 'Chart.yaml')))
        vendored.set(`${name}`, source);
      else this.missing.push(`${name}`);
    }
    const dependencies = declared.filter(({ name }) => vendored.has(`${name}`));
    this.#files.set(
      `${place}/Chart.yaml`,
      metadata.dependencies || declared.length > 0
        ? JSON.stringify({ ...metadata, dependencies })
        : tree.text(path.join(folder, 'Chart.yaml')),
    );

    for (const [index, [name, source]] of [...vendored].entries()) {
      const aliases = dependencies.flatMap(dependency =>
        dependency.name === name ? (asString(dependency.alias) ?? []) : [],
      );
      const names = [name, ...aliases].map(
        as => `${shownAs.at(-1)}/charts/${as}`,
      );
      if (isArchive(source)) {
        this.#files.set(`${place}/charts/${index}.tgz`, tree.bytes(source));
        for (const shown of names) this.#sources.set(shown, source);
        this.isOurs ||= archiveIsOurs(tree.bytes(source));
      } else this.#add(source, `${place}/charts/${index}`, names);
    }
  }

  #addFile(file: string, name: string, place: string): void {
    const isTemplate = name.startsWith('templates/');
    const isData = name.startsWith('files/');
    // Leave out the values schema: it does not change the output, and Helm would fetch its remote references.
    if (name === 'values.schema.json' || name === 'requirements.yaml') return;
    if (isArchive(name) || (isMarkdown(name) && !isTemplate && !isData)) return;
    this.#files.set(`${place}/${name}`, this.tree.text(file));
    const canGiveObjects = isTemplate || isData || name === 'values.yaml';
    if (!canGiveObjects || !this.tree.isOurs(file)) return;
    this.isOurs = true;
    this.templates.push(file);
  }

  #jobFor({
    name = '',
    namespace = '',
    values,
    parameters = [],
    withoutDefaults,
  }: Release): Job {
    const files = new Map(this.#files);
    const args = [
      'template',
      NAME.test(name) ? name : 'release',
      './repository',
    ];
    if (NAME.test(namespace)) args.push(`--namespace=${namespace}`);
    if (withoutDefaults) files.delete('repository/values.yaml');
    // The schema inside an archive cannot be left out, so validation is skipped. A Helm without this flag fails.
    if ([...files.keys()].some(isArchive))
      args.push('--skip-schema-validation');
    for (const [index, text] of values.entries()) {
      files.set(`values-${index}.yaml`, text);
      args.push('--values', `values-${index}.yaml`);
    }
    for (const { name: key, value, isString } of parameters)
      args.push(`--set${isString ? '-string' : ''}=${key}=${value}`);
    return { program: 'helm', args, files };
  }

  /** The documents by their template, or why there are none. */
  async render(runner: Runner, release: Release): Promise<Rendered> {
    const outcome = await runner.run(this.#jobFor(release));
    if ('documents' in outcome)
      return {
        documents: Map.groupBy(outcome.documents, d => this.#sourceOf(d)),
      };
    const lacks =
      this.missing.length > 0 && /template/.test(outcome.cause)
        ? ` (it depends on ${listOf(unique(this.missing))}, and nothing is fetched)`
        : '';
    return { cause: outcome.cause + lacks };
  }

  /** The template that Helm says a document came from, or the archive that holds it. */
  #sourceOf(document: string): string {
    const [, shown = '.'] = /^# Source: ([^/\n].*)$/m.exec(document) ?? [];
    const chart = foldersAbove(shown).find(above => this.#sources.has(above));
    const source = this.#sources.get(chart ?? '');
    if (!chart || !source) return this.file;
    const file = path.join(source, shown.slice(chart.length));
    return [file, source].find(name => this.tree.has(name)) ?? this.file;
  }
}
