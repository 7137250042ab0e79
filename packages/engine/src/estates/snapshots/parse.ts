import { CRD, groupKindOf, isSameKind, kindKey } from '../../platform/kinds';
import { decodeText } from '../../text/decode';
import type { Redactor } from '../../text/redact';
import {
  asMappings,
  asString,
  at,
  errorMessage,
  isMapping,
  type Mapping,
} from '../../text/values';
import { parseYaml } from '../../text/yaml';
import type { KindReading, Observation } from '../observation';
import type { ReadPlan } from '../plan';
import { createProjector } from '../project';
import { fromSnapshot, isOwnSnapshot } from './format';

export interface SnapshotFile {
  path: string;
  bytes: Uint8Array;
}

/** `kubectl get -o json >> file`, run more than once, leaves one document after another. */
function parseJson(text: string): unknown[] {
  try {
    return [JSON.parse(text)];
  } catch {
    try {
      return text.split(/(?<=\}\s{0,4}\n)(?=\{)/).map(part => JSON.parse(part));
    } catch {
      // The parser's own message quotes the file, which may hold a secret.
      throw new Error('it is not valid JSON, and may have been cut off');
    }
  }
}

function parseDocuments(text: string): unknown[] {
  if (/^\s*(?:\{\s*"|\[\s*[{\]])/.test(text)) return parseJson(text).flat();
  // Lists appended to one file without "---" would otherwise read as the last one alone.
  const separated = text.replace(
    /(\nkind: List\nmetadata:\n {2}resourceVersion: ""\n)(?=apiVersion:)/g,
    '$1---\n',
  );
  const { documents, errors } = parseYaml(separated, { uniqueKeys: true });
  if (errors.length > 0)
    throw new Error(
      `line ${errors[0].line} is not valid YAML: ${errors[0].message}`,
    );
  return documents.map(document => document.value);
}

function objectsOf(document: unknown): Mapping[] {
  if (!isMapping(document) || !asString(document.apiVersion))
    throw new Error('it holds something that is not a Kubernetes object');
  // kubectl writes a List's kind after its items, so this is what a cut-off file looks like.
  if (!asString(document.kind))
    throw new Error(
      'an object or list in it has no kind, so it may have been cut off',
    );
  if (document.kind === 'Status')
    throw new Error('it holds an error from the API server, not objects');
  if (isOwnSnapshot(document)) return [document];
  if (!String(document.kind).endsWith('List') || !('items' in document)) {
    if (at(document, 'metadata', 'name') === undefined)
      throw new Error(
        `a ${document.kind} in it has no name, so it may have been cut off`,
      );
    return [document];
  }
  if (asString(at(document, 'metadata', 'continue')))
    throw new Error('it holds only the first page of a list');
  // In a typed list, such as the API server's own, the items leave out their kind.
  const implied = {
    apiVersion: document.apiVersion,
    kind: String(document.kind).replace(/List$/, ''),
  };
  return asMappings(document.items).flatMap(item =>
    objectsOf({ ...implied, ...item }),
  );
}

function inFile<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(`${path}: ${errorMessage(error)}`);
  }
}

/** What a snapshot's CRDs say of their kinds, in place of discovery. */
function kindsOf(objects: Mapping[]): KindReading[] {
  const kinds = objects
    .filter(object => isSameKind(groupKindOf(object), CRD))
    .map(({ spec }) => ({
      group: String(at(spec, 'group')),
      kind: String(at(spec, 'names', 'kind')),
      plural: asString(at(spec, 'names', 'plural')),
      namespaced: at(spec, 'scope') !== 'Cluster',
      hasStatus: asMappings(at(spec, 'versions')).some(version =>
        isMapping(at(version, 'subresources', 'status')),
      ),
    }));
  return [...new Map(kinds.map(kind => [kindKey(kind), kind])).values()];
}

/**
 * Reads what `kubectl get` or `api-readiness snapshot` wrote.
 *
 * @param savedAt - Stands for the time of a kubectl snapshot, which does not give its own.
 * @throws Error, naming the file, if any of it cannot be read: part of an estate is not the estate.
 */
export function parseSnapshot(
  files: SnapshotFile[],
  savedAt: string,
  plan: ReadPlan,
  redact: Redactor,
): Observation {
  const contents = files.map(({ path, bytes }) =>
    inFile(path, () => {
      const documents = parseDocuments(decodeText(bytes));
      if (documents.length === 0) throw new Error('it is empty');
      return { path, objects: documents.flatMap(objectsOf) };
    }),
  );
  const objects = contents.flatMap(content => content.objects);
  const own = contents.find(content => content.objects.some(isOwnSnapshot));
  if (own) {
    return inFile(own.path, () => {
      if (objects.length > 1)
        throw new Error('a snapshot from api-readiness must stand alone');
      return fromSnapshot(objects[0], redact);
    });
  }
  return {
    source: 'snapshot',
    observedAt: savedAt,
    items: objects.flatMap(createProjector(plan, redact)),
    kinds: kindsOf(objects),
    isComplete: true,
    rules: plan.rules.map(rule => rule.key),
  };
}
