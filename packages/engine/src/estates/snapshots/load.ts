import { createReadStream } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import type { EstateReading } from '../../model/observation';
import { fingerprint } from '../../util/json/fingerprint';
import { errorMessage } from '../../util/json/values';
import { redactError } from '../../util/redaction/redact';
import type { ReadPlan } from '../plan';
import { parseSnapshotAsync } from './parse';

const MEGABYTE = 1024 * 1024;
const MAX_BYTES = 400 * MEGABYTE;
const MAX_FILES = 50_000;
const TOO_LARGE = `it is over the limit of ${MAX_BYTES / MEGABYTE} MB`;

interface Listed {
  path: string;
  size: number;
  savedAt: number;
  isPipe: boolean;
}

/** Links are followed within the folder, since a ConfigMap volume is made of them. */
async function listFolder(location: string): Promise<Listed[]> {
  const root = await fs.realpath(location);
  const seen = new Set([root]);
  const listed: Listed[] = [];

  async function visit(folder: string): Promise<void> {
    // Dot files are left by editors and macOS, or are a ConfigMap volume's second copy of each file.
    const names = (await fs.readdir(folder)).filter(name => name[0] !== '.');
    for (const name of names.sort()) {
      const file = path.join(folder, name);
      const isWanted = /\.(?:ya?ml|json)$/i.test(name);
      const stat = await fs.stat(file).catch(error => {
        if (isWanted) throw error;
      });
      if (!stat || !(isWanted || stat.isDirectory())) continue;
      const target = await fs.realpath(file);
      if (path.relative(root, target).split(path.sep)[0] === '..')
        throw new Error(`${file}: this link leads outside the folder`);
      if (seen.has(target)) continue;
      if (seen.add(target).size > MAX_FILES)
        throw new Error(`${location}: it is over the limit of 50,000 files`);
      if (stat.isDirectory()) await visit(file);
      else if (stat.isFile())
        listed.push({
          path: file,
          size: stat.size,
          savedAt: stat.mtimeMs,
          isPipe: false,
        });
      else throw new Error(`${file}: it is a pipe or a device`);
    }
  }

  await visit(location);
  return listed;
}

async function listFiles(location: string): Promise<Listed[]> {
  const stat = await fs.stat(location);
  if (stat.isDirectory()) return listFolder(location);
  if (stat.isCharacterDevice() || stat.isBlockDevice())
    throw new Error(`${location}: it is a device`);
  const { size, mtimeMs } = stat;
  return [{ path: location, size, savedAt: mtimeMs, isPipe: !stat.isFile() }];
}

/** A pipe, as in `<(kubectl get …)`, has no size until it has been read. */
async function readPipe(file: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of createReadStream(file)) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error(`${file}: ${TOO_LARGE}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Changes when a snapshot's files do. @public */
export async function snapshotVersion(location: string): Promise<string> {
  return fingerprint(await listFiles(location).catch(errorMessage));
}

/** Reads a snapshot from a file, or from a folder of files. @public */
export async function loadSnapshot(
  location: string,
  plan: ReadPlan,
): Promise<EstateReading> {
  try {
    const listed = await listFiles(location);
    if (listed.length === 0)
      throw new Error(`${location}: the folder has no YAML or JSON file`);
    if (listed.reduce((sum, file) => sum + file.size, 0) > MAX_BYTES) {
      throw new Error(`${location}: ${TOO_LARGE}`);
    }
    const files = [];
    for (const file of listed)
      files.push({
        path: file.path,
        savedAt: file.savedAt,
        bytes: await (file.isPipe
          ? readPipe(file.path)
          : fs.readFile(file.path)),
      });
    const times = listed.map(file => file.savedAt);
    const [savedAt, changedAt] = [Math.min(...times), Math.max(...times)].map(
      time => new Date(time).toISOString(),
    );
    const observation = await parseSnapshotAsync(files, savedAt, plan);
    return {
      observation:
        changedAt === savedAt ? observation : { ...observation, changedAt },
    };
  } catch (error) {
    return {
      source: 'snapshot',
      error: {
        message: "The estate's snapshot could not be read.",
        ...nextStep(
          'Platform team',
          'check the path, or take the snapshot again.',
        ),
        detail: redactError(errorMessage(error)),
      },
    };
  }
}
