// Reads kubeconfigs as kubectl does.
import fs from 'node:fs';
import path from 'node:path';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { load, YAMLException } from 'js-yaml';
import { z } from 'zod';
import {
  asMapping,
  asMappings,
  asString,
  errorMessage,
  isMapping,
  type Mapping,
} from '../../../util/json/values';
import { decodeFile } from '../../../util/strings/decodeText';
import { didYouMean } from '../../../util/strings/phrases';
import { EstateSetupError } from '../transport';

/** kubectl writes `null` and `""` for what is not set. */
const optional = <T extends z.ZodType>(schema: T) =>
  z.preprocess(value => value || undefined, schema.optional());
const text = optional(z.string());
const texts = z.array(z.string());

const CLUSTER = z.object({
  server: z.string(),
  'certificate-authority': text,
  'certificate-authority-data': text,
  'insecure-skip-tls-verify': optional(z.boolean()),
  'tls-server-name': text,
  'proxy-url': text,
  extensions: optional(
    z.array(z.object({ name: z.string(), extension: z.unknown() })),
  ),
});

const EXEC = z.object({
  apiVersion: z.string().default('client.authentication.k8s.io/v1beta1'),
  command: z.string().min(1),
  args: optional(texts),
  env: optional(z.array(z.object({ name: z.string(), value: text }))),
  installHint: text,
  interactiveMode: text,
  provideClusterInfo: optional(z.boolean()),
});

const USER = z.object({
  token: text,
  tokenFile: text,
  username: text,
  password: text,
  'client-certificate': text,
  'client-certificate-data': text,
  'client-key': text,
  'client-key-data': text,
  as: text,
  'as-uid': text,
  'as-groups': optional(texts),
  'as-user-extra': optional(z.record(z.string(), texts)),
  'auth-provider': optional(z.looseObject({ name: z.string() })),
  exec: optional(EXEC),
});

export type Cluster = z.infer<typeof CLUSTER>;
export type User = z.infer<typeof USER>;
export type Exec = z.infer<typeof EXEC>;

/** What a context says. Its paths are absolute. */
export interface Settings {
  cluster: Cluster;
  user: User;
}

export interface KubeconfigFile {
  file: string;
  bytes: Uint8Array;
}

export const unusable = (
  detail: string,
  message = "The estate's kubeconfig cannot be used.",
) =>
  new EstateSetupError(
    message,
    nextStep('Portal operator', "correct the estate's kubeconfig or context."),
    detail,
  );

/** Reads a file that a kubeconfig names. */
export function readNamedFile(what: string, file: string): Buffer {
  try {
    return fs.readFileSync(file);
  } catch (error) {
    throw unusable(errorMessage(error), `The estate's ${what} cannot be read.`);
  }
}

/** Skips those that cannot be read, unless that is all of them. */
export function readKubeconfigs(paths: string[]): KubeconfigFile[] {
  const errors: unknown[] = [];
  const files = paths.flatMap(file => {
    try {
      return { file, bytes: fs.readFileSync(file) };
    } catch (error) {
      errors.push(error);
      return [];
    }
  });
  if (files.length === 0) throw unusable(errorMessage(errors[0]));
  return files;
}

function parseFile({ file, bytes }: KubeconfigFile): Mapping {
  try {
    const content = load(decodeFile(bytes).text) ?? {};
    if (isMapping(content)) return content;
    throw new Error('It is not a kubeconfig.');
  } catch (error) {
    // The parser's message quotes the file, which holds credentials.
    throw unusable(
      error instanceof YAMLException
        ? `${file}: It is not valid YAML, at line ${(error.mark?.line ?? 0) + 1}.`
        : `${file}: ${errorMessage(error)}`,
    );
  }
}

const PATH_FIELDS = [
  'certificate-authority',
  'client-certificate',
  'client-key',
  'tokenFile',
];

/** Paths are relative to the file that has them. A command without a slash is looked for on PATH. */
function withAbsolutePaths(entry: Mapping, file: string): Mapping {
  const resolve = (name: string) => path.resolve(path.dirname(file), name);
  const resolved = { ...entry };
  for (const field of PATH_FIELDS) {
    const name = asString(entry[field]);
    if (name) resolved[field] = resolve(name);
  }
  const exec = asMapping(entry.exec);
  const command = asString(exec.command);
  if (command && path.basename(command) !== command)
    resolved.exec = { ...exec, command: resolve(command) };
  return resolved;
}

export function settingsOf(
  files: KubeconfigFile[],
  chosen: string | undefined,
): Settings {
  const parts = files.map(one => ({ ...one, content: parseFile(one) }));
  const where = files.map(({ file }) => file).join(', ');
  const entries = (type: string) =>
    parts.flatMap(({ file, content }) =>
      asMappings(content[`${type}s`]).map(entry => ({
        name: String(entry.name),
        fields: withAbsolutePaths(asMapping(entry[type]), file),
      })),
    );
  // The first file to use a name wins.
  const find = (type: string, name: unknown) =>
    entries(type).find(entry => entry.name === String(name))?.fields;
  function checked<T>(type: string, schema: z.ZodType<T>, fields: Mapping): T {
    const result = schema.safeParse(fields);
    if (result.success) return result.data;
    const [{ path: field, message }] = result.error.issues;
    throw unusable(`${where}: the ${type}'s ${field.join('.')}: ${message}`);
  }

  const name =
    chosen ??
    parts
      .map(({ content }) => asString(content['current-context']))
      .find(Boolean) ??
    '';
  const context = find('context', name);
  if (!context) {
    const known = entries('context').map(entry => entry.name);
    throw unusable(
      `${where} has no context "${name}".${didYouMean(name, known)}`,
    );
  }
  const cluster = find('cluster', context.cluster);
  if (!cluster)
    throw unusable(`${where}: the context "${name}" names no cluster.`);
  return {
    cluster: checked('cluster', CLUSTER, cluster),
    user: checked('user', USER, find('user', context.user) ?? {}),
  };
}
