// Reads the requests that are new or changed since a commit.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fingerprint, isManifest } from 'api-readiness-engine';
import {
  documentsIn,
  NOT_REQUESTS,
  readFiles,
  type Document,
  type RequestFile,
} from './documents';
import { CommandError, type Io } from './io';
import { loadBase } from './loadBase';

/** Pairs each item with at most one old one. An earlier key takes precedence, and no key pairs nothing. */
function pairUp<T>(
  items: T[],
  old: T[],
  keys: ((item: T) => string | undefined)[],
): Map<T, T> {
  const pairs = new Map<T, T>();
  const left = new Set(old);
  for (const keyOf of keys) {
    const candidates = Map.groupBy(left, keyOf);
    candidates.delete(undefined);
    for (const item of items) {
      const match = !pairs.has(item) && candidates.get(keyOf(item))?.shift();
      if (match && left.delete(match)) pairs.set(item, match);
    }
  }
  return pairs;
}

/** The location may be gone, as a folder is once its last file is removed. */
async function filesAtBase(
  location: string,
  base: string,
): Promise<RequestFile[]> {
  let folder = location;
  while (!fs.existsSync(folder) || !fs.statSync(folder).isDirectory())
    folder = path.dirname(folder);
  const { files } = await loadBase(folder, base, NOT_REQUESTS, {
    withIgnored: true,
    only: path.relative(folder, location).split(path.sep).join('/'),
  });
  return files.flatMap(found =>
    'bytes' in found && isManifest(found.path)
      ? {
          file: path.join(folder, found.path),
          bytes: found.bytes,
          isNamed: false,
        }
      : [],
  );
}

/** A file that could not be read was never applied, so mending it makes its requests new. */
function oldDocumentsIn(file: RequestFile, io: Io): Document[] {
  try {
    return documentsIn(file, { ...io, stderr: { write: () => true } });
  } catch (error) {
    if (error instanceof CommandError) return [];
    throw error;
  }
}

const hashOf = ({ bytes }: RequestFile) =>
  createHash('sha256').update(bytes).digest('hex');
const contentOf = ({ value }: Document) => fingerprint(value);

/** The version is no part of it. A request with a generated name has none. */
function identityOf({ value: { apiVersion, kind, metadata } }: Document) {
  if (!metadata?.name) return undefined;
  const group = String(apiVersion).split('/')[0];
  return JSON.stringify([group, kind, metadata.namespace || '', metadata.name]);
}

/** Namesakes in several folders get their namespaces from Kustomize, so a file's own past comes first. */
function inSameFile<T extends { file: string }>(
  keyOf: (item: T) => string | undefined,
) {
  return (item: T) => {
    const key = keyOf(item);
    return key && `${key} ${path.resolve(item.file)}`;
  };
}

export async function readChangedDocuments(
  locations: string[],
  base: string,
  io: Io,
): Promise<Document[]> {
  let files: RequestFile[] = [];
  let oldFiles: RequestFile[] = [];
  for (const location of locations) {
    const before = await filesAtBase(location, base);
    oldFiles = oldFiles.concat(before);
    if (before.length === 0 || fs.existsSync(location))
      files = files.concat(await readFiles(location));
  }

  // A file with the same bytes is not parsed, so its mistakes are not this change's.
  const kept = pairUp(files, oldFiles, [inSameFile(hashOf), hashOf]);
  const keptOld = new Set(kept.values());
  const documents = files
    .filter(file => !kept.has(file))
    .flatMap(file => documentsIn(file, io));
  const replaced = pairUp(
    documents,
    oldFiles
      .filter(file => !keptOld.has(file))
      .flatMap(file => oldDocumentsIn(file, io)),
    [inSameFile(contentOf), inSameFile(identityOf), contentOf, identityOf],
  );
  return documents.flatMap(document => {
    const old = replaced.get(document);
    return old && contentOf(old) === contentOf(document)
      ? []
      : { ...document, previous: old?.value };
  });
}
