import { CRD, groupKindOf, isSameKind, kindKey } from '../../model/kinds';
import { isList, withListType } from '../../model/lists';
import type {
  KindReading,
  Observation,
  Observed,
} from '../../model/observation';
import {
  asList,
  asMappings,
  asString,
  at,
  errorMessage,
  isMapping,
  type Mapping,
} from '../../util/json/values';
import { atOnce, inSlices } from '../../util/runtime/timeSlices';
import { decodeFile } from '../../util/strings/decodeText';
import { ruleKeysOf, type ReadPlan } from '../plan';
import { createProjector } from '../project';
import { projectController } from '../projectController';
import { projectPod } from '../projectPod';
import { DEPLOYMENT, POD } from '../workloads';
import { fromSnapshot, isOwnSnapshot } from './format';
import { jsonDocuments } from './jsonDocuments';
import { yamlDocuments } from './yamlDocuments';

export interface SnapshotFile {
  path: string;
  bytes: Uint8Array;
  /** Unix milliseconds. */
  savedAt?: number;
}

const MAX_OBJECTS = 200_000;
const TOO_MANY = 'it is over the limit of 200,000 objects';

/** Unwraps lists one item at a time, and refuses whatever suggests that the file is incomplete. */
function* objectsOf(
  document: unknown,
  items?: Iterable<unknown>,
): Generator<Mapping> {
  if (!isMapping(document) || !asString(document.apiVersion))
    throw new Error('it holds something that is not a Kubernetes object');
  // kubectl writes a List's kind after its items, so this is what a cut-off file looks like.
  if (!asString(document.kind))
    throw new Error(
      'an object or list in it has no kind, so it may have been cut off',
    );
  if (document.kind === 'Status')
    throw new Error('it holds an error from the API server, not objects');
  if (!isList(document) || !('items' in document)) {
    if (
      !isOwnSnapshot(document) &&
      at(document, 'metadata', 'name') === undefined
    )
      throw new Error(
        `a ${document.kind} in it has no name, so it may have been cut off`,
      );
    yield items ? { ...document, items: Array.from(counted(items)) } : document;
    return;
  }
  if (asString(at(document, 'metadata', 'continue')))
    throw new Error('it holds only the first page of a list');
  for (const item of counted(items ?? asList(document.items)))
    yield* objectsOf(withListType(item, document));
}

function* counted<T>(items: Iterable<T>): Generator<T> {
  let count = 0;
  for (const item of items) {
    if (++count > MAX_OBJECTS) throw new Error(TOO_MANY);
    yield item;
  }
}

function* objectsIn(
  { path, bytes }: SnapshotFile,
  warnings: string[],
): Generator<Mapping> {
  try {
    const { text, problem } = decodeFile(bytes);
    if (problem) warnings.push(`${path}:${problem.line}: ${problem.message}`);
    const isJson = /^\s*(?:\{\s*"|\[\s*[{\]])/.test(text);
    let isEmpty = true;
    for (const { value, items } of isJson
      ? jsonDocuments(text)
      : yamlDocuments(text)) {
      isEmpty = false;
      yield* objectsOf(value, items);
    }
    if (isEmpty) throw new Error('it is empty');
  } catch (error) {
    throw new Error(`${path}: ${errorMessage(error)}`);
  }
}

function inFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${path}: ${errorMessage(error)}`);
  }
}

/** Describes a kind from its CRD, because a snapshot has no discovery. */
function kindOf({ spec }: Mapping): KindReading {
  return {
    group: String(at(spec, 'group')),
    kind: String(at(spec, 'names', 'kind')),
    plural: asString(at(spec, 'names', 'plural')),
    namespaced: at(spec, 'scope') !== 'Cluster',
    hasStatus: asMappings(at(spec, 'versions')).some(version =>
      isMapping(at(version, 'subresources', 'status')),
    ),
  };
}

/** What a live estate reads by labels. */
function sideItemsOf(object: Mapping): Observed[] {
  const kind = groupKindOf(object);
  if (isSameKind(kind, POD)) return projectPod(object);
  return isSameKind(kind, DEPLOYMENT) ? projectController(object) : [];
}

/** kubectl prints an empty list when it cannot connect. So an empty list is trusted only if a file with objects was saved at about the same time. */
function isSavedAlone(
  { savedAt = 0 }: SnapshotFile,
  files: SnapshotFile[],
  empty: SnapshotFile[],
): boolean {
  return files.every(
    other => empty.includes(other) || (other.savedAt ?? 0) < savedAt - 60_000,
  );
}

/** Pauses after each object, and keeps only what verdicts need of it. */
function* read(
  files: SnapshotFile[],
  savedAt: string,
  plan: ReadPlan,
): Generator<void, Observation> {
  const project = createProjector(plan);
  const items: Observed[] = [];
  const kinds = new Map<string, KindReading>();
  const warnings: string[] = [];
  let own: { path: string; object: Mapping } | undefined;
  let count = 0;
  const empty: SnapshotFile[] = [];
  for (const file of files) {
    const countBefore = count;
    for (const object of objectsIn(file, warnings)) {
      if (++count > MAX_OBJECTS) throw new Error(`${file.path}: ${TOO_MANY}`);
      if (isOwnSnapshot(object)) own ??= { path: file.path, object };
      else
        items.push(
          ...inFile(file.path, () => [
            ...project(object),
            ...sideItemsOf(object),
          ]),
        );
      if (isSameKind(groupKindOf(object), CRD)) {
        const kind = kindOf(object);
        kinds.set(kindKey(kind), kind);
      }
      yield;
    }
    if (count === countBefore) empty.push(file);
  }
  const reported = warnings.length > 0 ? { warnings } : {};
  if (own) {
    const { path, object } = own;
    return inFile(path, () => {
      if (count > 1)
        throw new Error(
          'a snapshot from api-readiness cannot be combined with other objects',
        );
      return { ...fromSnapshot(object), ...reported };
    });
  }
  const hasDefinitions =
    kinds.size > 0 || items.some(({ type }) => type === 'definition');
  const doubtful = hasDefinitions
    ? empty.find(file => isSavedAlone(file, files, empty))
    : empty[0];
  if (doubtful)
    throw new Error(
      `${doubtful.path}: it lists no objects, which is what kubectl prints when it cannot reach the cluster${hasDefinitions ? '. If there really are none, delete the file' : ''}`,
    );
  return {
    source: 'snapshot',
    observedAt: savedAt,
    items,
    kinds: [...kinds.values()],
    isComplete: true,
    rules: ruleKeysOf(plan),
    ...reported,
  };
}

/**
 * Reads what `kubectl get` or `api-readiness snapshot` wrote.
 *
 * @param savedAt - Used as the time of a kubectl snapshot, which does not give its own.
 * @throws Error, naming the file, if any file cannot be read. A partial snapshot is never used.
 */
export function parseSnapshot(
  files: SnapshotFile[],
  savedAt: string,
  plan: ReadPlan,
): Observation {
  return atOnce(read(files, savedAt, plan));
}

/** As `parseSnapshot`, but lets other work run meanwhile. */
export function parseSnapshotAsync(
  ...input: Parameters<typeof parseSnapshot>
): Promise<Observation> {
  return inSlices(read(...input));
}
