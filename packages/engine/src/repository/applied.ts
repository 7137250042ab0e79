// Reads files as they are applied: their rendered output if they have any, and otherwise their text.
import {
  parseYaml,
  type Location,
} from 'backstage-plugin-api-readiness-common/internal';
import { fingerprint } from '../util/json/fingerprint';
import { uniqueBy } from '../util/json/values';
import { readManifests, type Manifests } from './manifests';
import type { FileRendering, RepositoryContent, SourceFile } from './types';

function forEstate(found: Manifests, estate: string | undefined): Manifests {
  if (!estate) return found;
  return {
    ...found,
    definitions: found.definitions.map(item => ({ ...item, estate })),
    compositions: found.compositions.map(item => ({ ...item, estate })),
    pins: found.pins.map(pin => ({ ...pin, estate })),
  };
}

const namesIn = ({ pins, definitions, compositions }: Manifests) => [
  ...pins.map(({ name }) => `pin ${name}`),
  ...definitions.map(({ id }) => `definition ${id}`),
  ...compositions.map(({ name }) => `composition ${name}`),
];

/** Drops line numbers from problems. They refer to the output, and would make each estate report the same problem again. */
function readOutput(text: string, location: Location): Manifests {
  const found = readManifests(text, location, parseYaml);
  return {
    ...found,
    problems: found.problems.map(({ line, ...problem }) => problem),
    fragments: found.fragments.map(
      ({ name, problem: { line, ...problem } }) => ({
        name,
        problem,
      }),
    ),
  };
}

export function readApplied(
  written: string,
  location: Location,
  rendering?: FileRendering,
): Manifests[] {
  if (!rendering) return [readManifests(written, location)];
  const {
    outputs,
    estate: owner,
    isTemplate,
    isPatch,
    unappliedOn,
  } = rendering;
  const parsed = new Map<string | undefined, Manifests>();
  function read(text?: string): Manifests {
    const found =
      parsed.get(text) ??
      (text === undefined
        ? readManifests(written, location)
        : readOutput(text, location));
    parsed.set(text, found);
    return found;
  }

  const variants = outputs.map(({ estate, text }) => ({
    estate,
    found: read(text),
  }));
  const isReplaced = outputs.some(({ estate }) => !estate || estate === owner);
  if (isTemplate) {
    // An API that the values disable is still listed, but a disabled pin is dropped.
    const { definitions, compositions, pins, unreadKinds, ...rest } = read();
    const given = variants.flatMap(({ found }) => found.definitions);
    const hasOutput = outputs.some(({ text }) => text);
    variants.push({
      estate: owner,
      found: {
        ...rest,
        definitions: definitions.filter(
          d => !given.some(g => g.kind === d.kind),
        ),
        compositions: hasOutput ? [] : compositions,
        pins: isReplaced ? [] : pins,
        unreadKinds: hasOutput ? [] : unreadKinds,
        problems: [],
        fragments: [],
      },
    });
  } else if (!isReplaced && !isPatch)
    variants.push({ estate: owner, found: read() });

  const rendered = [
    ...Map.groupBy(variants.slice(0, outputs.length), v => v.estate),
  ].flatMap(([estate, own]) =>
    estate
      ? { estate, names: new Set(own.flatMap(v => namesIn(v.found))) }
      : [],
  );
  function withExceptions<T>(item: T, name: string): T {
    const notOn = rendered.flatMap(({ estate, names }) =>
      names.has(name) ? [] : estate,
    );
    return notOn.length > 0 ? { ...item, notOn } : item;
  }

  const faulty = variants.find(
    ({ found }) => found.problems.length + found.fragments.length > 0,
  );
  return variants.map(variant => {
    const { estate, found } = variant;
    return {
      ...forEstate(found, estate),
      ...(!estate && {
        pins: found.pins.map(p => ({
          ...withExceptions(p, `pin ${p.name}`),
          ...(unappliedOn && { unappliedOn }),
        })),
        definitions: found.definitions.map(d =>
          withExceptions(d, `definition ${d.id}`),
        ),
        compositions: found.compositions.map(c =>
          withExceptions(c, `composition ${c.name}`),
        ),
      }),
      ...(variant !== faulty && { problems: [], fragments: [] }),
    };
  });
}

/** Keeps an estate's own item only if it differs from the shared ones. */
function withoutRepeats<T extends { estate?: string }>(
  items: T[],
  nameOf: (item: T) => string,
  pathOf: (item: T) => string,
  contentOf: (item: T) => string,
): T[] {
  const named = Map.groupBy(items, nameOf);
  const differs = (item: T) =>
    !item.estate ||
    named.get(nameOf(item))?.every(other => other.estate) ||
    named
      .get(nameOf(item))
      ?.some(
        other =>
          (!other.estate || other.estate === item.estate) &&
          contentOf(other) !== contentOf(item),
      );
  return uniqueBy(items.filter(differs), item =>
    JSON.stringify([item.estate, nameOf(item), pathOf(item), contentOf(item)]),
  );
}

/** @param sampleFolderOf - The folder of tests or examples that holds a file. Items there are not compared with items elsewhere. */
export function joinManifests(
  manifests: Manifests[],
  sampleFolderOf: (path: string) => string | undefined,
): Pick<RepositoryContent, 'definitions' | 'compositions' | 'pins'> {
  return {
    definitions: withoutRepeats(
      manifests.flatMap(found => found.definitions),
      ({ type, id, location }) =>
        `${type}/${id} ${sampleFolderOf(location.path)}`,
      ({ location }) => location.path,
      ({ digest, graph, notOn }) => fingerprint([digest, graph, notOn]),
    ),
    compositions: withoutRepeats(
      manifests.flatMap(found => found.compositions),
      ({ name, location }) => `${name} ${sampleFolderOf(location.path)}`,
      ({ location }) => location.path,
      ({ location, estate, ...composition }) => fingerprint(composition),
    ),
    pins: withoutRepeats(
      manifests.flatMap(found => found.pins),
      ({ kind, name, path }) => `${kind}/${name} ${sampleFolderOf(path)}`,
      ({ path }) => path,
      ({ image, notOn }) => `${image} ${notOn ?? ''}`,
    ),
  };
}

/** What rendering found about the repository as a whole. */
export function renderingOf(
  files: SourceFile[],
): Pick<RepositoryContent, 'applied' | 'unrenderedPaths' | 'failedRenders'> {
  const applied = files.flatMap(file => file.rendering?.applied ?? []);
  return { ...unrenderedIn(files), ...(applied.length > 0 && { applied }) };
}

function unrenderedIn(
  files: SourceFile[],
): Pick<RepositoryContent, 'unrenderedPaths' | 'failedRenders'> {
  if (!files.some(file => file.rendering?.problem)) return {};
  const unrendered = files.filter(
    ({ rendering }) => rendering?.isTemplate && !rendering.outputs.length,
  );
  return {
    unrenderedPaths: unrendered.map(file => file.path),
    failedRenders: files.flatMap(({ path, rendering }) =>
      (rendering?.failed ?? []).map(failed => ({ path, ...failed })),
    ),
  };
}
