import {
  spawn,
  type ChildProcess,
  type SpawnOptions,
} from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { PROJECT_ROOT } from './files';
import { eventually } from './waiting';

function binFoldersIn(parent: string): string[] {
  return fs.existsSync(parent)
    ? fs.readdirSync(parent).map(name => path.join(parent, name, 'bin'))
    : [];
}

/** Looks where Debian keeps PostgreSQL, on PATH, and among what scripts/test has fetched. */
export function findProgram(name: string): string | undefined {
  const folders = [
    ...binFoldersIn('/usr/lib/postgresql').reverse(),
    ...(process.env.PATH ?? '').split(path.delimiter),
    ...binFoldersIn(path.join(PROJECT_ROOT, '.tools')),
  ];
  return folders
    .map(folder => path.join(folder, name))
    .find(file => fs.existsSync(file));
}

/**
 * `describe`, if these programs are installed. Otherwise the suite fails in CI, and is skipped with a
 * warning elsewhere.
 */
export function describeWith(...programs: string[]): jest.Describe {
  const missing = programs.filter(name => !findProgram(name)).join(' and ');
  if (!missing) return describe;
  if (process.env.CI) throw new Error(`This suite needs ${missing}.`);
  process.stderr.write(
    `\nSKIPPED: a suite needs ${missing}. scripts/test says how to get it.\n\n`,
  );
  return describe.skip;
}

export async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  await new Promise(resolve => server.close(resolve));
  return port;
}

/** A server that a test has started, with all that it has printed. */
export class RunningProgram {
  output = '';
  readonly #child: ChildProcess;
  readonly #exit: Promise<unknown>;

  constructor(command: string, args: string[], options: SpawnOptions = {}) {
    this.#child = spawn(findProgram(command) ?? command, args, {
      ...options,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [this.#child.stdout, this.#child.stderr])
      stream?.on('data', chunk => (this.output += chunk));
    this.#exit = once(this.#child, 'exit');
  }

  get hasExited(): boolean {
    return this.#child.exitCode !== null || this.#child.signalCode !== null;
  }

  /** Waits until `check` stops throwing. On a timeout, fails with the program's output. */
  async ready(check: () => unknown, limit = 120_000): Promise<void> {
    const failure = await eventually(
      async () => this.hasExited || (await check()),
      limit,
    ).then(() => undefined, String);
    if (!failure && !this.hasExited) return;
    await this.stop('SIGKILL');
    throw new Error(
      `${this.#child.spawnfile} did not start: ${failure ?? 'it exited'}\n${this.output.slice(-3000)}`,
    );
  }

  signal(signal: NodeJS.Signals): void {
    this.#child.kill(signal);
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.#child.kill(signal);
    await this.#exit;
  }
}
