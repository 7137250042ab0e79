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
  type OnFault,
  type RequestFile,
} from './documents';
import type { Io } from './io';
import { loadBase } from './loadBase';

/** Pairs each item with at most one old item. Keys are tried in order, and an undefined key matches nothing. */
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

/** The location may no longer exist: Git removes a folder with its last file. */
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

/** An unreadable file was never applied, so once it is fixed its requests count as new. */
function oldDocumentsIn(file: RequestFile, io: Io): Document[] {
  let isFaulty = false;
  const quiet = { ...io, stderr: { write: () => true } };
  const documents = documentsIn(file, quiet, () => (isFaulty = true));
  return isFaulty ? [] : documents;
}

const hashOf = ({ bytes }: RequestFile) =>
  createHash('sha256').update(bytes).digest('hex');
const contentOf = ({ value }: Document) => fingerprint(value);

/** A request's group, kind, namespace and name. Undefined if it has no name, as with `generateName`. */
function identityOf({ value: { apiVersion, kind, metadata } }: Document) {
  if (!metadata?.name) return undefined;
  const group = String(apiVersion).split('/')[0];
  return JSON.stringify([group, kind, metadata.namespace || '', metadata.name]);
}

/** Limits a key to one file. Requests in different folders can share a name if Kustomize sets their namespaces. */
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
  onFault: OnFault,
): Promise<Document[]> {
  let files: RequestFile[] = [];
  let oldFiles: RequestFile[] = [];
  for (const location of locations) {
    const before = await filesAtBase(location, base);
    oldFiles = oldFiles.concat(before);
    if (before.length === 0 || fs.existsSync(location))
      files = files.concat(await readFiles(location, onFault));
  }

  // Unchanged files are not parsed, so their existing errors do not fail this change.
  const kept = pairUp(files, oldFiles, [inSameFile(hashOf), hashOf]);
  const keptOld = new Set(kept.values());
  const documents = files
    .filter(file => !kept.has(file))
    .flatMap(file => documentsIn(file, io, onFault));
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
