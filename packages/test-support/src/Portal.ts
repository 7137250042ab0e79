import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { PROJECT_ROOT, readFiles, Scratch } from './files';
import { freePort, RunningProgram } from './programs';

export interface PortalOptions {
  /** Merged over the demo's config. */
  config?: object;
  /** Runs `scripts/start` with these arguments, frontend included. Without them, only the backend runs. */
  startArguments?: string[];
  env?: Record<string, string | undefined>;
}

/** The real portal, as a process of its own, with its SQLite files in a temporary folder. */
export class Portal {
  readonly #scratch = new Scratch();
  readonly #databaseFolder = this.#scratch.folder();
  readonly #runs: RunningProgram[] = [];
  #token = '';

  private constructor(
    private readonly port: number,
    private readonly options: PortalOptions,
  ) {}

  static async start(options: PortalOptions): Promise<Portal> {
    const portal = new Portal(await freePort(), options);
    await portal.resume();
    return portal;
  }

  get url(): string {
    return `http://localhost:${this.port}`;
  }

  get log(): string {
    return this.#runs.map(run => run.output).join('');
  }

  async resume(): Promise<void> {
    const { config = {}, startArguments } = this.options;
    const own = {
      app: { baseUrl: this.url },
      backend: {
        baseUrl: this.url,
        listen: { port: this.port },
        database: { connection: { directory: this.#databaseFolder } },
      },
    };
    const configs = [own, config].flatMap(layer => [
      '--config',
      this.#scratch.file('config.yaml', JSON.stringify(layer)),
    ]);
    const env = {
      ...process.env,
      NODE_ENV: 'development' as const,
      NODE_OPTIONS: '',
      // Each portal loads the same thousands of modules.
      NODE_COMPILE_CACHE: path.join(PROJECT_ROOT, '.tools/compile-cache'),
      LOG_LEVEL: 'debug',
      ...this.options.env,
    };
    const backend = [
      '--require',
      '@backstage/cli/config/nodeTransform.cjs',
      'src/index.ts',
      '--config',
      '../../app-config.yaml',
    ];
    const run = startArguments
      ? new RunningProgram(
          path.join(PROJECT_ROOT, 'scripts/start'),
          ['--port', `${this.port}`, ...startArguments, ...configs],
          { env },
        )
      : new RunningProgram(process.execPath, [...backend, ...configs], {
          env,
          cwd: path.join(PROJECT_ROOT, 'packages/backend'),
        });
    this.#runs.push(run);
    await run.ready(async () => {
      await this.get('/.backstage/health/v1/readiness');
      this.#token = (
        await this.get<{ backstageIdentity: { token: string } }>(
          '/api/auth/guest/refresh',
        )
      ).backstageIdentity.token;
    }, 600_000);
  }

  /** Sends a GET as the guest, and throws unless it succeeds. */
  get<T = unknown>(url: string): Promise<T> {
    return this.#send('GET', url);
  }

  post<T = unknown>(url: string, body: object = {}): Promise<T> {
    return this.#send('POST', url, JSON.stringify(body));
  }

  /** One call to the MCP server, as the guest. The answer is a stream of events. */
  async callMcp(method: string, params: object): Promise<string> {
    const response = await this.#fetch(
      'POST',
      '/api/mcp-actions/v1',
      JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
    );
    return response.text();
  }

  /** Follows one of the plugin's routes as the guest's page does. `heard` fills with its bodies. */
  async follow(route: string): Promise<{ heard: string[]; close(): void }> {
    const socket = new WebSocket(
      `ws://localhost:${this.port}/api/api-readiness/live`,
      this.#token,
    );
    const heard: string[] = [];
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => {
      const body = Buffer.from(data).subarray(route.length + 1);
      if (body.length > 0) heard.push(String(gunzipSync(body)));
    };
    await new Promise((resolve, reject) => {
      socket.onopen = resolve;
      socket.onerror = () => reject(new Error('The socket failed'));
    });
    socket.send(JSON.stringify([route]));
    return { heard, close: () => socket.close() };
  }

  /** The bytes of every database file, so that a test can check that a secret was not stored. */
  get stored(): string {
    for (;;) {
      try {
        return Object.values(readFiles(this.#databaseFolder)).join('');
      } catch (error) {
        // SQLite's journal file can vanish between the listing and the read.
        if (!String(error).includes('-journal')) throw error;
      }
    }
  }

  #fetch(method: string, url: string, body?: string): Promise<Response> {
    const headers = {
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      ...(this.#token && { authorization: `Bearer ${this.#token}` }),
    };
    return fetch(this.url + url, { method, headers, body });
  }

  async #send<T>(method: string, url: string, payload?: string): Promise<T> {
    const response = await this.#fetch(method, url, payload);
    const body = await response.text();
    if (!response.ok)
      throw new Error(`${method} ${url}: ${response.status} ${body}`);
    return body ? JSON.parse(body) : (undefined as T);
  }

  /** Stops the process, and keeps its database. */
  async halt(signal?: NodeJS.Signals): Promise<void> {
    this.#token = '';
    await this.#runs.at(-1)?.stop(signal);
  }

  signal(signal: NodeJS.Signals): void {
    this.#runs.at(-1)?.signal(signal);
  }

  async stop(signal?: NodeJS.Signals): Promise<void> {
    await this.halt(signal);
    this.#scratch.remove();
  }
}
