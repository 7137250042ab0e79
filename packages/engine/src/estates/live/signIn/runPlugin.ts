// Runs a kubeconfig's exec credential plugin once.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Socket } from 'node:net';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { errorMessage, type Mapping } from '../../../util/json/values';
import { redactError } from '../../../util/redaction/redact';
import { EstateSetupError } from '../transport';
import type { Exec } from './settings';

/** About as long as a device code is valid. */
const MAX_RUN_TIME = 15 * 60_000;
/** Output is shown after a pause, and not by line: a prompt has no line end, and a key has many. */
const PAUSE = 100;
const MAX_CAUSE_LENGTH = 1500;

const OUTPUT = z.object({
  status: z
    .object({
      token: z.string().nullish(),
      clientCertificateData: z.string().nullish(),
      clientKeyData: z.string().nullish(),
      expirationTimestamp: z.string().nullish(),
    })
    .refine(
      ({ token, clientCertificateData, clientKeyData }) =>
        token || (clientCertificateData && clientKeyData),
    ),
});

export type PluginCredential = z.infer<typeof OUTPUT>['status'];

/** How a credential plugin reaches the person who signs in. @public */
export interface Prompts {
  /** Gets what the plugin writes to stderr, such as a device code, with secrets masked. */
  show(text: string): void;
  /** Whether the plugin may read this process's stdin, which is a terminal. */
  isInteractive?: boolean;
}

export const pluginError = (exec: Exec, what: string, cause?: string) =>
  new EstateSetupError(
    `The kubeconfig's credential plugin, ${path.basename(exec.command)}, ${what}.`,
    nextStep(
      'Portal operator',
      "sign in again, or correct the plugin in the estate's kubeconfig.",
    ),
    cause || undefined,
  );

/** A plugin may echo a secret that the kubeconfig gave it, in a form that no pattern knows. */
function maskerFor({ env = [], args = [] }: Exec): (output: string) => string {
  const given = [
    ...env.map(({ name, value }) => [name, value]),
    ...args.map((arg, index) =>
      /^-[^=]*=/.test(arg)
        ? arg.split(/=(.*)/s)
        : [args[index - 1]?.startsWith('-') ? args[index - 1] : '', arg],
    ),
  ];
  const secrets = given.flatMap(([name = '', value]) =>
    value && /(?:secret|token|password|key)$/i.test(name) ? value : [],
  );
  return output =>
    redactError(
      secrets.reduce(
        (masked, secret) => masked.replaceAll(secret, '[redacted]'),
        output,
      ),
    );
}

/** Waits a moment for the last of stderr. As in kubectl, a browser or an agent that the plugin started may keep it open. */
async function letGo(stderr: Readable): Promise<void> {
  const signal = AbortSignal.timeout(PAUSE);
  await finished(stderr, { signal }).catch(() => {
    if (stderr instanceof Socket) stderr.unref();
  });
}

/** `cluster` is passed on if the plugin asks for it. Throws an EstateSetupError that says why it failed. */
export async function runPlugin(
  exec: Exec,
  cluster: Mapping | undefined,
  prompts?: Prompts,
): Promise<PluginCredential> {
  const { apiVersion, command, args = [], env = [], interactiveMode } = exec;
  const interactive = !!prompts?.isInteractive && interactiveMode !== 'Never';
  if (interactiveMode === 'Always' && !interactive)
    throw pluginError(exec, 'needs a terminal, and there is none');
  const child = spawn(command, args, {
    env: {
      ...process.env,
      ...Object.fromEntries(env.map(({ name, value = '' }) => [name, value])),
      KUBERNETES_EXEC_INFO: JSON.stringify({
        kind: 'ExecCredential',
        apiVersion,
        spec: { cluster, interactive },
      }),
    },
    stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'pipe'],
  });
  const limit = setTimeout(() => {
    child.kill('SIGKILL');
    // A program that the plugin started may hold its output open.
    child.stdout.destroy(new Error('It did not finish in time.'));
  }, MAX_RUN_TIME).unref();

  const mask = maskerFor(exec);
  let [unshown, cause] = ['', ''];
  let pause: NodeJS.Timeout | undefined;
  function show(): void {
    clearTimeout(pause);
    const masked = mask(unshown);
    [unshown, cause] = ['', (cause + masked).slice(-MAX_CAUSE_LENGTH)];
    if (masked) prompts?.show(masked);
  }
  child.stderr.setEncoding('utf8').on('data', chunk => {
    unshown += chunk;
    clearTimeout(pause);
    pause = setTimeout(show, PAUSE);
  });

  const [output, [code, signal]] = await Promise.all([
    text(child.stdout),
    once(child, 'exit'),
  ])
    .catch(error => {
      const hint = exec.installHint ?? '';
      throw pluginError(
        exec,
        'cannot be run',
        `${errorMessage(error)}\n${hint}`.trim(),
      );
    })
    .finally(() => clearTimeout(limit));
  await letGo(child.stderr);
  show();
  if (code !== 0) {
    const how = signal ? `stopped by ${signal}` : `exit code ${code}`;
    throw pluginError(exec, `failed (${how})`, cause.trim());
  }
  try {
    return OUTPUT.parse(JSON.parse(output)).status;
  } catch {
    // The parser's own message quotes the output, which may hold a secret.
    throw pluginError(exec, 'printed no credentials', cause.trim());
  }
}
