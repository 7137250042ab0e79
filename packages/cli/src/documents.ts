// Reads requests from files and folders.
import { createReadStream } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import {
  errorMessage,
  isManifest,
  isCompositionCode,
  isRenderingInput,
  loadDirectory,
  parseRequests,
} from 'api-readiness-engine';
import { decodeInput } from './decodeInput';
import { CommandError, type Io } from './io';

export interface Document {
  file: string;
  line: number;
  value: {
    apiVersion?: unknown;
    kind?: unknown;
    metadata?: { name?: unknown; namespace?: unknown };
  };
  /** The file was given as an argument, and not found in a folder. */
  isNamed: boolean;
  /** For an edit, the previous version of the request. */
  previous?: unknown;
}

export interface RequestFile {
  file: string;
  bytes: Uint8Array;
  isNamed: boolean;
}

/** Told of each file or document that cannot be read. If it returns, the rest are still read. */
export type OnFault = (message: string) => void;

const stop: OnFault = message => {
  throw new CommandError(message);
};

export const NOT_REQUESTS = ['**/*.{md,mdx,markdown}'];

const MAX_BYTES = 16 * 1024 * 1024;

/** A pipe, as in `<(kustomize build)`, has no size until it has been read. */
async function readWithinLimit(file: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of createReadStream(file)) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error('it is over the limit of 16 MB.');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function loadFiles(
  location: string,
  onFault: OnFault,
): Promise<RequestFile[]> {
  const stat = await fs.stat(location);
  if (!stat.isDirectory())
    return [
      { file: location, bytes: await readWithinLimit(location), isNamed: true },
    ];
  // A file that .gitignore names can still be committed, and would then be applied unchecked.
  const files = await loadDirectory(location, NOT_REQUESTS, {
    withIgnored: true,
  });
  return files
    .filter(found =>
      'refusal' in found
        ? !isRenderingInput(found.path) && !isCompositionCode(found.path)
        : isManifest(found.path),
    )
    .flatMap(found => {
      if ('refusal' in found) {
        onFault(`${location}: ${found.path}: ${found.refusal}`);
        return [];
      }
      return {
        file: path.join(location, found.path),
        bytes: found.bytes,
        isNamed: false,
      };
    });
}

export function readFiles(
  location: string,
  onFault: OnFault,
): Promise<RequestFile[]> {
  return loadFiles(location, onFault).catch(error => {
    if (error instanceof CommandError) throw error;
    onFault(`${location}: ${errorMessage(error)}`);
    return [];
  });
}

export function documentsIn(
  { file, bytes, isNamed }: RequestFile,
  io: Io,
  onFault: OnFault,
): Document[] {
  let text: string;
  try {
    text = decodeInput(file, bytes, io);
  } catch (error) {
    onFault(errorMessage(error));
    return [];
  }
  const { requests, errors } = parseRequests(text);
  if (errors.length > 0)
    onFault(`${file}:${errors[0].line}: ${errors[0].message}`);
  return requests.map(({ value, line }) => ({
    file,
    line,
    value: Object(value),
    isNamed,
  }));
}

export async function readDocuments(
  locations: string[],
  io: Io,
  onFault = stop,
): Promise<Document[]> {
  const files: RequestFile[][] = [];
  for (const location of locations)
    files.push(await readFiles(location, onFault));
  return files.flat().flatMap(found => {
    let isFaulty = false;
    const documents = documentsIn(found, io, message => {
      isFaulty = true;
      onFault(message);
    });
    if (found.isNamed && documents.length === 0 && !isFaulty)
      onFault(`${found.file}: it is empty.`);
    return documents;
  });
}
