// Reads requests from files and folders.
import { createReadStream } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import {
  errorMessage,
  isManifest,
  isRenderingInput,
  loadDirectory,
  parseRequests,
} from 'api-readiness-engine/internal';
import { decodeInput } from './decodeInput';
import { CommandError, type Io } from './io';

export interface Document {
  file: string;
  line: number;
  value: {
    apiVersion?: unknown;
    kind?: unknown;
    metadata?: { name?: unknown };
  };
  /** Its file was named, rather than found in a folder. */
  isNamed: boolean;
}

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
): Promise<{ file: string; bytes: Uint8Array; isNamed: boolean }[]> {
  const stat = await fs.stat(location);
  if (!stat.isDirectory())
    return [
      { file: location, bytes: await readWithinLimit(location), isNamed: true },
    ];
  // A file that .gitignore names can still be committed, and would then be applied unchecked.
  const files = await loadDirectory(location, ['**/*.{md,mdx,markdown}'], {
    withIgnored: true,
  });
  return files
    .filter(found =>
      'refusal' in found
        ? !isRenderingInput(found.path)
        : isManifest(found.path),
    )
    .map(found => {
      if ('refusal' in found)
        throw new Error(`${found.path}: ${found.refusal}`);
      return {
        file: path.join(location, found.path),
        bytes: found.bytes,
        isNamed: false,
      };
    });
}

export async function readDocuments(
  locations: string[],
  io: Io,
): Promise<Document[]> {
  const documents: Document[] = [];
  for (const location of locations) {
    const files = await loadFiles(location).catch(error => {
      throw new CommandError(`${location}: ${errorMessage(error)}`);
    });
    for (const { file, bytes, isNamed } of files) {
      const { requests, errors } = parseRequests(decodeInput(file, bytes, io));
      if (errors.length > 0)
        throw new CommandError(
          `${file}:${errors[0].line}: ${errors[0].message}`,
        );
      if (isNamed && requests.length === 0)
        throw new CommandError(`${file}: it is empty.`);
      for (const { value, line } of requests)
        documents.push({ file, line, value: Object(value), isNamed });
    }
  }
  return documents;
}
