// The config's value types. Numbers and booleans may be strings, since environment variables supply them that way.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { ConfigReader, readDurationFromConfig } from '@backstage/config';
import { durationToMilliseconds, type JsonObject } from '@backstage/types';
import { createRedactor, didYouMean, errorMessage } from 'api-readiness-engine';
import { z } from 'zod';

export const ROOT = 'apiReadiness';

/** @param key - Under `apiReadiness`. */
export const invalid = (key: PropertyKey[], problem: string) =>
  new Error(
    `Invalid config at '${z.core.toDotPath([ROOT, ...key])}': ${problem}`,
  );

/** An object that refuses unknown keys, so that a misspelt key is not silently ignored. */
export const section = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: issue =>
      issue.code === 'unrecognized_keys'
        ? `unknown key.${didYouMean(issue.keys[0], Object.keys(shape))}`
        : undefined,
  });

/** Reports what `read` throws as a problem with the key. */
const orProblem =
  <In, Out>(read: (value: In) => Out) =>
  (value: In, context: z.RefinementCtx): Out => {
    try {
      return read(value);
    } catch (error) {
      context.addIssue({ code: 'custom', message: errorMessage(error) });
      return z.NEVER;
    }
  };

export const text = z.string().min(1, 'it must not be empty.');
export const texts = z.array(text);

export const flag = z.union(
  [z.boolean(), z.coerce.string().trim().pipe(z.stringbool())],
  'it must be true or false.',
);

export function count(max = Number.MAX_SAFE_INTEGER, min = 1) {
  const problem = `it must be a whole number from ${min} to ${max}.`;
  return z
    .union([z.number(), z.string().transform(Number)], problem)
    .refine(n => Number.isInteger(n) && n >= min && n <= max, problem);
}

/** A duration, parsed to milliseconds. */
export const duration = z
  .custom<JsonObject | string>()
  .transform(
    orProblem(value =>
      durationToMilliseconds(
        readDurationFromConfig(new ConfigReader({ value }), { key: 'value' }),
      ),
    ),
  );

export const webUrl = text.transform(
  orProblem(written => {
    const url = URL.parse(written);
    if (!url || !/^https?:$/.test(url.protocol))
      throw new Error('it must be an http or https URL.');
    if (url.username || url.password)
      throw new Error(
        "credentials belong in Backstage's integrations, not in the URL.",
      );
    return url.href;
  }),
);

export const patterns = z.array(
  text.transform(
    orProblem(pattern => {
      createRedactor([pattern]);
      return pattern;
    }),
  ),
);

/** An entity reference, normalised to lower case. */
export const entityRef = text.transform(
  orProblem(written => {
    const defaults = { defaultKind: 'group', defaultNamespace: 'default' };
    return stringifyEntityRef(
      parseEntityRef(written.trim(), defaults),
    ).toLowerCase();
  }),
);

/** `yarn start` runs the backend in packages/backend, and an image runs it beside app-config.yaml. */
function resolvePath(written: string): string {
  const expanded = written.replace(/^~(?=\/)/, os.homedir());
  if (fs.existsSync(expanded)) return path.resolve(expanded);
  const workspace = path.resolve('../..');
  return fs.existsSync(path.join(workspace, 'app-config.yaml')) &&
    !expanded.startsWith('..')
    ? path.resolve(workspace, expanded)
    : path.resolve(expanded);
}

export const localPath = text.transform(resolvePath);
