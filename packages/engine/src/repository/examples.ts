// Finds the example requests that a repository keeps for the APIs that it defines.
import path from 'node:path';
import {
  parseYaml,
  toYaml,
  type Location,
} from 'backstage-plugin-api-readiness-common/internal';
import MarkdownIt from 'markdown-it';
import { groupKindOf, kindKey } from '../model/kinds';
import { unwrapLists } from '../model/lists';
import { asMappings, at, isMapping } from '../util/json/values';
import { suspicionOfField } from '../util/redaction/fields';
import { holdsSecret, type Redactor } from '../util/redaction/redact';
import { yieldToEventLoop } from '../util/runtime/timeSlices';
import { decodeFile } from '../util/strings/decodeText';
import { isManifest, isMarkdown } from './files';
import { kindsNamedIn } from './manifests';
import { foldersAround, type Places } from './ownership/places';
import type { RepositoryContent, SourceFile, StoredExample } from './types';

const MAX_PER_KIND = 5;
const MAX_EXAMPLE_LENGTH = 16 * 1024;
const MAX_FILE_BYTES = 256 * 1024;

const SAYS_EXAMPLE = /(?:^|[^a-z])(?:example|sample)s?(?![a-z])/i;
/** Below one of these, a folder named `docs` or `examples` is a tenant's. */
const HOLDS_TENANTS = /(?:^|\/)(?:requests|tenants|teams|namespaces)\//i;

const markdown = new MarkdownIt().disable('inline');

const folderOf = (file: string) => foldersAround(file).at(-1) ?? '';

/** Whether Flux or Argo CD applies a file, as far as Git shows. */
function createAppliedTest({ applied = [] }: RepositoryContent) {
  const folders = applied.flatMap(estate => estate.folders);
  const taking = (takes: string) =>
    new Set(
      folders
        .filter(folder => folder.takes === takes)
        .map(folder => folderOf(path.posix.join(folder.path, 'file'))),
    );
  const [flat, trees] = [taking('files'), taking('tree')];
  return ({ path: file, rendering }: SourceFile) =>
    isManifest(file) &&
    (rendering?.estate !== undefined ||
      rendering?.outputs.some(({ estate }) => estate) ||
      flat.has(folderOf(file)) ||
      ['', ...foldersAround(file)].some(folder => trees.has(folder)));
}

/** The files that may hold examples, the likeliest first. */
function candidatesAmong(
  files: SourceFile[],
  content: RepositoryContent,
  places: Places,
): SourceFile[] {
  const homes = new Set(
    content.definitions.map(({ location }) => folderOf(location.path)),
  );
  const records = new Set(content.records.map(record => record.path));
  const isApplied = createAppliedTest(content);
  const isInPlace = (file: string) => {
    const folder = places.example(file);
    return (
      (folder !== undefined && !HOLDS_TENANTS.test(folder)) ||
      homes.has(folderOf(file)) ||
      /^readme\./i.test(file)
    );
  };
  const rank = ({ path: file }: SourceFile) =>
    (isMarkdown(file) ? 2 : 0) + (SAYS_EXAMPLE.test(file) ? 0 : 1);
  return files
    .filter(
      ({ path: file, rendering }) =>
        (isManifest(file) || (isMarkdown(file) && !records.has(file))) &&
        !rendering?.isTemplate &&
        !rendering?.isPatch &&
        isInPlace(file) &&
        !(
          places.archive(file) ??
          places.fixture(file) ??
          places.vendored(file)
        ),
    )
    .filter(file => !isApplied(file))
    .sort((a, b) => rank(a) - rank(b));
}

function objectsIn(file: string, text: string) {
  const sources = isMarkdown(file)
    ? markdown
        .parse(text, {})
        .filter(
          ({ type, info }) =>
            type === 'fence' && /^\s*(?:$|ya?ml\b|json\b)/i.test(info),
        )
        .map(({ content }) => content)
    : [text];
  return sources
    .flatMap(source => parseYaml(source, { asKubectl: true }).documents)
    .flatMap(({ value }) => asMappings(unwrapLists(value)));
}

function hasSuspectField(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(hasSuspectField);
  return (
    isMapping(value) &&
    Object.entries(value).some(
      ([key, item]) => suspicionOfField(value, key) || hasSuspectField(item),
    )
  );
}

/** An example that may hold a credential is left out, and is never stored. */
export async function findExamples(
  files: SourceFile[],
  content: RepositoryContent,
  places: Places,
  redact: Redactor,
): Promise<StoredExample[]> {
  const repository = content.definitions.at(0)?.location.repository;
  if (repository === undefined) return [];
  const found = new Map<string, StoredExample[]>(
    content.definitions.map(definition => [kindKey(definition), []]),
  );
  const byKind = Map.groupBy(content.definitions, ({ kind }) => kind);
  // A CRD names its kind too, and is slow to parse. Only a request's `apiVersion` has a slash after the group.
  const mayHoldRequest = (text: string) =>
    kindsNamedIn(text).some(kind =>
      byKind.get(kind)?.some(({ group }) => text.includes(`${group}/`)),
    );

  function read(location: Location, text: string): void {
    const file = location.path;
    for (const object of objectsIn(file, text)) {
      const type = groupKindOf(object);
      const kept = found.get(kindKey(type));
      // An object with a uid was copied from a cluster.
      if (!kept || kept.length >= MAX_PER_KIND || at(object, 'metadata', 'uid'))
        continue;
      const { status, ...request } = object;
      const yaml = toYaml(request);
      if (
        yaml.length <= MAX_EXAMPLE_LENGTH &&
        !kept.some(example => example.text === yaml) &&
        !hasSuspectField(request) &&
        !holdsSecret(yaml, redact)
      )
        kept.push({
          ...type,
          location,
          text: yaml,
          mayBeLive: isManifest(file) && !SAYS_EXAMPLE.test(file),
        });
    }
  }

  for (const file of candidatesAmong(files, content, places)) {
    await yieldToEventLoop();
    if ('refusal' in file || file.bytes.length > MAX_FILE_BYTES) continue;
    try {
      const { text } = decodeFile(file.bytes);
      if (mayHoldRequest(text))
        read({ repository, path: file.path, url: file.url }, text);
    } catch {
      // Reading the file for its manifests has already reported why it cannot be read.
    }
  }
  return [...found.values()].flat();
}
