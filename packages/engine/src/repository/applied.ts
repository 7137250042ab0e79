// Reads files as they are applied: their rendered output if they have any, and otherwise their text.
import {
  parseYaml,
  type Location,
  type Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import { fingerprint } from '../util/json/fingerprint';
import { unique, uniqueBy } from '../util/json/values';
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
  const { outputs, estate: owner, isTemplate, isPatch } = rendering;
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

  const pinsOn = (estate: string) =>
    variants.flatMap(v => (v.estate === estate ? v.found.pins : []));
  const renderedFor = unique(outputs.flatMap(({ estate }) => estate ?? []));
  function withExceptions(pin: Pin): Pin {
    const notOn = renderedFor.filter(
      estate => !pinsOn(estate).some(({ name }) => name === pin.name),
    );
    return notOn.length > 0 ? { ...pin, notOn } : pin;
  }

  const faulty = variants.find(
    ({ found }) => found.problems.length + found.fragments.length > 0,
  );
  return variants.map(variant => {
    const { estate, found } = variant;
    return {
      ...forEstate(found, estate),
      ...(!estate && { pins: found.pins.map(withExceptions) }),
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
      ({ digest, graph }) => fingerprint([digest, graph]),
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

export function unrenderedIn(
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
