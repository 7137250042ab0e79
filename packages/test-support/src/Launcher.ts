import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Scratch } from './files';

const quote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

/**
 * Runs short programs through one shell, which ends when this process does. Node copies its memory
 * map to start a program, and in a Jest worker that takes far longer than most runs of Git.
 */
export class Launcher {
  readonly #folder = new Scratch().root;
  readonly #commands: number;
  readonly #statuses: number;

  constructor() {
    const pipes = ['commands', 'statuses'].map(name => this.#file(name));
    execFileSync('mkfifo', pipes);
    const script = 'exec <"$1" >"$2"; sh; rm -r "$0"';
    spawn('sh', ['-c', script, this.#folder, ...pipes], {
      stdio: 'ignore',
    }).unref();
    this.#commands = fs.openSync(pipes[0], 'w');
    this.#statuses = fs.openSync(pipes[1], 'r');
  }

  /** Returns the program's output, and throws if it fails. It sees only these variables. */
  run(
    command: string[],
    env: Record<string, string>,
    input: Buffer | string = '',
  ): Buffer {
    const files = ['in', 'out', 'error'].map(name => this.#file(name));
    // Some file systems write a file to disk at once when it is overwritten.
    for (const file of files) fs.rmSync(file, { force: true });
    fs.writeFileSync(files[0], input);
    const variables = Object.entries(env).map(pair => pair.join('='));
    const words = ['env', '-i', ...variables, ...command].map(quote).join(' ');
    const [from, to, errors] = files.map(quote);
    fs.writeFileSync(
      this.#commands,
      `${words} <${from} >${to} 2>${errors}; echo $?\n`,
    );
    const answer = Buffer.alloc(8);
    const length = fs.readSync(this.#statuses, answer);
    if (answer.toString('utf8', 0, length) !== '0\n')
      throw new Error(
        `Command failed: ${command.join(' ')}\n${fs.readFileSync(files[2])}`,
      );
    return fs.readFileSync(files[1]);
  }

  #file(name: string): string {
    return path.join(this.#folder, name);
  }
}
