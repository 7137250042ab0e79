import { execFileSync, type SpawnOptions } from 'node:child_process';
import fs from 'node:fs';
import { Scratch } from './files';
import { findProgram, freePort, RunningProgram } from './programs';

const NOBODY = 65534;

/** A real PostgreSQL on loopback, with a data folder of its own. */
export class PostgresServer {
  static readonly programs = ['initdb', 'postgres'];

  #program?: RunningProgram;

  private constructor(
    readonly connection: { host: string; port: number; user: string },
    private readonly options: SpawnOptions,
    private readonly scratch: Scratch,
  ) {}

  static async start(): Promise<PostgresServer> {
    const scratch = new Scratch();
    // PostgreSQL refuses to run as root.
    const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
    if (user.uid) fs.chownSync(scratch.root, NOBODY, NOBODY);
    const options = {
      ...user,
      cwd: scratch.root,
      env: { ...process.env, LC_ALL: 'C' },
    };
    execFileSync(
      findProgram('initdb') ?? 'initdb',
      [
        '-D',
        'data',
        '-U',
        'postgres',
        '-A',
        'trust',
        '-E',
        'UTF8',
        '--no-sync',
      ],
      options,
    );

    const server = new PostgresServer(
      { host: '127.0.0.1', port: await freePort(), user: 'postgres' },
      options,
      scratch,
    );
    await server.resume();
    return server;
  }

  /** Starts the server again, with the same port and data. */
  async resume(): Promise<void> {
    const program = new RunningProgram(
      'postgres',
      [
        '-D',
        'data',
        '-F',
        '-h',
        '127.0.0.1',
        '-p',
        `${this.connection.port}`,
        '-k',
        '',
        '-N',
        '300',
      ],
      this.options,
    );
    this.#program = program;
    await program.ready(() => {
      if (!program.output.includes('ready to accept connections'))
        throw new Error('not ready');
    });
  }

  async halt(): Promise<void> {
    await this.#program?.stop('SIGINT');
  }

  async stop(): Promise<void> {
    await this.halt();
    this.scratch.remove();
  }
}
