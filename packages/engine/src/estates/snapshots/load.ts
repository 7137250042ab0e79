import fs from 'node:fs/promises';
import path from 'node:path';
import { fingerprint } from '../../text/hash';
import type { Redactor } from '../../text/redact';
import { errorMessage } from '../../text/values';
import type { EstateReading } from '../observation';
import type { ReadPlan } from '../plan';
import { parseSnapshot } from './parse';

const MEGABYTE = 1024 * 1024;
const MOST_BYTES = 400 * MEGABYTE;

async function listFiles(
  location: string,
): Promise<{ path: string; size: number; savedAt: number }[]> {
  const isFolder = (await fs.stat(location)).isDirectory();
  const names = isFolder ? await fs.readdir(location, { recursive: true }) : [];
  // Dot files are editors' and macOS's leftovers, or the twin that a ConfigMap volume keeps.
  const wanted = names
    .filter(
      name => /\.(?:ya?ml|json)$/i.test(name) && !/(?:^|[\\/])\./.test(name),
    )
    .sort();
  const paths = isFolder
    ? wanted.map(name => path.join(location, name))
    : [location];
  return Promise.all(
    paths.map(async file => {
      const { size, mtimeMs } = await fs.stat(file);
      return { path: file, size, savedAt: mtimeMs };
    }),
  );
}

/** Changes when a snapshot's files do. @public */
export async function snapshotVersion(location: string): Promise<string> {
  return fingerprint(await listFiles(location).catch(errorMessage));
}

/** Reads a snapshot from a file, or from a folder of files. @public */
export async function loadSnapshot(
  location: string,
  plan: ReadPlan,
  redact: Redactor,
): Promise<EstateReading> {
  try {
    const listed = await listFiles(location);
    if (listed.length === 0)
      throw new Error(`${location}: the folder has no YAML or JSON file`);
    if (listed.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
      throw new Error(
        `${location}: it is over the limit of ${MOST_BYTES / MEGABYTE} MB`,
      );
    }
    const files = [];
    for (const file of listed)
      files.push({ path: file.path, bytes: await fs.readFile(file.path) });
    const savedAt = new Date(
      Math.min(...listed.map(file => file.savedAt)),
    ).toISOString();
    return { observation: parseSnapshot(files, savedAt, plan, redact) };
  } catch (error) {
    return {
      source: 'snapshot',
      error: {
        message: 'Its snapshot could not be read.',
        next: 'Platform team: check the path, or take the snapshot again.',
        detail: redact(errorMessage(error)),
      },
    };
  }
}
