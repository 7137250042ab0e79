import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Config } from '@backstage/config';
import {
  createRedactor,
  didYouMean,
  errorMessage,
} from 'api-readiness-engine/internal';

export const ROOT = 'apiReadiness';

export function invalid(key: string, problem: string): Error {
  return new Error(`Invalid config at '${key}': ${problem}`);
}

/** A misspelt key would otherwise be ignored, and its estate or exclusion with it. */
export function allowKeys(
  config: Config,
  key: string,
  allowed: string[],
): void {
  const unknown = config.keys().find(name => !allowed.includes(name));
  if (unknown)
    throw invalid(
      `${key}.${unknown}`,
      `unknown key.${didYouMean(unknown, allowed)}`,
    );
}

export function chooseOne(
  config: Config,
  key: string,
  choices: string[],
): string {
  const given = choices.filter(name =>
    name === 'inCluster' ? config.getOptionalBoolean(name) : config.has(name),
  );
  if (given.length !== 1)
    throw invalid(key, `give exactly one of ${choices.join(', ')}.`);
  return given[0];
}

/** `yarn start` runs the backend in packages/backend, and an image runs it beside app-config.yaml. */
export function resolvePath(written: string): string {
  const expanded = written.replace(/^~(?=\/)/, os.homedir());
  if (fs.existsSync(expanded)) return path.resolve(expanded);
  const workspace = path.resolve('../..');
  return fs.existsSync(path.join(workspace, 'app-config.yaml')) &&
    !expanded.startsWith('..')
    ? path.resolve(workspace, expanded)
    : path.resolve(expanded);
}

export function readUrl(config: Config, key: string, name: string): string {
  const url = URL.parse(config.getString(name));
  if (!url || !/^https?:$/.test(url.protocol))
    throw invalid(`${key}.${name}`, 'it must be an http or https URL.');
  if (url.username || url.password)
    throw invalid(
      `${key}.${name}`,
      "credentials belong in Backstage's integrations, not in the URL.",
    );
  return url.href;
}

export function withUniqueNames<T extends { name: string }>(
  list: string,
  entries: T[],
): T[] {
  entries.forEach(({ name }, index) => {
    const first = entries.findIndex(
      other => other.name.toLowerCase() === name.toLowerCase(),
    );
    if (first < index)
      throw invalid(
        `${ROOT}.${list}[${index}].name`,
        `"${name}" is already the name of ${list}[${first}].`,
      );
  });
  return entries;
}

export function readCount(
  config: Config | undefined,
  key: string,
  name: string,
  max: number,
): number | undefined {
  const count = config?.getOptionalNumber(name);
  if (
    count !== undefined &&
    !(Number.isInteger(count) && count >= 1 && count <= max)
  )
    throw invalid(
      `${key}.${name}`,
      `it must be a whole number from 1 to ${max}.`,
    );
  return count;
}

export function readPatterns(
  config: Config | undefined,
  key: string,
  name: string,
): string[] {
  const patterns = config?.getOptionalStringArray(name) ?? [];
  patterns.forEach((pattern, index) => {
    try {
      createRedactor([pattern]);
    } catch (error) {
      throw invalid(`${key}.${name}[${index}]`, errorMessage(error));
    }
  });
  return patterns;
}
